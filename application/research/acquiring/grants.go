package acquiring

import (
	"context"
	"crypto/rand"
	"sync/atomic"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/grant"
	"agent-gateway/ports"
)

// Grants signs orders, and redeems them once.
type Grants struct {
	keeper ports.GrantKeeper
	clock  ports.Clock
	key    atomic.Pointer[[]byte]
}

// NewGrants returns Grants.
func NewGrants(keeper ports.GrantKeeper, clock ports.Clock) *Grants {
	return &Grants{keeper: keeper, clock: clock}
}

// Issue returns the order with its grant.
func (g *Grants) Issue(ctx context.Context, order grant.Order) (grant.Order, error) {
	key, err := g.signingKey(ctx)
	return order.Granted(key, rand.Text(), g.clock()), err
}

func (g *Grants) redeem(ctx context.Context, order grant.Order) error {
	key, err := g.signingKey(ctx)
	if err != nil {
		return err
	}
	if err := order.Check(key, g.clock()); err != nil {
		return err
	}
	unspent, err := g.keeper.SpendGrant(ctx, order.Grant.Nonce, g.clock(), order.Grant.ExpiresAt)
	if err == nil && !unspent {
		return acquisition.Fail(acquisition.Denied, "the grant has been used")
	}
	return err
}

func (g *Grants) signingKey(ctx context.Context) ([]byte, error) {
	if key := g.key.Load(); key != nil {
		return *key, nil
	}
	key, err := g.keeper.GrantKey(ctx)
	if err == nil {
		g.key.Store(&key)
	}
	return key, err
}
