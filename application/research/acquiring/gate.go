package acquiring

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/throttle"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/source"
	"agent-gateway/ports"
)

// Policy bounds the traffic to providers.
type Policy struct {
	Limits map[source.Provider]throttle.Limits
	// Offline refuses every request. The demo runs so.
	Offline bool
}

// Gate is the ports.ProviderGate whose state is in the database.
type Gate struct {
	traffic ports.TrafficKeeper
	policy  Policy
	clock   ports.Clock
}

// NewGate returns a Gate.
func NewGate(traffic ports.TrafficKeeper, policy Policy, clock ports.Clock) *Gate {
	return &Gate{traffic, policy, clock}
}

// Admit implements ports.ProviderGate.
func (g *Gate) Admit(ctx context.Context, provider source.Provider, cost int) error {
	if g.policy.Offline {
		return acquisition.Fail(acquisition.NotConfigured, "the demo never contacts a provider")
	}
	for {
		wait, err := g.reserve(ctx, provider, cost)
		if err != nil || wait <= 0 {
			return err
		}
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return refusal(ctx, provider, ctx.Err())
		}
		// The provider may have failed, or asked for a pause, while this request stood in line.
		traffic, err := g.traffic.Traffic(ctx, provider)
		now := g.clock()
		if err != nil || !traffic.Halted(now) {
			return refusal(ctx, provider, err)
		}
		cost = 0 // the first turn has already spent the quota
	}
}

func (g *Gate) reserve(ctx context.Context, provider source.Provider, cost int) (wait time.Duration, err error) {
	var slot time.Time
	err = g.traffic.ChangeTraffic(ctx, provider, func(traffic *throttle.Traffic) (err error) {
		now := g.clock()
		deadline := time.Time{}
		if until, bounded := ctx.Deadline(); bounded {
			deadline = now.Add(time.Until(until))
		}
		slot, err = traffic.Reserve(g.policy.Limits[provider], cost, now, deadline)
		return err
	})
	if acquisition.Is(err, acquisition.BudgetSpent) {
		return 0, noTurnInTime(provider)
	}
	return slot.Sub(g.clock()), refusal(ctx, provider, err)
}

func noTurnInTime(provider source.Provider) error {
	return acquisition.Fail(acquisition.BudgetSpent,
		"the time ran out while waiting for a turn at %s; ensure again to carry on", provider)
}

// refusal turns an error in counting a request into the reason that the request is not sent.
func refusal(ctx context.Context, provider source.Provider, err error) error {
	_, coded := errors.AsType[*acquisition.Failure](err)
	if coded || err == nil {
		return err
	}
	if ctx.Err() != nil {
		return noTurnInTime(provider)
	}
	// This comes second, since Postgres's driver gives a passed deadline as a network error.
	if fault.IsOutage(err) {
		return err
	}
	slog.ErrorContext(ctx, "provider traffic could not be counted", "provider", provider, "error", err)
	return acquisition.Fail(acquisition.CircuitOpen,
		"%s was not asked, since the database could not count the request", provider)
}

// Report implements ports.ProviderGate.
func (g *Gate) Report(ctx context.Context, provider source.Provider, outcome error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
	defer cancel()
	if outcome == nil {
		// A success changes nothing unless there are faults to clear, so the usual case needs no write.
		traffic, err := g.traffic.Traffic(ctx, provider)
		if err == nil && traffic.Faults == 0 {
			return
		}
	}
	err := g.traffic.ChangeTraffic(ctx, provider, func(traffic *throttle.Traffic) error {
		traffic.Record(outcome, g.clock())
		return nil
	})
	if err != nil {
		slog.ErrorContext(ctx, "a provider's outcome could not be recorded", "provider", provider, "error", err)
	}
}
