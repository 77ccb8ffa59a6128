package store

import (
	"context"
	"fmt"
	"slices"

	"github.com/uptrace/bun"

	"agent-gateway/migrations"
)

// migrationLock is an arbitrary key for Postgres's advisory locks.
const migrationLock = 0x6167656e74

// migrate applies what is missing in one transaction, so a crash leaves nothing half done
// and replicas that start together take turns. An up-to-date store costs one read.
func (s *Store) migrate(ctx context.Context) error {
	dialect := "sqlite"
	if s.isPostgres() {
		dialect = "postgres"
	}
	steps, err := migrations.For(dialect)
	if err != nil {
		return err
	}
	// A new store has no table of migrations yet, so an error here is left for the transaction to meet again.
	missing, err := pending(ctx, s.db, steps)
	if err == nil && len(missing) == 0 {
		return nil
	}
	return s.db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		if s.isPostgres() {
			if _, err := tx.ExecContext(ctx, "SELECT pg_advisory_xact_lock(?)", migrationLock); err != nil {
				return err
			}
		}
		_, err := tx.ExecContext(ctx, "CREATE TABLE IF NOT EXISTS schema_migrations (name TEXT PRIMARY KEY)")
		if err != nil {
			return err
		}
		missing, err := pending(ctx, tx, steps)
		if err != nil {
			return err
		}
		return apply(ctx, tx, missing)
	})
}

func pending(ctx context.Context, db bun.IDB, steps []migrations.Migration) ([]migrations.Migration, error) {
	var applied []string
	if err := db.NewRaw("SELECT name FROM schema_migrations").Scan(ctx, &applied); err != nil {
		return nil, err
	}
	for _, name := range applied {
		if !slices.ContainsFunc(steps, func(step migrations.Migration) bool { return step.Name == name }) {
			return nil, fmt.Errorf("a newer agent-gateway wrote it (migration %s); upgrade, or restore a backup", name)
		}
	}
	return slices.DeleteFunc(slices.Clone(steps), func(step migrations.Migration) bool {
		return slices.Contains(applied, step.Name)
	}), nil
}

func apply(ctx context.Context, tx bun.Tx, steps []migrations.Migration) error {
	for _, step := range steps {
		if _, err := tx.Tx.ExecContext(ctx, step.SQL); err != nil {
			return fmt.Errorf("migration %s: %w", step.Name, err)
		}
		if _, err := tx.ExecContext(ctx, "INSERT INTO schema_migrations VALUES (?)", step.Name); err != nil {
			return err
		}
	}
	return nil
}
