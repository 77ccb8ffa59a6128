package reference

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
	"agent-gateway/ports"
)

// renameRow matches cells that are joined by tabs: a company, two symbols, and a date or Excel's count of days.
var renameRow = regexp.MustCompile(`^[^\t]*\pL[^\t]*` +
	`(\t[A-Z0-9&_-]*[A-Z][A-Z0-9&_-]*){2}` +
	`\t(\d{1,4}[-/. ](\d{1,2}|[A-Z]{3,9})[-/. ]\d{2,4}( 0?0:00(:00)?)?|[34]\d{4})\t*$`)

// findRenames returns the place of the first row, if most of the top rows are shaped like symbol changes.
func findRenames(sheet *table.Sheet) (first int, found bool) {
	var fitting, others int
	for place, cells := range sheet.Top() {
		cells = slices.Clone(cells)
		for i := range cells {
			cells[i] = strings.ToUpper(strings.TrimSpace(cells[i]))
		}
		line := strings.Join(cells, "\t")
		if renameRow.MatchString(line) && len(cells) >= 4 {
			fitting++
			if fitting == 1 {
				first = place
			}
		} else if strings.TrimSpace(line) != "" {
			others++
		}
	}
	// A short file of that shape could be anything, so it must also have NSE's name.
	isLong := fitting >= 50
	hasName := strings.Contains(market.NameKey(sheet.File), "SYMBOLCHANGE")
	return first, fitting > others && (isLong || hasName)
}

// readRenames reads NSE's symbolchange.csv. It has no header, so it is known by the shape of its rows.
func readRenames(ctx context.Context, sheet *table.Sheet, r *reading) error {
	first, found := findRenames(sheet)
	if !found {
		return ports.ErrUnrecognised
	}
	r.format = "nse-symbol-changes"
	r.kind = renamesFile
	t := sheet.Under(first-1, []string{"company", "old", "new", "date"})
	return t.Rows(ctx, func(row *table.Row) {
		if row.IsRemark() && row.Blank("date") {
			return
		}
		r.rows++
		row.Require("old", "new")
		r.Renames = append(r.Renames, market.Rename{
			Old:  row.Code("old"),
			New:  row.Code("new"),
			Date: requiredDate(row, "date"),
		})
	})
}

// readAdmissions takes from NSE's list of equities the one column that canonical instruments do not keep.
func readAdmissions(ctx context.Context, sheet *table.Sheet, r *reading) error {
	t := sheet.Find("symbol", "name_of_company", "isin_number", "date_of_listing")
	if t == nil {
		return ports.ErrUnrecognised
	}
	r.Admitted = map[string]calendar.Date{}
	return t.Rows(ctx, func(row *table.Row) {
		r.rows++
		if !row.Blank("date_of_listing") {
			r.Admitted[row.Code("symbol")] = row.Date("date_of_listing")
		}
	})
}
