package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/uptrace/bun"

	"agent-gateway/domain/shared/fault"
)

// lockWait is how long a write waits for another. An import of the largest file takes a fraction of it.
const lockWait = time.Minute

// database has writers queue before they take a connection. Behind a long import
// they would otherwise hold every one while they wait, and no read could run.
type database struct {
	*bun.DB
	writing chan struct{}
}

func newDatabase(db *bun.DB, writers int) *database {
	return &database{db, make(chan struct{}, writers)}
}

func (d *database) inTurn(ctx context.Context, write func() error) error {
	select {
	case d.writing <- struct{}{}:
		defer func() { <-d.writing }()
		return write()
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(lockWait):
		return fault.ErrDatabaseBusy
	}
}

func (d *database) RunInTx(
	ctx context.Context, options *sql.TxOptions, work func(context.Context, bun.Tx) error,
) error {
	if options != nil && options.ReadOnly {
		return d.DB.RunInTx(ctx, options, work)
	}
	return d.inTurn(ctx, func() error { return d.DB.RunInTx(ctx, options, work) })
}

func (d *database) ExecContext(ctx context.Context, query string, args ...any) (result sql.Result, err error) {
	err = d.inTurn(ctx, func() error {
		result, err = d.DB.ExecContext(ctx, query, args...)
		return err
	})
	return result, err
}
