package research

import (
	"context"
	"errors"
	"sync"
	"time"

	"agent-gateway/ports"
)

// A lease is short and renewed, so that a process which dies holds up the next ensure for only a part of its time.
const leaseTerm, leaseRenewal = 4 * time.Second, time.Second

// holding keeps a lease that was taken until work returns.
func (e *Ensurer) holding(ctx context.Context, lease ports.Lease, work func() error) error {
	first := lease.Until
	began := time.Now()
	renewing, stop := context.WithCancel(context.WithoutCancel(ctx))
	var renewer sync.WaitGroup
	renewer.Go(func() {
		for {
			select {
			case <-renewing.Done():
				return
			case <-time.After(leaseRenewal):
				// If it lapses, the worst is that another caller asks the providers too.
				_ = e.leases.RenewLease(renewing, lease.Instrument, lease.Holder, first.Add(time.Since(began)))
			}
		}
	})
	err := func() error { defer stop(); return work() }()
	renewer.Wait()
	return errors.Join(err, e.leases.EndLease(context.WithoutCancel(ctx), lease.Instrument, lease.Holder))
}
