package ask

import (
	"context"
	"weak"

	"agent-gateway/application/ask/prose"
	"agent-gateway/application/registry"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
)

const keptPlans = 1024

// planKey is everything that the reading of a question depends on.
type planKey struct {
	householdKey
	scopes   string
	today    calendar.Date
	question string
}

// plan returns the calls that answer the question, which requests may share.
// They are still made, checked and audited each time.
func (a *Asker) plan(ctx context.Context, caller access.Caller, question string) ([]*call, error) {
	key := planKey{
		householdKey{caller.User.ID, caller.User.Revision}, access.JoinScopes(caller.Scopes), a.clock.Today(), question,
	}
	if calls, held := a.plans.Get(key); held {
		return calls, nil
	}
	r, err := a.read(ctx, caller, question)
	if err != nil {
		return nil, err
	}
	calls := r.calls(a.reconsider(ctx, caller, question, r.requests(), r))
	if len(calls) > mostCalls {
		calls = calls[:mostCalls]
		calls[mostCalls-1].remarks = append(calls[mostCalls-1].remarks,
			"That is as much as one answer holds; ask for the rest separately")
	}
	if a.model == nil {
		a.plans.Add(key, calls)
	}
	return calls, nil
}

// wording is how a call's result was last put. It stands for as long as the registry gives that very result.
type wording struct {
	result        weak.Pointer[registry.Result]
	text, caveats prose.Text
	partial       bool
}

func (r *reply) wordOnce(result *registry.Result) {
	last := r.last.Load()
	if last != nil && last.result.Value() == result {
		r.status = Answered
		r.Text = last.text
		r.caveats = last.caveats
		r.partial = last.partial
		return
	}
	r.word(result.Value)
	r.last.Store(&wording{weak.Make(result), r.Text, r.caveats, r.partial})
}
