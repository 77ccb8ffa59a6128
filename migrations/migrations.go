// Package migrations embeds the schema of both databases.
package migrations

import (
	"embed"
	"fmt"
	"io/fs"
	"strings"
)

//go:embed *.sql
var files embed.FS

// FillMissingOrigins is the step that gives older imports their origins.
// A restore repeats it, since an export may be as old as they are.
//
//go:embed 0012_missing_origins.sql
var FillMissingOrigins string

// Migration is one step. A released step is never edited.
type Migration struct{ Name, SQL string }

// For returns the steps for "postgres" or "sqlite", in order.
// NAME.sql serves both; NAME.postgres.sql and NAME.sqlite.sql serve one each.
func For(dialect string) ([]Migration, error) {
	entries, err := fs.ReadDir(files, ".")
	if err != nil {
		return nil, err
	}
	var steps []Migration
	for _, entry := range entries {
		name, only, _ := strings.Cut(strings.TrimSuffix(entry.Name(), ".sql"), ".")
		if only != "" && only != dialect {
			continue
		}
		text, err := files.ReadFile(entry.Name())
		if err != nil {
			return nil, fmt.Errorf("reading migration %s: %w", name, err)
		}
		steps = append(steps, Migration{name, string(text)})
	}
	return steps, nil
}
