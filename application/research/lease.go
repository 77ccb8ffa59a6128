package research

import (
	"context"
	"errors"
	"time"

	"agent-gateway/application/leasing"
	"agent-gateway/ports"
)

// A lease is short and renewed, so that a process which dies holds up the next ensure for only a part of its time.
const leaseTerm, leaseRenewal = 4 * time.Second, time.Second

// holding keeps a lease that was taken until work returns.
func (e *Ensurer) holding(ctx context.Context, lease ports.Lease, work func() error) error {
	first := lease.Until
	began := time.Now()
	renew := func(ctx context.Context) bool {
		// If the lease lapses, the worst is that another caller asks the providers too.
		_ = e.leases.RenewLease(ctx, lease.Instrument, lease.Holder, first.Add(time.Since(began)))
		return true
	}
	// What was acquired is still stored after the caller has gone, so the lease outlives ctx.
	lasting := context.WithoutCancel(ctx)
	err := leasing.Hold(lasting, leaseRenewal, renew, func(context.Context) error { return work() })
	return errors.Join(err, e.leases.EndLease(lasting, lease.Instrument, lease.Holder))
}
