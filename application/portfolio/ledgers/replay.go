package ledgers

import (
	"sync"

	"agent-gateway/domain/portfolio"
)

// Replay is what replaying a user's ledger gave: the portfolio at one revision, and results worked out from it.
// Requests share it, so a caller must not change it.
type Replay struct {
	*portfolio.Portfolio
	// results holds a *result for each key given to Cached.
	results sync.Map
}

type result[T any] struct {
	sync.Mutex
	value *T
}

// Cached calls build once for each key, and gives later callers the same value for as long as the replay is in use.
// The value must depend only on key, the user's revision and today's date. Keys must be few, since none is dropped.
// After a failure, the next caller builds again.
func Cached[T any](r *Replay, key any, build func() (*T, error)) (*T, error) {
	entry, _ := r.results.LoadOrStore(key, &result[T]{})
	cached := entry.(*result[T])
	cached.Lock()
	defer cached.Unlock()
	if cached.value == nil {
		value, err := build()
		if err != nil {
			return nil, err
		}
		cached.value = value
	}
	return cached.value, nil
}
