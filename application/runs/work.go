package runs

import (
	"cmp"
	"context"
	"errors"
	"sync"
	"time"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/run"
	"agent-gateway/ports"
)

const (
	// Timeout ends a run that hangs.
	Timeout = 5 * time.Minute
	// A process holds a run by renewing a lease, so one that dies gives it up within seconds.
	lease, renewal = 4 * time.Second, 500 * time.Millisecond
	poll           = 100 * time.Millisecond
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
		held, err := rs.keeper.Run(ctx, user.ID, id)
		if err != nil || held.IsFinished() {
			return held.Run, err
		}
		if held.Attempts, err = rs.keeper.ClaimRun(ctx, user.ID, id, rs.clock(), rs.clock().Add(lease)); err != nil {
			return held.Run, err
		}
		if held.Attempts > 0 {
			if err := rs.attempt(ctx, access.Caller{User: user, ClientID: held.ClientID, Scopes: held.Scopes},
				held.Run); err != nil {
				return held.Run, err
			}
			continue
		}
		ports.ReportProgress(ctx, held.Progress.Stage, held.Progress.Done, held.Progress.Total)
		select {
		case <-ctx.Done():
			return held.Run, ctx.Err()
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
	if err != nil && ctx.Err() != nil || fault.IsOutage(err) && r.Attempts < maxAttempts {
		// The process is stopping or the store is failing, so the next attempt may begin at once.
		// Failing that, the lease runs out.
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
	var mu sync.Mutex
	progress := *r
	latest := func() run.Run {
		mu.Lock()
		defer mu.Unlock()
		return progress
	}
	var holder sync.WaitGroup
	holder.Go(func() { rs.hold(working, caller.User.ID, latest); stop() })
	result, err := rs.capabilities.CallRun(ports.WithProgress(working, func(stage string, done, total int) {
		ports.ReportProgress(ctx, stage, done, total)
		mu.Lock()
		defer mu.Unlock()
		progress.Progress = run.Stage{Stage: stage, Done: done, Total: total}
	}), caller, r.Capability, r.Arguments)
	stop()
	holder.Wait()
	r.Progress = latest().Progress
	if err == nil {
		r.Progress.Done = r.Progress.Total
		r.Result, err = result.JSON()
	} else if errors.Is(working.Err(), context.DeadlineExceeded) {
		err = fault.Coded(fault.Unavailable, "RUN_TIMED_OUT", "the run did not finish in %s", Timeout)
	}
	return err
}

// hold renews the lease until ctx ends or another process has taken the run. A failed renewal is tried again.
func (rs *Runs) hold(ctx context.Context, owner access.UserID, latest func() run.Run) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(renewal):
			ours, err := rs.keeper.HoldRun(ctx, owner, latest(), rs.clock().Add(lease))
			if err == nil && !ours {
				return
			}
		}
	}
}
