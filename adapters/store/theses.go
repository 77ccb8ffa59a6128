package store

import (
	"context"
	"encoding/json"

	"github.com/uptrace/bun"

	"agent-gateway/domain/research/thesis"
	"agent-gateway/domain/shared/access"
)

// Theses implements ports.ThesisKeeper.
func (s *Store) Theses(ctx context.Context, owner access.UserID) ([]thesis.Thesis, error) {
	return readTheses(ctx, s.db, owner)
}

func readTheses(ctx context.Context, db bun.IDB, owner access.UserID) ([]thesis.Thesis, error) {
	return documents[thesis.Thesis](ctx,
		db.NewRaw("SELECT thesis FROM theses WHERE user_id = ? ORDER BY position", owner), "theses")
}

// ChangeTheses implements ports.ThesisKeeper.
func (s *Store) ChangeTheses(
	ctx context.Context, owner access.UserID, decide func([]thesis.Thesis) ([]thesis.Thesis, error),
) error {
	return s.writeOwn(ctx, owner, func(ctx context.Context, tx bun.Tx) error {
		held, err := readTheses(ctx, tx, owner)
		if err != nil {
			return err
		}
		theses, err := decide(held)
		if err != nil {
			return err
		}
		if _, err := tx.ExecContext(ctx, "DELETE FROM theses WHERE user_id = ?", owner); err != nil {
			return err
		}
		for position, kept := range theses {
			text, err := json.Marshal(kept)
			if err != nil {
				return err
			}
			_, err = tx.ExecContext(ctx, "INSERT INTO theses VALUES (?, ?, ?)", owner, position, string(text))
			if err != nil {
				return err
			}
		}
		return nil
	})
}
