package ask

import (
	"context"

	"agent-gateway/domain/shared/access"
)

// plan returns the calls that answer the question.
func (a *Asker) plan(ctx context.Context, caller access.Caller, question string) ([]*call, error) {
	r, err := a.read(ctx, caller, question)
	if err != nil {
		return nil, err
	}
	requests := a.reconsider(ctx, caller, question, r.requests(), r)
	calls := r.calls(requests)
	if len(calls) > mostCalls {
		calls = calls[:mostCalls]
		last := calls[mostCalls-1]
		last.remarks = append(last.remarks, "That is as much as one answer holds; ask for the rest separately")
	}
	return calls, nil
}
