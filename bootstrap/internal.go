package bootstrap

import (
	"cmp"
	"errors"
	"log/slog"
	"strings"

	"agent-gateway/adapters/acquire"
	"agent-gateway/adapters/audit"
	"agent-gateway/adapters/rest"
	"agent-gateway/adapters/telemetry"
	"agent-gateway/application/users/usage"
	"agent-gateway/ports"
)

// InternalSettings are for the second listener, which is off unless its transport is streamable-http.
type InternalSettings struct {
	Transport string `env:"AIP_MCP_TRANSPORT" envDefault:"stdio"`
	Host      string `env:"AIP_MCP_HOST" envDefault:"127.0.0.1"`
	Port      uint16 `env:"AIP_MCP_PORT" envDefault:"8001"`
}

func (s InternalSettings) on() bool { return strings.EqualFold(s.Transport, "streamable-http") }

func (s InternalSettings) check() error {
	if !s.on() && !strings.EqualFold(s.Transport, "stdio") {
		return errors.New(
			"AIP_MCP_TRANSPORT must be streamable-http, which opens the internal listener, or stdio, which does not")
	}
	return nil
}

// internalRoutes lists what the internal listener serves.
func internalRoutes(observer *telemetry.Telemetry, acquiring *acquire.Handler) []rest.InternalRoute {
	return []rest.InternalRoute{
		{Pattern: "GET /metrics", Handler: observer.Metrics()},
		{Pattern: "POST " + acquire.Path, Handler: acquiring},
	}
}

// TraceSettings are OpenTelemetry's own variables. Its SDK reads the rest of them.
type TraceSettings struct {
	Disabled       bool   `env:"OTEL_SDK_DISABLED"`
	Endpoint       string `env:"OTEL_EXPORTER_OTLP_ENDPOINT"`
	TracesEndpoint string `env:"OTEL_EXPORTER_OTLP_TRACES_ENDPOINT"`
}

func (s TraceSettings) url() string {
	if s.Disabled || s.Endpoint+s.TracesEndpoint == "" {
		return ""
	}
	return cmp.Or(s.TracesEndpoint, strings.TrimRight(s.Endpoint, "/")+"/v1/traces")
}

func telemetrySettings(s Settings) (telemetry.Settings, error) {
	url := s.Traces.url()
	// Given a malformed address, the exporter would send to its own default.
	err := checkAddress("OTEL_EXPORTER_OTLP_ENDPOINT", url, true)
	return telemetry.Settings{TracesURL: url, Metrics: s.Internal.on()}, err
}

func auditTrail(logger *slog.Logger, observer *telemetry.Telemetry, tally *usage.Tally) ports.Auditor {
	return tally.Watch(observer.Watch(audit.NewLog(logger)))
}

func requestObserver(observer *telemetry.Telemetry) rest.Observer { return observer.Middleware }
