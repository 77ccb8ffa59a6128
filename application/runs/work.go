package runs

import (
	"cmp"
	"context"
	"errors"
	"sync/atomic"
	"time"

	"agent-gateway/application/leasing"
	"agent-gateway/application/registry"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/run"
	"agent-gateway/ports"
)

const (
	// Timeout ends a run that hangs.
	Timeout = 5 * time.Minute
	// A process holds a run by renewing a lease, so one that dies gives it up within seconds.
	leaseTerm    = 4 * time.Second
	leaseRenewal = 500 * time.Millisecond
	// poll is how often to look at a run that another process holds.
	poll = 100 * time.Millisecond
	// maxAttempts stops a run that takes its process down each time.
	maxAttempts = 5
)

type idKey struct{}

// IDOf returns the id of the run that ctx belongs to. A capability is called again if its process dies,
// so it must store what it makes under this id, and only once.
func IDOf(ctx context.Context) string {
	id, _ := ctx.Value(idKey{}).(string)
	return id
}

// Work returns once the run has finished: here, or in whichever process holds it. It passes progress on to ctx.
func (rs *Runs) Work(ctx context.Context, userName, id string) (run.Run, error) {
	for {
		// The user is read afresh, since the revision decides what the caches may answer.
		user, err := rs.users.UserNamed(ctx, userName)
		if err != nil {
			return run.Run{}, err
		}
		stored, err := rs.keeper.Run(ctx, user.ID, id)
		if err != nil || stored.IsFinished() {
			return stored.Run, err
		}
		now := rs.clock()
		stored.Attempts, err = rs.keeper.ClaimRun(ctx, user.ID, id, now, now.Add(leaseTerm))
		if err != nil {
			return stored.Run, err
		}
		claimed := stored.Attempts > 0
		if claimed {
			caller := access.Caller{User: user, ClientID: stored.ClientID, Scopes: stored.Scopes}
			if err := rs.attempt(ctx, caller, stored.Run); err != nil {
				return stored.Run, err
			}
			continue
		}
		ports.ReportProgress(ctx, stored.Progress.Stage, stored.Progress.Done, stored.Progress.Total)
		select {
		case <-ctx.Done():
			return stored.Run, ctx.Err()
		case <-time.After(poll):
		}
	}
}

func (rs *Runs) attempt(ctx context.Context, caller access.Caller, r run.Run) error {
	var err error = fault.Coded(fault.Internal, "RUN_ABANDONED",
		"the run was interrupted %d times, and is not tried again", maxAttempts)
	if r.Attempts <= maxAttempts {
		err = rs.call(ctx, caller, &r)
	}
	lasting := context.WithoutCancel(ctx)
	interrupted := err != nil && ctx.Err() != nil
	worthRetrying := fault.IsOutage(err) && r.Attempts < maxAttempts
	if interrupted || worthRetrying {
		// Giving the lease up lets the next attempt begin at once. If that fails too, the lease runs out.
		_, _ = rs.keeper.HoldRun(lasting, caller.User.ID, r, time.Time{})
		return cmp.Or(ctx.Err(), err)
	}
	r.Status = run.Succeeded
	r.FinishedAt = new(rs.now())
	if err != nil {
		shown := fault.From(err)
		r.Status = run.Failed
		r.Error = &run.Failure{Code: shown.Code, Message: shown.Message}
	}
	return rs.keeper.FinishRun(lasting, caller.User.ID, r)
}

// call runs the capability while it keeps the lease, and leaves the progress and the result in r.
func (rs *Runs) call(ctx context.Context, caller access.Caller, r *run.Run) error {
	working, stop := context.WithTimeout(context.WithValue(ctx, idKey{}, r.ID), Timeout)
	defer stop()
	var progress atomic.Pointer[run.Stage]
	progress.Store(new(r.Progress))
	working = ports.WithProgress(working, func(stage string, done, total int) {
		ports.ReportProgress(ctx, stage, done, total)
		progress.Store(&run.Stage{Stage: stage, Done: done, Total: total})
	})
	// Each renewal also stores the progress. One that fails is tried again at the next interval.
	renew := func(ctx context.Context) bool {
		latest := *r
		latest.Progress = *progress.Load()
		ours, err := rs.keeper.HoldRun(ctx, caller.User.ID, latest, rs.clock().Add(leaseTerm))
		return ours || err != nil
	}

	var result *registry.Result
	err := leasing.Hold(working, leaseRenewal, renew, func(ctx context.Context) (err error) {
		result, err = rs.capabilities.CallRun(ctx, caller, r.Capability, r.Arguments)
		return err
	})
	r.Progress = *progress.Load()
	if err != nil && errors.Is(working.Err(), context.DeadlineExceeded) {
		return fault.Coded(fault.Unavailable, "RUN_TIMED_OUT", "the run did not finish in %s", Timeout)
	}
	if err != nil {
		return err
	}
	r.Progress.Done = r.Progress.Total
	r.Result, err = result.JSON()
	return err
}
