package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/uptrace/bun"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/run"
	"agent-gateway/ports"
)

// QueueRun adds the job that works a run, if tx commits.
type QueueRun func(ctx context.Context, tx *sql.Tx, user, id string) error

// Runs implements ports.RunKeeper.
type Runs struct {
	store *Store
	// queue prepares the job tables, which cannot be done inside a transaction.
	queue func(context.Context) (QueueRun, error)
}

// Runs returns the keeper of runs.
func (s *Store) Runs(queue func(context.Context) (QueueRun, error)) *Runs { return &Runs{s, queue} }

type runRow struct {
	bun.BaseModel `bun:"table:runs"`

	UserID                                      access.UserID
	ID, Capability, Arguments, ClientID, Scopes string
	IdempotencyKey                              string `bun:",nullzero"`
	Status                                      run.Status
	Attempt, Done, Total                        int
	Stage, Result, ErrorCode, Error             string
	CreatedAt                                   time.Time
	FinishedAt                                  *time.Time
	HeldUntil                                   int64
}

func (row runRow) run() ports.OwnedRun {
	r := ports.OwnedRun{ClientID: row.ClientID, Scopes: access.SplitScopes(row.Scopes), Run: run.Run{
		ID:         row.ID,
		Capability: row.Capability,
		Arguments:  json.RawMessage(row.Arguments),
		Status:     row.Status,
		Attempts:   row.Attempt,
		Progress:   run.Stage{Stage: row.Stage, Done: row.Done, Total: row.Total},
		CreatedAt:  row.CreatedAt.UTC(),
		Result:     json.RawMessage(row.Result),
	}}
	if row.FinishedAt != nil {
		r.FinishedAt = new(row.FinishedAt.UTC())
	}
	if row.ErrorCode != "" {
		r.Error = &run.Failure{Code: row.ErrorCode, Message: row.Error}
	}
	return r
}

const unfinished = "status IN ('QUEUED', 'RUNNING')"

// AddRun implements ports.RunKeeper.
func (rs *Runs) AddRun(
	ctx context.Context, owner access.User, key string, r ports.OwnedRun, admit func(ports.RunCounts) error,
) (ports.OwnedRun, error) {
	enqueue, err := rs.queue(ctx)
	if err != nil {
		return r, err
	}
	err = rs.store.writeOwn(ctx, owner.ID, func(ctx context.Context, tx bun.Tx) error {
		var held runRow
		err := tx.NewSelect().Model(&held).Where("user_id = ? AND idempotency_key = ?", owner.ID, key).Scan(ctx)
		if !errors.Is(err, sql.ErrNoRows) {
			r = held.run()
			return err
		}
		var counts ports.RunCounts
		if err := tx.QueryRowContext(ctx,
			"SELECT count(*) FILTER (WHERE "+unfinished+
				"), count(*) FILTER (WHERE created_at > ?) FROM runs WHERE user_id = ?",
			r.CreatedAt.Add(-24*time.Hour), owner.ID).Scan(&counts.Unfinished, &counts.LastDay); err != nil {
			return err
		}
		if err := admit(counts); err != nil {
			return err
		}
		if _, err := tx.NewInsert().Model(&runRow{
			UserID: owner.ID, ID: r.ID, IdempotencyKey: key, Capability: r.Capability, Arguments: string(r.Arguments),
			ClientID: r.ClientID, Scopes: access.JoinScopes(r.Scopes), Status: r.Status, CreatedAt: r.CreatedAt,
		}).Exec(ctx); err != nil {
			return err
		}
		return enqueue(ctx, tx.Tx, owner.Name, r.ID)
	})
	return r, err
}

// Run implements ports.RunKeeper.
func (rs *Runs) Run(ctx context.Context, owner access.UserID, id string) (ports.OwnedRun, error) {
	var row runRow
	err := rs.store.db.NewSelect().Model(&row).Where("user_id = ? AND id = ?", owner, id).Scan(ctx)
	if errors.Is(err, sql.ErrNoRows) {
		err = fault.New(fault.NotFound, "there is no such run")
	}
	return row.run(), err
}

// UnfinishedRuns implements ports.RunKeeper.
func (rs *Runs) UnfinishedRuns(ctx context.Context, owner access.UserID) (ids []string, err error) {
	return ids, rs.store.db.NewRaw("SELECT id FROM runs WHERE user_id = ? AND "+unfinished+" ORDER BY id", owner).
		Scan(ctx, &ids)
}

// Requeue gives every unfinished run another job,
// so that a restart need not wait for the queue to notice a dead process.
// A spare job is harmless, since only one process at a time can hold a run.
func (rs *Runs) Requeue(ctx context.Context) error {
	var rows []struct{ Name, ID string }
	err := rs.store.db.NewRaw("SELECT users.name, runs.id FROM runs JOIN users ON users.id = runs.user_id WHERE "+
		unfinished).Scan(ctx, &rows)
	if err != nil || len(rows) == 0 {
		return err
	}
	enqueue, err := rs.queue(ctx)
	if err != nil {
		return err
	}
	return rs.store.db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		for _, row := range rows {
			if err := enqueue(ctx, tx.Tx, row.Name, row.ID); err != nil {
				return err
			}
		}
		return nil
	})
}

// ClaimRun implements ports.RunKeeper. Like HoldRun it leaves the user's revision alone:
// no cached answer depends on a lease, and each renewal would discard the replayed ledger.
func (rs *Runs) ClaimRun(
	ctx context.Context, owner access.UserID, id string, now, until time.Time,
) (attempt int, err error) {
	err = rs.store.db.QueryRowContext(ctx, `UPDATE runs SET status = ?, attempt = attempt + 1, held_until = ?
		WHERE user_id = ? AND id = ? AND held_until < ? AND `+unfinished+" RETURNING attempt",
		run.Running, until.UnixMilli(), owner, id, now.UnixMilli()).Scan(&attempt)
	if err != nil && !errors.Is(err, sql.ErrNoRows) {
		return 0, fmt.Errorf("claiming a run: %w", err)
	}
	return attempt, nil
}

func updateAttempt(db bun.IDB, owner access.UserID, r run.Run) *bun.UpdateQuery {
	return db.NewUpdate().Table("runs").
		Set("stage = ?, done = ?, total = ?", r.Progress.Stage, r.Progress.Done, r.Progress.Total).
		Where("user_id = ? AND id = ? AND attempt = ? AND "+unfinished, owner, r.ID, r.Attempts)
}

// HoldRun implements ports.RunKeeper.
func (rs *Runs) HoldRun(ctx context.Context, owner access.UserID, r run.Run, until time.Time) (bool, error) {
	changed, err := affected(updateAttempt(rs.store.db, owner, r).Set("held_until = ?", until.UnixMilli()).Exec(ctx))
	return changed > 0, err
}

// FinishRun implements ports.RunKeeper.
func (rs *Runs) FinishRun(ctx context.Context, owner access.UserID, r run.Run) error {
	return rs.store.writeOwn(ctx, owner, func(ctx context.Context, tx bun.Tx) error {
		update := updateAttempt(tx, owner, r).Set("status = ?, finished_at = ?, result = ?", r.Status, r.FinishedAt,
			string(r.Result))
		if r.Error != nil {
			update.Set("error_code = ?, error = ?", r.Error.Code, r.Error.Message)
		}
		_, err := update.Exec(ctx)
		return err
	})
}
