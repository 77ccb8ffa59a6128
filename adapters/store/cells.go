package store

import (
	"database/sql"
	"encoding/json"
	"errors"
	"time"
	"unicode/utf8"

	"github.com/uptrace/bun"

	"agent-gateway/domain/shared/calendar"
)

// cell carries one column's value between a database and JSON.
type cell interface {
	sql.Scanner
	json.Marshaler
	json.Unmarshaler
	// bound is the value for a statement.
	bound() any
}

// newCell knows each type by both databases' names for it. It returns nil for a type that cannot be exported.
func newCell(columnType string) cell {
	switch columnType {
	case "text":
		return &textCell{}
	case "integer", "bigint", "smallint":
		return &plainCell[int64]{}
	case "boolean":
		return &plainCell[bool]{}
	case "double precision":
		return &plainCell[float64]{}
	case "blob", "bytea":
		return &plainCell[[]byte]{}
	case "date":
		return &plainCell[calendar.Date]{}
	case "timestamptz", "timestamp with time zone":
		return &timeCell{}
	}
	return nil
}

type plainCell[T any] struct{ sql.Null[T] }

func (c *plainCell[T]) bound() any {
	if !c.Valid {
		return nil
	}
	return c.V
}

func (c *plainCell[T]) MarshalJSON() ([]byte, error) { return json.Marshal(c.bound()) }

func (c *plainCell[T]) UnmarshalJSON(text []byte) error {
	c.Valid = string(text) != "null"
	return json.Unmarshal(text, &c.V)
}

type textCell struct{ plainCell[string] }

// MarshalJSON refuses what JSON would silently alter.
func (c *textCell) MarshalJSON() ([]byte, error) {
	if !utf8.ValidString(c.V) {
		return nil, errors.New("it is not UTF-8")
	}
	return c.plainCell.MarshalJSON()
}

type timeCell struct{ plainCell[time.Time] }

// Scan reads SQLite's text as well as Postgres's instant.
func (c *timeCell) Scan(column any) error {
	var instant bun.NullTime
	err := instant.Scan(column)
	c.V = instant.UTC()
	c.Valid = column != nil
	return err
}
