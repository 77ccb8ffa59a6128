package portfolio

import (
	"encoding/csv"
	"fmt"
	"slices"
	"strings"
)

// EmptyLedgerNote tells a new user what to do first.
const EmptyLedgerNote = "The ledger is empty. Bring in a tradebook with: agent-gateway import FILE"

// Some names the first few distinct items, and counts the rest.
func Some(names []string) string {
	const most = 8
	names = slices.Compact(slices.Sorted(slices.Values(names)))
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}

// Noting adds a note about some names, if there are any. format has one %s.
func Noting(notes, names []string, format string) []string {
	if len(names) == 0 {
		return notes
	}
	return append(notes, fmt.Sprintf(format, Some(names)))
}

// LedgerCSV writes rows for the user to save. A cell that a spreadsheet would run as a formula
// starts with a space, which importing drops.
func LedgerCSV(rows [][]string) string {
	for _, row := range rows {
		for i, cell := range row {
			if cell != "" && strings.ContainsRune("=+-@", rune(cell[0])) {
				row[i] = " " + cell
			}
		}
	}
	var text strings.Builder
	_ = csv.NewWriter(&text).WriteAll(rows) // A Builder cannot fail.
	return strings.TrimSuffix(text.String(), "\n")
}
