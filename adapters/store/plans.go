package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"

	"github.com/uptrace/bun"

	"agent-gateway/domain/portfolio/planning"
	"agent-gateway/domain/shared/access"
)

type planRow struct {
	bun.BaseModel `bun:"table:plans"`
	UserID        access.UserID
	Position      int
	Kind          planning.Kind
	Details       string
}

// Plans implements ports.PlanStore.
func (s *Store) Plans(ctx context.Context, owner access.UserID) (planning.Plans, error) {
	return readPlans(ctx, s.db, owner)
}

func readPlans(ctx context.Context, db bun.IDB, owner access.UserID) (planning.Plans, error) {
	var rows []planRow
	if err := db.NewRaw("SELECT kind, details FROM plans WHERE user_id = ? ORDER BY position", owner).
		Scan(ctx, &rows); err != nil {
		return nil, fmt.Errorf("reading plans: %w", err)
	}
	plans := make(planning.Plans, len(rows))
	for i, row := range rows {
		plans[i] = row.Kind.Blank()
		if json.Unmarshal([]byte(row.Details), plans[i]) != nil {
			// The decoder's message quotes the data, which must not reach a log.
			return nil, errors.New("a stored plan is damaged; restore an export")
		}
	}
	return plans, nil
}

// ChangePlans implements ports.PlanStore.
func (s *Store) ChangePlans(
	ctx context.Context, owner access.UserID, decide func(planning.Plans) (planning.Plans, error),
) error {
	return s.writeOwn(ctx, owner, func(ctx context.Context, tx bun.Tx) error {
		held, err := readPlans(ctx, tx, owner)
		if err != nil {
			return err
		}
		plans, err := decide(held)
		if err != nil {
			return err
		}
		rows := make([]planRow, len(plans))
		for i, plan := range plans {
			details, err := json.Marshal(plan)
			if err != nil {
				return err
			}
			rows[i] = planRow{UserID: owner, Position: i, Kind: plan.Kind(), Details: string(details)}
		}
		_, err = tx.ExecContext(ctx, "DELETE FROM plans WHERE user_id = ?", owner)
		if err != nil || len(rows) == 0 {
			return err
		}
		_, err = tx.NewInsert().Model(&rows).Exec(ctx)
		return err
	})
}
