package taxes

import (
	"context"

	"agent-gateway/application/fixes"
	"agent-gateway/application/note"
	"agent-gateway/application/registry"
	"agent-gateway/application/reports"
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
)

// Unresolved is one gap and what closes it, in words and as data.
type Unresolved struct {
	Reason        string           `json:"reason"`
	Symbol        string           `json:"symbol"`
	ISIN          *instrument.ISIN `json:"isin" table:"wide"`
	Account       string           `json:"account"`
	Date          *calendar.Date   `json:"date" jsonschema:"Of the first row affected"`
	Quantity      money.Decimal    `json:"quantity"`
	Fix           string           `json:"fix" table:"below"`
	fixes.Details `table:"-"`
}

func (a *assessment) unresolved(gaps []*gap.Gap) []Unresolved {
	items := make([]Unresolved, len(gaps))
	for i, g := range gaps {
		fix := fixes.For(a.Portfolio.Ledger, g, a.taxpayer)
		item := Unresolved{
			Reason:   g.Code.Reason().String(),
			Account:  a.Portfolio.Account(g.Account).Name,
			Quantity: g.Total,
			Fix:      fix.String(),
			Details:  fix.Details,
		}
		if g.Security != nil {
			item.Symbol = g.Security.Name()
			item.ISIN = registry.OrNull(g.Security.ISIN)
			item.Date = new(g.Event.Date)
		}
		items[i] = item
	}
	return items
}

// Gaps is the gaps report: as CSV, a ledger file to fill in and import.
type Gaps struct {
	Heading
	Notes          note.List `json:"notes"`
	registry.Paged `table:"-"`
	Rows           []FixRow `json:"fixes" table:"main"`
	// WithoutRows are the gaps that no ledger row closes. Each is also a note.
	WithoutRows []fixes.Details `json:"-"`
}

// FixRow is a ledger row that closes a gap.
type FixRow struct {
	fixes.Row
	Note          string `json:"note,omitempty" table:"below"`
	fixes.Details `table:"-"`
}

func (a *assessment) gaps(ctx context.Context, query reports.Query) (report Gaps, err error) {
	report = Gaps{Heading: a.heading(query), Notes: a.commonNotes()}
	var rows []FixRow
	// Gaps in several accounts can come to the same row, or the same advice.
	seenRows := map[fixes.Row]bool{}
	seenAdvice := map[string]bool{}
	for _, g := range a.year.Gaps {
		fix := a.fixInReport(g)
		advice := fix.Advice.String()
		if len(fix.Rows) == 0 && !seenAdvice[advice] {
			seenAdvice[advice] = true
			report.Notes.Add(gapWithoutRows, "%s: %s", g.Code.Reason(), advice)
			report.WithoutRows = append(report.WithoutRows, fix.Details)
		}
		for _, row := range fix.Rows {
			if seenRows[row.Row] {
				continue
			}
			seenRows[row.Row] = true
			details := fix.Details
			details.Fields = row.Asks
			rows = append(rows, FixRow{Row: row.Row, Note: g.Code.Reason().String() + ": " + advice, Details: details})
		}
	}
	if len(rows) > 0 {
		report.Notes.Add(howToFillIn, "Replace what is in <angle brackets> and import the file. "+
			"Rows not yet filled in are skipped, and the import can be undone.")
	}
	report.Rows, report.Paged, err = registry.Paginate(ctx, query.Page, rows, func(row *FixRow) FixRow { return *row })
	return report, err
}

// fixInReport asks once, for every holding together, whether the ledger has all corporate actions.
func (a *assessment) fixInReport(g *gap.Gap) fixes.Fix {
	fix := fixes.For(a.Portfolio.Ledger, g, a.taxpayer)
	if g.Code == gap.DaysUnchecked {
		forAll := gap.Row{Date: a.day(), Type: ledger.Declare, Asks: fix.Fields}
		fix.Rows = fixes.RowsOf(a.Portfolio.Ledger, []gap.Row{forAll})
		fix.Advice = fixes.ForEveryHolding()
	}
	return fix
}
