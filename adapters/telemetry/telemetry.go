// Package telemetry makes OpenTelemetry traces and Prometheus metrics. It sees only route
// patterns and audit events, so it cannot carry arguments or results. When both are off it is
// not in the path of a request at all.
package telemetry

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/exporters/otlp/otlptrace/otlptracehttp"
	"go.opentelemetry.io/otel/sdk/resource"
	sdktrace "go.opentelemetry.io/otel/sdk/trace"
	"go.opentelemetry.io/otel/trace"
	"go.opentelemetry.io/otel/trace/noop"
)

const serviceName = "agent-gateway"

// Settings turn each signal on.
type Settings struct {
	// TracesURL takes OTLP over HTTP. Blank is no traces.
	TracesURL string
	Metrics   bool
}

// Telemetry observes one process.
type Telemetry struct {
	on     bool
	tracer trace.Tracer
	// metrics is nil when they are off.
	metrics *metrics
}

// New contacts nothing. Call the function that it returns to send the last spans.
func New(ctx context.Context, settings Settings) (*Telemetry, func(), error) {
	t := &Telemetry{on: settings.TracesURL != "" || settings.Metrics, tracer: noop.Tracer{}}
	if settings.Metrics {
		t.metrics = newMetrics()
	}
	if settings.TracesURL == "" {
		return t, func() {}, nil
	}
	exporter, err := otlptracehttp.New(ctx, otlptracehttp.WithEndpointURL(settings.TracesURL))
	if err != nil {
		return nil, nil, fmt.Errorf("OTEL_EXPORTER_OTLP_ENDPOINT: %w", err)
	}
	name := attribute.String("service.name", serviceName)
	service, err := resource.New(ctx, resource.WithAttributes(name), resource.WithFromEnv())
	if err != nil {
		return nil, nil, fmt.Errorf("OTEL_RESOURCE_ATTRIBUTES: %w", err)
	}
	provider := sdktrace.NewTracerProvider(sdktrace.WithBatcher(exporter), sdktrace.WithResource(service))
	otel.SetErrorHandler(otel.ErrorHandlerFunc(func(err error) { slog.Warn("traces could not be sent", "error", err) }))
	t.tracer = provider.Tracer(serviceName)
	return t, func() {
		ctx, cancel := context.WithTimeout(context.Background(), 4*time.Second)
		defer cancel()
		if err := provider.Shutdown(ctx); err != nil {
			otel.Handle(err)
		}
	}, nil
}

// Metrics serves the metrics, if they are on.
func (t *Telemetry) Metrics() http.Handler {
	if t.metrics == nil {
		return http.NotFoundHandler()
	}
	return t.metrics.handler
}
