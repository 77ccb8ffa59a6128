// Package audit writes the audit trail to the structured log.
package audit

import (
	"context"
	"log/slog"
	"time"

	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

// Log implements ports.Auditor.
type Log struct{ handler slog.Handler }

// NewLog writes through logger: at info level, or at error level for an internal error.
func NewLog(logger *slog.Logger) *Log { return &Log{logger.Handler()} }

// Record implements ports.Auditor. It goes straight to the handler, which saves a stack walk on every call.
func (l *Log) Record(ctx context.Context, event ports.AuditEvent) error {
	level := slog.LevelInfo
	if event.Cause != nil {
		level = slog.LevelError
	}
	if !l.handler.Enabled(ctx, level) {
		return nil
	}
	ids := ports.RequestIDsOf(ctx)
	record := slog.NewRecord(time.Now(), level, string(event.Kind), 0)
	addIfSet := func(name, value string) {
		if value != "" {
			record.AddAttrs(slog.String(name, value))
		}
	}
	addIfSet("tool", event.Tool)
	addIfSet("user", event.User)
	addIfSet("client_id", event.ClientID)
	addIfSet("request_id", ids.Request)
	addIfSet("correlation_id", ids.Correlation)
	addIfSet("code", event.Code)
	if event.Kind == ports.ToolSucceeded || event.Kind == ports.ToolFailed {
		record.AddAttrs(slog.Int64("duration_us", event.Duration.Microseconds()))
	}
	if event.Cause != nil {
		record.AddAttrs(slog.String("cause", event.Cause.Error()))
	}
	if err := l.handler.Handle(ctx, record); err != nil {
		return fault.ErrAuditUnwritable
	}
	return nil
}
