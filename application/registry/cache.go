package registry

import (
	"context"
	"encoding/json"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
)

// The cache holds at most cachedResults × cachedResultBytes of JSON.
const (
	cachedResults     = 256
	cachedResultBytes = 48 << 10
)

// resultKey is everything that a Cacheable answer depends on. The revision was read
// before the data, so an entry is never older than its key.
type resultKey struct {
	user      access.UserID
	revision  access.Revision
	today     calendar.Date
	name      string
	arguments string
}

func (r *Registry) answer(
	ctx context.Context, c *Capability, caller access.Caller, arguments json.RawMessage,
) (*Result, error) {
	work := func() (*Result, error) {
		value, err := c.handle(ctx, caller, arguments)
		if err != nil {
			return nil, err
		}
		return newResult(value), nil
	}
	// Others take no turn, since they wait on a provider or a model, or call these.
	if !c.Cacheable {
		return work()
	}
	if IsUnpaged(ctx) {
		return r.turns.take(ctx, caller.User.ID, work)
	}
	key := resultKey{caller.User.ID, caller.User.Revision, r.clock.Today(), c.Name, string(arguments)}
	if result, held := r.results.Get(key); held {
		return result, nil
	}
	return r.turns.take(ctx, caller.User.ID, func() (*Result, error) {
		// The same call may have been ahead in the queue.
		if result, held := r.results.Get(key); held {
			return result, nil
		}
		result, err := work()
		if err != nil {
			return nil, err
		}
		if text, err := result.JSON(); err == nil && len(text)+len(arguments) <= cachedResultBytes {
			r.results.Add(key, result)
		}
		return result, nil
	})
}
