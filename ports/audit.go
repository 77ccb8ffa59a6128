package ports

import (
	"context"
	"time"
)

// AuditKind names an audit event.
type AuditKind string

// A call is Denied, or else Invoked and then Succeeded or Failed.
const (
	ToolInvoked   AuditKind = "MCP_TOOL_INVOKED"
	ToolSucceeded AuditKind = "MCP_TOOL_SUCCEEDED"
	ToolFailed    AuditKind = "MCP_TOOL_FAILED"
	ToolDenied    AuditKind = "MCP_TOOL_DENIED"
)

// AuditEvent says who called what. It has no room for arguments or results.
type AuditEvent struct {
	Kind     AuditKind
	Tool     string
	User     string
	ClientID string
	// Code is the error's, for a failure or a denial.
	Code     string
	Duration time.Duration
	// Cause is an internal error, which the caller was not shown.
	Cause error
}

// Auditor keeps the audit trail.
type Auditor interface {
	// Record writes the event, with the RequestIDs of ctx, before it returns.
	// If it cannot, its error is fault.ErrAuditUnwritable, and a call must not go ahead.
	Record(ctx context.Context, event AuditEvent) error
}
