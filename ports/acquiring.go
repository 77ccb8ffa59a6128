package ports

import (
	"context"
	"time"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/grant"
	"agent-gateway/domain/research/throttle"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
)

// Acquirer carries out an order, in this process or on the replica that may reach providers.
type Acquirer interface {
	// Acquire checks and spends the grant before any provider is asked. Its errors are *acquisition.Failure,
	// and may come with the part of an answer that did arrive.
	Acquire(ctx context.Context, order grant.Order) (acquisition.Answer, error)
}

// Leases lets one ensure at a time, across replicas, work on an instrument.
type Leases interface {
	// TakeLease succeeds unless another's lease runs past now, or the plan was made from an older revision.
	TakeLease(ctx context.Context, lease Lease, now time.Time) (bool, error)
	// RenewLease and EndLease do nothing if the lease has passed to another holder.
	RenewLease(ctx context.Context, id instrument.ID, holder string, until time.Time) error
	EndLease(ctx context.Context, id instrument.ID, holder string) error
}

// Lease is one caller's turn at an instrument. If its holder dies, the turn ends at Until.
type Lease struct {
	Instrument instrument.ID
	// Revision is the ResearchState.Revision that the holder saw when it planned Refreshing.
	Revision   int64
	Holder     string
	Refreshing []acquisition.Requirement
	Until      time.Time
}

// GrantKeeper holds what replicas must share for a grant to be checked, and to work only once.
type GrantKeeper interface {
	// GrantKey returns the signing key, which is made at random on first use.
	GrantKey(ctx context.Context) ([]byte, error)
	// SpendGrant reports whether the nonce is new, and remembers it until well after it expires.
	SpendGrant(ctx context.Context, nonce string, now, expires time.Time) (bool, error)
}

// TrafficKeeper holds each provider's rate, quota and breaker state for all replicas.
type TrafficKeeper interface {
	// Traffic returns the state, which is zero for a provider that was never asked.
	Traffic(ctx context.Context, provider source.Provider) (throttle.Traffic, error)
	// ChangeTraffic stores what change leaves, with no other writer in between. Its error stores nothing.
	ChangeTraffic(ctx context.Context, provider source.Provider, change func(*throttle.Traffic) error) error
}
