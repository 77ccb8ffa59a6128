package store

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/uptrace/bun"

	"agent-gateway/domain/portfolio/ledger"
)

// textRecords are shared records as text, by key. A blank one means that there is no such record.
type textRecords map[string]string

func (r textRecords) keys() []string { return slices.Sorted(maps.Keys(r)) }

// keyOf joins the parts of a key, none of which holds a tab.
func keyOf(parts ...string) string { return strings.Join(parts, "\t") }

// recordKind is a kind of shared record whose import can be undone. Every version of a record that an import states
// is kept. An undo drops that import's version and merges the others again, in order, so it can come in any order,
// and leaves what another import or a download also said.
type recordKind struct {
	// name is stored.
	name string
	// merge returns what is held once a record is stated over a held one. Neither is blank.
	merge func(held, stated string) string
	// read may return more records than were asked for.
	read  func(ctx context.Context, tx bun.Tx, keys []string) (textRecords, error)
	write func(ctx context.Context, tx bun.Tx, records textRecords) error
}

func (k recordKind) over(held, stated string) string {
	if held == "" || stated == "" {
		return stated
	}
	return k.merge(held, stated)
}

var versionColumns = strings.Fields("kind record_key import_id afterwards record")

// keepVersions must come before every write of this kind of record. It calls stated only if there is a need.
func (k recordKind) keepVersions(ctx context.Context, tx bun.Tx, stated func() textRecords) error {
	if open := importOf(ctx); open != nil {
		return k.keepImported(ctx, tx, open.id, stated())
	}
	anyImported, err := tx.NewSelect().Table("reference_versions").Where("kind = ?", k.name).Exists(ctx)
	if err != nil || !anyImported {
		return err
	}
	return k.keepDownloaded(ctx, tx, stated())
}

func (k recordKind) keepImported(ctx context.Context, tx bun.Tx, id ledger.ImportID, stated textRecords) error {
	if len(stated) == 0 {
		return nil
	}
	tracked, err := k.versions(ctx, tx, stated.keys(), 0, false)
	if err != nil {
		return err
	}
	held, err := k.read(ctx, tx, stated.keys())
	if err != nil {
		return err
	}
	var rows [][]any
	for _, key := range stated.keys() {
		if _, isTracked := tracked[key]; !isTracked {
			rows = append(rows, []any{k.name, key, 0, false, held[key]})
		}
		rows = append(rows, []any{k.name, key, id, false, stated[key]})
	}
	return insertAll(ctx, tx, "reference_versions", versionColumns, rows, "")
}

// keepDownloaded merges all that is said between two imports into one version, so that a daily refresh adds no rows.
func (k recordKind) keepDownloaded(ctx context.Context, tx bun.Tx, stated textRecords) error {
	tracked, err := k.versions(ctx, tx, stated.keys(), 0, false)
	if err != nil {
		return err
	}
	latest, err := latestReferenceImport(ctx, tx)
	if err != nil {
		return err
	}
	earlier, err := k.versions(ctx, tx, tracked.keys(), latest, true)
	if err != nil {
		return err
	}
	var rows [][]any
	for _, key := range tracked.keys() {
		before, known := earlier[key]
		record := k.over(before, stated[key])
		if !known || record != before {
			rows = append(rows, []any{k.name, key, latest, true, record})
		}
	}
	return insertAll(ctx, tx, "reference_versions", versionColumns, rows, replacing(versionColumns[:4], versionColumns))
}

// version is a row of reference_versions.
type version struct {
	key        string
	importID   ledger.ImportID
	afterwards bool
	record     string
}

// readVersions returns them in the order in which they were stated.
func (k recordKind) readVersions(ctx context.Context, tx bun.Tx, where string, args ...any) ([]version, error) {
	return scanAll(ctx, tx, func(v *version) []any { return []any{&v.key, &v.importID, &v.afterwards, &v.record} },
		"SELECT record_key, import_id, afterwards, record FROM reference_versions WHERE kind = ? AND "+where+
			" ORDER BY record_key, import_id, afterwards", append([]any{k.name}, args...)...)
}

// versions returns one version of each of the records that have it.
func (k recordKind) versions(
	ctx context.Context, tx bun.Tx, keys []string, id ledger.ImportID, afterwards bool,
) (textRecords, error) {
	found, err := k.readVersions(ctx, tx, "record_key IN (?) AND import_id = ? AND afterwards = ?",
		among(keys), id, afterwards)
	records := textRecords{}
	for _, v := range found {
		records[v.key] = v.record
	}
	return records, err
}

func (k recordKind) undo(ctx context.Context, tx bun.Tx, id ledger.ImportID) error {
	keys, err := scanAll(ctx, tx, func(key *string) []any { return []any{key} },
		"DELETE FROM reference_versions WHERE kind = ? AND import_id = ? AND NOT afterwards RETURNING record_key",
		k.name, id)
	if err != nil || len(keys) == 0 {
		return err
	}
	remaining, err := k.readVersions(ctx, tx, "record_key IN (?)", among(keys))
	if err != nil {
		return err
	}
	restored := textRecords{}
	stillImported := map[string]bool{}
	for _, v := range remaining {
		restored[v.key] = k.over(restored[v.key], v.record)
		if v.importID != 0 && !v.afterwards {
			stillImported[v.key] = true
		}
	}
	untracked := slices.DeleteFunc(keys, func(key string) bool { return stillImported[key] })
	_, err = tx.ExecContext(ctx, "DELETE FROM reference_versions WHERE kind = ? AND record_key IN (?)",
		k.name, among(untracked))
	if err != nil {
		return err
	}
	return k.write(ctx, tx, restored)
}
