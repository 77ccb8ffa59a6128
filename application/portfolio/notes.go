package portfolio

import (
	"encoding/csv"
	"fmt"
	"strings"

	"agent-gateway/application/note"
	"agent-gateway/domain/shared/spreadsheet"
)

// EmptyLedgerNote tells a new user what to do first.
const EmptyLedgerNote = "The ledger is empty. Bring in a tradebook with: agent-gateway import FILE"

// Noting adds a note about some names, if there are any. format has one %s.
func Noting(notes, names []string, format string) []string {
	if len(names) == 0 {
		return notes
	}
	return append(notes, fmt.Sprintf(format, note.Some(names)))
}

// LedgerCSV writes rows for the user to save. A cell that a spreadsheet would run as a formula
// starts with an apostrophe, which importing drops.
func LedgerCSV(rows [][]string) string {
	for _, row := range rows {
		for i, cell := range row {
			row[i] = spreadsheet.Escape(cell)
		}
	}
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(rows) // A Builder cannot fail.
	return strings.TrimSuffix(text.String(), "\n")
}
