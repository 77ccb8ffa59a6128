package taxes

import (
	"context"
	"reflect"
	"strings"

	"agent-gateway/application/portfolio"
	"agent-gateway/application/registry"
	"agent-gateway/application/reports"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax"
)

// Unresolved is one gap and the step that closes it.
type Unresolved struct {
	Reason   string           `json:"reason"`
	Symbol   string           `json:"symbol"`
	ISIN     *instrument.ISIN `json:"isin" table:"wide"`
	Account  string           `json:"account"`
	Date     *calendar.Date   `json:"date" jsonschema:"Of the first row affected"`
	Quantity money.Decimal    `json:"quantity"`
	Fix      string           `json:"fix" table:"below"`
}

// FixRow is a row of the ledger CSV. What the user must supply is in <angle brackets>,
// and import skips a row that still has any.
type FixRow struct {
	Date           string `json:"date"`
	Type           string `json:"type"`
	Taxpayer       string `json:"taxpayer,omitempty" table:"wide"`
	Account        string `json:"account,omitempty"`
	Symbol         string `json:"symbol,omitempty"`
	ISIN           string `json:"isin,omitempty" table:"wide"`
	Quantity       string `json:"quantity,omitempty"`
	Price          string `json:"price,omitempty"`
	Amount         string `json:"amount,omitempty"`
	Ratio          string `json:"ratio,omitempty"`
	ToSymbol       string `json:"to_symbol,omitempty"`
	CostShare      string `json:"cost_share,omitempty"`
	AssetClass     string `json:"asset_class,omitempty"`
	Listed         string `json:"listed,omitempty"`
	FMV2018        string `json:"fmv_2018,omitempty"`
	AppliesTo      string `json:"applies_to,omitempty"`
	STTPaid        string `json:"stt_paid,omitempty"`
	Acquisition    string `json:"acquisition,omitempty"`
	FXRate         string `json:"fx_rate,omitempty"`
	ActionsChecked string `json:"actions_checked,omitempty"`
	ID             string `json:"id,omitempty" table:"wide"`
	Note           string `json:"note,omitempty" table:"below"`
}

// fix is a sentence, and the rows that carry it out.
type fix struct {
	text string
	rows []FixRow
}

func (f *file) explain(gaps []*tax.Gap) []Unresolved {
	return rowsOf(gaps, func(at **tax.Gap) Unresolved {
		gap := *at
		item := Unresolved{
			Reason:   gap.Reason.String(),
			Account:  f.Ledger.Account(gap.Account).Name,
			Quantity: gap.Quantity,
			Fix:      f.fix(gap).String(),
		}
		if gap.Security != nil {
			item.Symbol = gap.Security.Name()
			item.ISIN = registry.OrNull(gap.Security.ISIN)
		}
		if len(gap.Events) > 0 {
			item.Date = new(gap.Events[0].Date)
		}
		return item
	})
}

// String ends with the first rows as a CSV file, with only the columns that they use.
func (x fix) String() string {
	const most = 3
	if len(x.rows) == 0 {
		return x.text
	}
	records := make([][]string, 1+min(len(x.rows), most))
	for field, value := range reflect.ValueOf(x.rows[0]).Fields() {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); !value.IsZero() {
			records[0] = append(records[0], name)
			for i := range records[1:] {
				records[i+1] = append(records[i+1], reflect.ValueOf(x.rows[i]).FieldByIndex(field.Index).String())
			}
		}
	}
	text := x.text + " Fill in and import:\n" + portfolio.LedgerCSV(records)
	if len(x.rows) > most {
		text += "\n# The gaps report has the other rows."
	}
	return text
}

// Gaps is the gaps report: as CSV, a ledger file to fill in and import.
type Gaps struct {
	Heading
	Notes          []string `json:"notes"`
	registry.Paged `table:"-"`
	Rows           []FixRow `json:"fixes" table:"main"`
}

func (f *file) gaps(ctx context.Context, query reports.Query) (report Gaps, err error) {
	n := f.commonNotes()
	var rows []FixRow
	seen := map[FixRow]bool{}
	for _, gap := range f.year.Gaps {
		x := f.fix(gap)
		if len(x.rows) == 0 && !seen[FixRow{Note: x.text}] {
			seen[FixRow{Note: x.text}] = true
			n.add(true, "%s: %s", gap.Reason, x.text)
		}
		for _, row := range x.rows {
			if gap.Reason == tax.CorporateActionsUnchecked {
				// One declaration serves for all.
				row = FixRow{Date: f.day().String(), Type: string(ledger.Declare), ActionsChecked: row.ActionsChecked}
				x.text = uncheckedForAll
			}
			if !seen[row] {
				seen[row] = true
				row.Note = gap.Reason.String() + ": " + x.text
				rows = append(rows, row)
			}
		}
	}
	n.add(len(rows) > 0,
		"Replace what is in <angle brackets> and import the file. Rows not yet filled in are skipped, "+
			"and the import can be undone.")
	report = Gaps{Heading: f.heading(query), Notes: n}
	report.Rows, report.Paged, err = registry.Paginate(ctx, query.Page, rows, func(row *FixRow) FixRow { return *row })
	return report, err
}
