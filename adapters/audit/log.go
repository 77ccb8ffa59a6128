// Package audit writes the audit trail to the structured log.
package audit

import (
	"context"
	"log/slog"
	"time"

	"agent-gateway/ports"
)

// Log implements ports.Auditor.
type Log struct{ handler slog.Handler }

// NewLog writes through logger: at info level, or at error level for an internal error.
func NewLog(logger *slog.Logger) *Log { return &Log{logger.Handler()} }

// Record implements ports.Auditor. It goes straight to the handler, which saves a stack walk on every call.
func (l *Log) Record(ctx context.Context, event ports.AuditEvent) {
	level := slog.LevelInfo
	if event.Cause != nil {
		level = slog.LevelError
	}
	if !l.handler.Enabled(ctx, level) {
		return
	}
	ids := ports.RequestIDsOf(ctx)
	record := slog.NewRecord(time.Now(), level, string(event.Kind), 0)
	for _, field := range [...][2]string{
		{"tool", event.Tool}, {"user", event.User}, {"client_id", event.ClientID},
		{"request_id", ids.Request}, {"correlation_id", ids.Correlation}, {"code", event.Code},
	} {
		if field[1] != "" {
			record.AddAttrs(slog.String(field[0], field[1]))
		}
	}
	if event.Kind == ports.ToolSucceeded || event.Kind == ports.ToolFailed {
		record.AddAttrs(slog.Int64("duration_us", event.Duration.Microseconds()))
	}
	if event.Cause != nil {
		record.AddAttrs(slog.String("cause", event.Cause.Error()))
	}
	_ = l.handler.Handle(ctx, record) // MarkGaps accounts for a line that cannot be written.
}
