package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/uptrace/bun"
)

// instant is a time kept as microseconds since 1970, with 0 for the zero time.
type instant time.Time

func (i *instant) Value() (driver.Value, error) { return micros(time.Time(*i)), nil }

func micros(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMicro()
}

func (i *instant) Scan(column any) error {
	var n sql.NullInt64
	err := n.Scan(column)
	*i = instant{}
	if n.Int64 != 0 {
		*i = instant(time.UnixMicro(n.Int64).UTC())
	}
	return err
}

// asJSON keeps a short list in one column.
type asJSON struct{ list any }

func (j asJSON) Value() (driver.Value, error) {
	text, err := json.Marshal(j.list)
	return string(text), err
}

func (j asJSON) Scan(column any) error {
	var text sql.NullString
	err := text.Scan(column)
	if err != nil || !text.Valid {
		return err
	}
	return json.Unmarshal([]byte(text.String), j.list)
}

// scanAll reads a query's rows into the fields that each names.
func scanAll[T any](
	ctx context.Context, db bun.IDB, fields func(*T) []any, query string, args ...any,
) (all []T, err error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		all = append(all, *new(T))
		if err := rows.Scan(fields(&all[len(all)-1])...); err != nil {
			return nil, err
		}
	}
	return all, rows.Err()
}

const rowsPerInsert = 200

// insertAll writes rows, many to a statement. conflict follows the values.
func insertAll(ctx context.Context, tx bun.Tx, table string, columns []string, rows [][]any, conflict string) error {
	tuple := ",(" + strings.Repeat(",?", len(columns))[1:] + ")"
	for chunk := range slices.Chunk(rows, rowsPerInsert) {
		query := fmt.Sprintf("INSERT INTO %s (%s) VALUES %s %s", table, strings.Join(columns, ", "),
			strings.Repeat(tuple, len(chunk))[1:], conflict)
		if _, err := tx.ExecContext(ctx, query, slices.Concat(chunk...)...); err != nil {
			return fmt.Errorf("writing %s: %w", table, err)
		}
	}
	return nil
}

// replacing returns the clause that overwrites the columns of a row that has the same key.
func replacing(key, columns []string) string {
	var settings []string
	for _, column := range columns {
		if !slices.Contains(key, column) {
			settings = append(settings, column+" = excluded."+column)
		}
	}
	return "ON CONFLICT (" + strings.Join(key, ", ") + ") DO UPDATE SET " + strings.Join(settings, ", ")
}
