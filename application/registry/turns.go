package registry

import (
	"context"
	"sync"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
)

// turns works out one answer at a time for each user, so that a flood of large reports takes
// neither every core nor a report's memory many times over. It holds a queue only while someone is in it.
type turns struct {
	mu     sync.Mutex
	queues map[access.UserID]*queue
}

type queue struct {
	working chan struct{}
	callers int
}

// take runs work in the user's turn, unless the caller gives up first.
func (t *turns) take(ctx context.Context, user access.UserID, work func() (*Result, error)) (*Result, error) {
	q := t.join(user)
	defer t.leave(user, q)
	select {
	case q.working <- struct{}{}:
		defer func() { <-q.working }()
		return work()
	case <-ctx.Done():
		return nil, fault.New(fault.Unavailable, "the call was given up while it waited behind your earlier ones")
	}
}

func (t *turns) join(user access.UserID) *queue {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.queues[user] == nil {
		t.queues[user] = &queue{working: make(chan struct{}, 1)}
	}
	t.queues[user].callers++
	return t.queues[user]
}

func (t *turns) leave(user access.UserID, q *queue) {
	t.mu.Lock()
	defer t.mu.Unlock()
	q.callers--
	if q.callers == 0 {
		delete(t.queues, user)
	}
}
