package ledgers

import (
	"sync"

	"agent-gateway/domain/portfolio"
)

// Replay is a user's portfolio at one revision, with what has been worked out from it.
type Replay struct {
	*portfolio.Portfolio
	kept sync.Map
}

type kept[T any] struct {
	sync.Mutex
	value *T
}

// Keep returns what build gives, and remembers it for as long as the replay is shelved, and no longer.
// It must depend only on key, the user's revision and today's date. Keys must be few. A failure is not remembered.
func Keep[T any](r *Replay, key any, build func() (*T, error)) (*T, error) {
	entry, _ := r.kept.LoadOrStore(key, &kept[T]{})
	k := entry.(*kept[T])
	k.Lock()
	defer k.Unlock()
	if k.value == nil {
		value, err := build()
		if err != nil {
			return nil, err
		}
		k.value = value
	}
	return k.value, nil
}
