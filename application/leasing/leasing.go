// Package leasing keeps a short lease alive while work goes on.
// A process that dies stops renewing, so another can take over its work within seconds.
package leasing

import (
	"context"
	"sync"
	"time"
)

// Renew extends a lease. It returns false only if another process is known to hold the lease now.
type Renew func(context.Context) (held bool)

// Hold runs work, and calls renew after each interval until work returns or ctx ends.
// If the lease is lost, work's context is cancelled. No renewal is in flight once Hold has returned.
func Hold(ctx context.Context, interval time.Duration, renew Renew, work func(context.Context) error) error {
	ctx, cancel := context.WithCancel(ctx)
	var renewer sync.WaitGroup
	defer renewer.Wait()
	defer cancel()
	renewer.Go(func() {
		defer cancel()
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(interval):
			}
			if !renew(ctx) {
				return
			}
		}
	})
	return work(ctx)
}
