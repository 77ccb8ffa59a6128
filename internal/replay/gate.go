package replay

import (
	"context"
	"sync"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/source"
)

// Gate is a ports.ProviderGate that admits every request, unless Refusal is set, and keeps what it is told.
type Gate struct {
	Refusal error

	mu       sync.Mutex
	spent    int
	failures []*acquisition.Failure
}

// Admit counts the cost.
func (g *Gate) Admit(_ context.Context, _ source.Provider, cost int) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.spent += cost
	return g.Refusal
}

// Report keeps a failure.
func (g *Gate) Report(_ context.Context, _ source.Provider, outcome error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	if outcome != nil {
		g.failures = append(g.failures, acquisition.FailureOf(outcome))
	}
}

// Spent returns the quota spent so far.
func (g *Gate) Spent() int {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.spent
}

// Failures returns the failures reported so far.
func (g *Gate) Failures() []*acquisition.Failure {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.failures
}
