package ports

import (
	"context"
	"time"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/run"
)

// OwnedRun is a run with the client and scopes that started it.
type OwnedRun struct {
	run.Run
	ClientID string
	Scopes   []access.Scope
}

// RunCounts are one user's runs.
type RunCounts struct{ Unfinished, LastDay int }

// RunKeeper stores runs. Another user's run is fault.NotFound.
type RunKeeper interface {
	// AddRun stores the run and queues its job in one transaction, unless admit refuses.
	// If the user already has a run with that key, it returns that one and stores nothing. A blank key matches none.
	AddRun(
		ctx context.Context, owner access.User, key string, r OwnedRun, admit func(RunCounts) error,
	) (OwnedRun, error)
	Run(ctx context.Context, owner access.UserID, id string) (OwnedRun, error)
	// UnfinishedRuns lists their ids, oldest first.
	UnfinishedRuns(ctx context.Context, owner access.UserID) ([]string, error)
	// ClaimRun begins another attempt, if the run is unfinished and nobody holds it at now.
	// It returns the attempt's number, or zero.
	ClaimRun(ctx context.Context, owner access.UserID, id string, now, until time.Time) (attempt int, err error)
	// HoldRun stores the progress and moves the hold. It reports false if a later attempt has begun.
	HoldRun(ctx context.Context, owner access.UserID, r run.Run, until time.Time) (bool, error)
	// FinishRun stores the outcome, unless a later attempt has begun.
	FinishRun(ctx context.Context, owner access.UserID, r run.Run) error
}
