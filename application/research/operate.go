package research

import (
	"context"
	"strings"

	"agent-gateway/application/registry"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

const ensureName = "research_ensure"

// EnsureFor is Ensure for a remote caller, who needs research:run. It is audited as a tool is.
func (e *Ensurer) EnsureFor(
	ctx context.Context, caller access.Caller, instrument string, target Target,
) (Ensured, error) {
	event := ports.AuditEvent{Tool: ensureName, User: caller.User.Name, ClientID: caller.ClientID}
	began := e.library.clock()
	record := func(kind ports.AuditKind, err error) error {
		event.Kind = kind
		event.Duration = e.library.clock().Sub(began)
		if err != nil {
			event.Code = fault.From(err).Code
		}
		return e.auditor.Record(ctx, event)
	}
	if !caller.Allows(access.ResearchRun) {
		refusal := registry.RefuseScope("ensure", access.ResearchRun)
		_ = record(ports.ToolDenied, refusal)
		return Ensured{}, refusal
	}
	if err := record(ports.ToolInvoked, nil); err != nil {
		return Ensured{}, err
	}
	var ensured Ensured
	found, err := e.library.Find(ctx, instrument)
	if err == nil {
		ensured, err = e.Ensure(ctx, found.ID, target)
	}
	if err != nil {
		_ = record(ports.ToolFailed, err)
		return ensured, err
	}
	return ensured, record(ports.ToolSucceeded, nil)
}

// Resolve records the operator's finding on an event, so that a matter that is over stops overriding the signal.
func (e *Ensurer) Resolve(ctx context.Context, instrument, eventID string, resolution news.Resolution) error {
	found, err := e.library.Find(ctx, instrument)
	if err != nil {
		return err
	}
	return e.writer.ResolveEvent(ctx, found.ID, strings.TrimPrefix(eventID, "event:"), resolution)
}
