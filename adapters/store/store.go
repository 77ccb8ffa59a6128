// Package store keeps everything in SQLite or Postgres, through bun.
package store

import (
	"context"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/uptrace/bun"
	"github.com/uptrace/bun/dialect"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
)

// Location is a postgres:// URL or the path of a SQLite file.
type Location string

// IsPostgres tells the two apart.
func (l Location) IsPostgres() bool {
	return strings.HasPrefix(string(l), "postgres://") || strings.HasPrefix(string(l), "postgresql://")
}

// Store implements the storage ports.
type Store struct {
	db            *database
	userBySubject *sql.Stmt
}

// Open connects and brings the schema up to date. Call the function that it returns to close.
func Open(ctx context.Context, location Location) (*Store, func(), error) {
	connect := openSQLite
	if location.IsPostgres() {
		connect = openPostgres
	}
	db, err := connect(ctx, string(location))
	if err != nil {
		return nil, nil, fmt.Errorf("opening the database (AGENT_DATABASE_URL): %w", err)
	}
	s := &Store{db: db}
	err = s.migrate(ctx)
	if err == nil {
		s.userBySubject, err = db.DB.DB.PrepareContext(ctx, userBySubjectSQL)
	}
	if err != nil {
		_ = db.Close()
		return nil, nil, fmt.Errorf("preparing the database (AGENT_DATABASE_URL): %w", err)
	}
	return s, func() { _ = db.Close() }, nil
}

// Ping reports whether the database answers.
func (s *Store) Ping(ctx context.Context) error { return s.db.PingContext(ctx) }

func (s *Store) isPostgres() bool { return s.db.Dialect().Name() == dialect.PG }

// snapshot runs read on the database as of one instant.
func (s *Store) snapshot(ctx context.Context, read func(context.Context, bun.Tx) error) error {
	options := &sql.TxOptions{ReadOnly: true}
	if s.isPostgres() {
		options.Isolation = sql.LevelRepeatableRead
	}
	return s.db.RunInTx(ctx, options, read)
}

// writeOwn is the way to change a user's data. Replacing the revision first
// both locks out the user's other writers and outdates every process's caches.
func (s *Store) writeOwn(ctx context.Context, owner access.UserID, write func(context.Context, bun.Tx) error) error {
	return s.db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		changed, err := affected(tx.ExecContext(ctx, "UPDATE users SET revision = ? WHERE id = ?", rand.Int64(), owner))
		if err != nil {
			return fmt.Errorf("locking the user's data: %w", err)
		}
		if changed == 0 {
			return fault.New(fault.NotFound, "the user no longer exists")
		}
		return write(ctx, tx)
	})
}

// WriteCommon is the way to change data that all users share, for the same reasons as writeOwn.
func (s *Store) WriteCommon(ctx context.Context, write func(context.Context, bun.Tx) error) error {
	return s.lockCommon(ctx, func(ctx context.Context, tx bun.Tx) error {
		if err := reviseCommon(ctx, tx); err != nil {
			return err
		}
		return write(ctx, tx)
	})
}

// lockCommon is WriteCommon for a write that calls reviseCommon itself, if it changes anything.
// The writes of a reference import all join its transaction.
func (s *Store) lockCommon(ctx context.Context, write func(context.Context, bun.Tx) error) error {
	if open := importOf(ctx); open != nil {
		return write(ctx, open.tx)
	}
	return s.db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		if _, err := tx.ExecContext(ctx, "UPDATE common_revision SET revision = revision"); err != nil {
			return fmt.Errorf("locking the common data: %w", err)
		}
		return write(ctx, tx)
	})
}

func reviseCommon(ctx context.Context, tx bun.Tx) error {
	_, err := tx.ExecContext(ctx, "UPDATE common_revision SET revision = ?", rand.Int64())
	return err
}

func affected(result sql.Result, err error) (int, error) {
	if err != nil {
		return 0, err
	}
	rows, err := result.RowsAffected()
	return int(rows), err
}
