// Package usage remembers which client called which tool when, so that a user can see who reads their data.
package usage

import (
	"cmp"
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"agent-gateway/domain/shared/access"
	"agent-gateway/ports"
)

const (
	// MostPerUser bounds the record, in pairs of a client and a tool.
	MostPerUser = 200
	writeEvery  = 5 * time.Second
)

type key struct{ user, client, tool string }

// Tally counts calls in memory and writes them in batches, so that no call waits for the database.
type Tally struct {
	store ports.UsageStore
	clock ports.Clock

	mu sync.Mutex
	// unwritten is nil until Start, which keeps one-off commands from writing.
	unwritten map[key]ports.ToolUse
}

// NewTally counts nothing until it is started.
func NewTally(store ports.UsageStore, clock ports.Clock) *Tally {
	return &Tally{store: store, clock: clock}
}

// Start counts until stop is called, which writes what is left.
func (t *Tally) Start() (stop func()) {
	t.mu.Lock()
	t.unwritten = map[key]ports.ToolUse{}
	t.mu.Unlock()
	var writer sync.WaitGroup
	stopping := make(chan struct{})
	writer.Go(func() {
		ticks := time.Tick(writeEvery)
		for {
			select {
			case <-ticks:
				t.flush(context.Background())
			case <-stopping:
				t.flush(context.Background())
				return
			}
		}
	})
	return func() {
		close(stopping)
		writer.Wait()
	}
}

// Watch returns an auditor that counts each finished or refused call, and passes every event on.
func (t *Tally) Watch(next ports.Auditor) ports.Auditor { return watcher{t, next} }

type watcher struct {
	*Tally
	next ports.Auditor
}

func (w watcher) Record(ctx context.Context, event ports.AuditEvent) error {
	w.count(event)
	return w.next.Record(ctx, event)
}

func (w watcher) count(event ports.AuditEvent) {
	ended := event.Kind == ports.ToolSucceeded || event.Kind == ports.ToolFailed || event.Kind == ports.ToolDenied
	if !ended || event.User == "" || event.ClientID == access.DashboardClientID {
		return
	}
	at := key{user: event.User, client: event.ClientID, tool: event.Tool}
	now := w.clock()
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.unwritten != nil {
		w.unwritten[at] = ports.ToolUse{
			User:     at.user,
			ClientID: at.client,
			Tool:     at.tool,
			Calls:    w.unwritten[at].Calls + 1,
			LastAt:   now,
			LastCode: event.Code,
		}
	}
}

// flush only logs a failure: what is stored can still be shown, on a full disk too.
func (t *Tally) flush(ctx context.Context) {
	if err := t.write(ctx); err != nil {
		slog.Warn("some calls are missing from the dashboard's record", "cause", err)
	}
}

func (t *Tally) write(ctx context.Context) error {
	t.mu.Lock()
	uses := slices.Collect(maps.Values(t.unwritten))
	clear(t.unwritten)
	t.mu.Unlock()
	if len(uses) == 0 {
		return nil
	}
	// Replicas that lock rows in one order do not deadlock.
	slices.SortFunc(uses, func(a, b ports.ToolUse) int {
		return cmp.Or(cmp.Compare(a.User, b.User), cmp.Compare(a.ClientID, b.ClientID), cmp.Compare(a.Tool, b.Tool))
	})
	return t.store.AddUses(ctx, uses, MostPerUser)
}

// Of lists the user's, latest first. Another replica's calls may be a few seconds behind.
func (t *Tally) Of(ctx context.Context, user access.UserID) ([]ports.ToolUse, error) {
	t.flush(context.WithoutCancel(ctx))
	return t.store.Uses(ctx, user)
}
