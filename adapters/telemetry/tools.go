package telemetry

import (
	"cmp"
	"context"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"go.opentelemetry.io/otel/codes"
	"go.opentelemetry.io/otel/trace"

	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

// Watch returns an auditor that also turns the trail into spans and metrics.
func (t *Telemetry) Watch(trail ports.Auditor) ports.Auditor {
	if !t.on {
		return trail
	}
	return watchedTrail{trail, t}
}

type watchedTrail struct {
	trail ports.Auditor
	*Telemetry
}

func (w watchedTrail) Record(ctx context.Context, event ports.AuditEvent) error {
	err := w.trail.Record(ctx, event)
	if err != nil && w.metrics != nil {
		// While the log is down, only the metrics can tell the operator.
		w.metrics.refusals.WithLabelValues(fault.From(err).Code).Inc()
	}
	switch event.Kind {
	case ports.ToolDenied:
		if w.metrics != nil {
			w.metrics.refusals.WithLabelValues(event.Code).Inc()
		}
		trace.SpanFromContext(ctx).AddEvent(string(event.Kind),
			trace.WithAttributes(attribute.String("error.type", event.Code)))
	case ports.ToolSucceeded, ports.ToolFailed:
		if w.metrics != nil {
			w.metrics.tools.WithLabelValues(event.Tool, cmp.Or(event.Code, "OK")).Observe(event.Duration.Seconds())
		}
		w.traceCall(ctx, event)
	}
	return err
}

// traceCall makes the span of a call that has just ended.
func (t *Telemetry) traceCall(ctx context.Context, event ports.AuditEvent) {
	_, span := t.tracer.Start(ctx, "tools/call "+event.Tool, trace.WithTimestamp(time.Now().Add(-event.Duration)))
	defer span.End()
	if !span.IsRecording() {
		return
	}
	ids := ports.RequestIDsOf(ctx)
	span.SetAttributes(
		attribute.String("gen_ai.tool.name", event.Tool),
		attribute.String("client_id", event.ClientID),
		attribute.String("request_id", ids.Request),
		attribute.String("correlation_id", ids.Correlation),
	)
	if event.Kind == ports.ToolFailed {
		span.SetAttributes(attribute.String("error.type", event.Code))
		span.SetStatus(codes.Error, event.Code)
	}
}
