package store

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/uptrace/bun"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/migrations"
	"agent-gateway/ports"
)

// Dump implements ports.OwnData.
func (s *Store) Dump(ctx context.Context, owner access.UserID) (tables []ports.OwnTable, err error) {
	err = s.snapshot(ctx, func(ctx context.Context, tx bun.Tx) error {
		shapes, err := s.ownTables(ctx, tx)
		for _, shape := range shapes {
			table, err := dumpTable(ctx, tx, owner, shape)
			if err != nil {
				return fmt.Errorf("exporting %s: %w", shape.name, err)
			}
			if len(table.Rows) > 0 {
				tables = append(tables, table)
			}
		}
		return err
	})
	return tables, err
}

func dumpTable(ctx context.Context, tx bun.Tx, owner access.UserID, shape tableShape) (ports.OwnTable, error) {
	table := ports.OwnTable{Name: shape.name}
	query := tx.NewSelect().Table(shape.name).Where("user_id = ?", owner)
	var cells []any
	for _, column := range shape.columns {
		if column.Keyed {
			query.OrderExpr("?", bun.Ident(column.Name))
		}
		if column.Name == "user_id" {
			continue
		}
		c := newCell(column.Type)
		if c == nil {
			return table, fmt.Errorf("newCell lacks the type %s of the column %s", column.Type, column.Name)
		}
		table.Columns = append(table.Columns, column.Name)
		cells = append(cells, c)
	}
	rows, err := query.Column(table.Columns...).Rows(ctx)
	if err != nil {
		return table, err
	}
	defer rows.Close()
	for rows.Next() {
		if err := rows.Scan(cells...); err != nil {
			return table, err
		}
		row := make([]json.RawMessage, len(cells))
		for i, c := range cells {
			if row[i], err = c.(cell).MarshalJSON(); err != nil {
				return table, fmt.Errorf("column %s: %w", table.Columns[i], err)
			}
		}
		table.Rows = append(table.Rows, row)
	}
	return table, rows.Err()
}

// Load implements ports.OwnData. It cannot use writeOwn, since a failure must not leave a new user behind.
func (s *Store) Load(ctx context.Context, user string, tables []ports.OwnTable, replace bool) error {
	return s.db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		var owner access.UserID
		if err := tx.NewRaw(`INSERT INTO users (id, name, revision) VALUES (?, ?, ?)
			ON CONFLICT (name) DO UPDATE SET revision = excluded.revision RETURNING id`,
			rand.Int64(), user, rand.Int64()).Scan(ctx, &owner); err != nil {
			return fmt.Errorf("locking the user's data: %w", err)
		}
		shapes, err := s.ownTables(ctx, tx)
		if err != nil {
			return err
		}
		for _, shape := range slices.Backward(shapes) {
			removed, err := affected(tx.ExecContext(ctx, "DELETE FROM ? WHERE user_id = ?",
				bun.Ident(shape.name), owner))
			if err != nil {
				return fmt.Errorf("clearing %s: %w", shape.name, err)
			}
			if removed > 0 && !replace {
				return fault.New(fault.Conflict,
					"the user %s already has data; restore with --user NEW_NAME, or with --replace to delete it", user)
			}
		}
		if err := loadTables(ctx, tx, owner, shapes, tables); err != nil {
			return err
		}
		_, err = tx.Tx.ExecContext(ctx, migrations.FillMissingOrigins)
		return err
	})
}

func loadTables(
	ctx context.Context, tx bun.Tx, owner access.UserID, shapes []tableShape, tables []ports.OwnTable,
) error {
	for _, table := range tables {
		if !slices.ContainsFunc(shapes, func(shape tableShape) bool { return shape.name == table.Name }) {
			return tooNew(table.Name)
		}
	}
	// This schema's order, not the file's: a later version may add a foreign key.
	for _, shape := range shapes {
		at := slices.IndexFunc(tables, func(table ports.OwnTable) bool { return table.Name == shape.name })
		if at >= 0 {
			if err := loadTable(ctx, tx, owner, shape, tables[at]); err != nil {
				return fmt.Errorf("nothing was restored: %s: %w", shape.name, err)
			}
		}
	}
	return nil
}

func loadTable(ctx context.Context, tx bun.Tx, owner access.UserID, shape tableShape, table ports.OwnTable) error {
	names := []bun.Ident{"user_id"}
	cells := make([]cell, len(table.Columns))
	for i, name := range table.Columns {
		column, _ := shape.column(name)
		names = append(names, bun.Ident(name))
		cells[i] = newCell(column.Type)
		if cells[i] == nil || name == "user_id" {
			return tooNew(name)
		}
	}
	insert := "INSERT INTO ? (?) VALUES (?" + strings.Repeat(", ?", len(cells)) + ")"
	for done, row := range table.Rows {
		values := []any{bun.Ident(shape.name), bun.List(names), owner}
		for i, c := range cells {
			if len(row) != len(cells) || c.UnmarshalJSON(row[i]) != nil {
				return fault.New(fault.Invalid, "row %d does not fit the table's columns", done+1)
			}
			values = append(values, c.bound())
		}
		if _, err := tx.ExecContext(ctx, insert, values...); err != nil {
			return err
		}
		ports.ReportProgress(ctx, "Restoring "+shape.name, done+1, len(table.Rows))
	}
	return nil
}

func tooNew(name string) error {
	return fault.New(fault.Invalid, "the export holds %.60q, which this version does not know; upgrade agent-gateway",
		name)
}
