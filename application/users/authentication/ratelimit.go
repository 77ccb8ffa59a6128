package authentication

import (
	"math"
	"sync"

	"golang.org/x/time/rate"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

// rateLimits keeps a bucket for each linked user, so strangers cannot make it grow.
type rateLimits struct {
	perSecond float64
	clock     ports.Clock
	buckets   sync.Map
}

func newRateLimits(perSecond float64, clock ports.Clock) *rateLimits {
	return &rateLimits{perSecond: perSecond, clock: clock}
}

func (l *rateLimits) admit(user access.UserID) error {
	if l.perSecond == 0 {
		return nil
	}
	bucket, held := l.buckets.Load(user)
	if !held {
		// Two seconds' worth at once lets a client connect and fan out its first calls.
		burst := int(math.Ceil(2 * l.perSecond))
		bucket, _ = l.buckets.LoadOrStore(user, rate.NewLimiter(rate.Limit(l.perSecond), burst))
	}
	if !bucket.(*rate.Limiter).AllowN(l.clock(), 1) {
		return fault.New(fault.RateLimited, "over the limit of %g requests a second; wait a moment and try again",
			l.perSecond)
	}
	return nil
}
