package store

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/uptrace/bun"
)

// signInTables have a user_id, but say who may read the data rather than what it is. An export leaves them behind.
var signInTables = []string{"subjects", "pairing_windows", "dashboard_keys", "tool_usage"}

// tableShape is what the database says of a table.
type tableShape struct {
	name    string
	columns []columnShape
	// parents are the tables that its foreign keys name.
	parents []string
}

type columnShape struct {
	Owner, Name, Type string
	Keyed             bool
}

const (
	sqliteColumns = `SELECT t.name AS owner, c.name, c.type, c.pk > 0 AS keyed
		FROM sqlite_schema t, pragma_table_info(t.name) c WHERE t.type = 'table' ORDER BY t.name, c.cid`
	sqliteParents = `SELECT t.name AS child, k."table" AS parent
		FROM sqlite_schema t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table'`

	postgresColumns = `SELECT t.relname AS owner, c.attname AS name, format_type(c.atttypid, NULL) AS type,
			EXISTS (SELECT FROM pg_constraint k
				WHERE k.conrelid = t.oid AND k.contype = 'p' AND c.attnum = ANY (k.conkey)) AS keyed
		FROM pg_class t JOIN pg_attribute c ON c.attrelid = t.oid JOIN pg_namespace n ON n.oid = t.relnamespace
		WHERE t.relkind = 'r' AND n.nspname = current_schema() AND c.attnum > 0 AND NOT c.attisdropped
		ORDER BY t.relname, c.attnum`
	postgresParents = `SELECT c.relname AS child, p.relname AS parent
		FROM pg_constraint k JOIN pg_class c ON c.oid = k.conrelid JOIN pg_class p ON p.oid = k.confrelid
			JOIN pg_namespace n ON n.oid = c.relnamespace
		WHERE k.contype = 'f' AND n.nspname = current_schema()`
)

func (s *Store) shapes(ctx context.Context, db bun.IDB) (map[string]tableShape, error) {
	columnsSQL := sqliteColumns
	parentsSQL := sqliteParents
	if s.isPostgres() {
		columnsSQL = postgresColumns
		parentsSQL = postgresParents
	}
	var columns []columnShape
	var links []struct{ Child, Parent string }
	err := db.NewRaw(columnsSQL).Scan(ctx, &columns)
	if err == nil {
		err = db.NewRaw(parentsSQL).Scan(ctx, &links)
	}
	if err != nil {
		return nil, fmt.Errorf("reading the schema: %w", err)
	}
	shapes := map[string]tableShape{}
	for _, column := range columns {
		column.Type = strings.ToLower(column.Type)
		shapes[column.Owner] = tableShape{name: column.Owner, columns: append(shapes[column.Owner].columns, column)}
	}
	for _, link := range links {
		shape := shapes[link.Child]
		shape.parents = append(shape.parents, link.Parent)
		shapes[link.Child] = shape
	}
	return shapes, nil
}

func (t tableShape) column(name string) (columnShape, bool) {
	if at := slices.IndexFunc(t.columns, func(c columnShape) bool { return c.Name == name }); at >= 0 {
		return t.columns[at], true
	}
	return columnShape{}, false
}

func (t tableShape) isOwn() bool {
	_, owned := t.column("user_id")
	return owned && !slices.Contains(signInTables, t.name)
}

// ownTables asks the database which tables hold users' data, so that a new one is exported without new code.
// Each comes after those that it refers to.
func (s *Store) ownTables(ctx context.Context, db bun.IDB) (ordered []tableShape, err error) {
	shapes, err := s.shapes(ctx, db)
	var place func(name string)
	place = func(name string) {
		if shape := shapes[name]; shape.isOwn() {
			delete(shapes, name)
			for _, parent := range slices.Sorted(slices.Values(shape.parents)) {
				place(parent)
			}
			ordered = append(ordered, shape)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(shapes)) {
		place(name)
	}
	return ordered, err
}
