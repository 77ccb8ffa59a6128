package taxes

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"agent-gateway/application/note"
	"agent-gateway/application/registry"
	"agent-gateway/application/reports"
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax"
	"agent-gateway/domain/tax/law"
)

// splitYear is FY 2024-25, the one return that tells sales before 23 July 2024 from later ones.
const splitYear calendar.FinancialYear = 2024

// Schedule112A is the schedule_112a report.
type Schedule112A struct {
	Heading
	Balance        *money.Amount `json:"balance" jsonschema:"Of all rows, before set-off and exemption"`
	Unresolved     []Unresolved  `json:"unresolved"`
	Notes          note.List     `json:"notes"`
	registry.Paged `table:"-"`
	Rows           []Row112A `json:"schedule" table:"main"`
}

// Row112A is the portal's row, in whole rupees. Labels give its column numbers.
type Row112A struct {
	Acquired      string         `json:"acquired" label:"1a" jsonschema:"BE: by 31 January 2018; AE: later, all in one row"`
	Transferred   string         `json:"transferred,omitempty" label:"1b" jsonschema:"FY 2024-25 only. BE: before 23 July 2024"`
	ISIN          string         `json:"isin"`
	Name          string         `json:"name"`
	Quantity      *money.Decimal `json:"quantity"`
	SalePrice     *money.Decimal `json:"sale_price"`
	SaleValue     money.Decimal  `json:"sale_value"`
	Cost          money.Decimal  `json:"cost"`
	ActualCost    money.Decimal  `json:"actual_cost"`
	Grandfathered *money.Decimal `json:"grandfathered" table:"wide"`
	FMVPerUnit    *money.Decimal `json:"fmv_per_unit" label:"FMV per unit"`
	FMV           *money.Decimal `json:"fmv" label:"FMV"`
	Expenses      money.Decimal  `json:"expenses"`
	Deductions    money.Decimal  `json:"deductions" table:"wide"`
	Balance       money.Decimal  `json:"balance"`
}

func (f *file) schedule112A(ctx context.Context, query reports.Query) (report Schedule112A, err error) {
	// The schedule lists gains, so a gap in the tax on them does not hold it back.
	gaps := slices.DeleteFunc(slices.Clone(f.year.Gaps), func(g *gap.Gap) bool { return !g.Code.Touches(gap.Gains) })
	gaps = append(gaps, f.ValuesToDisclose(f.year)...)
	notes := f.commonNotes()
	if f.rules.NewAct {
		notes.Add(assumedLaw, "No form for FY %s was at hand, so this follows that of FY 2025-26.", f.year.Year)
	}
	report = Schedule112A{
		Heading:    f.heading(query),
		Unresolved: f.unresolved(side(ctx, query, gaps)),
		Notes:      notes,
		Rows:       []Row112A{},
	}
	report.Status = Partial
	if len(gaps) > 0 {
		return report, nil
	}
	rows := f.rows112A()
	var balance money.Decimal
	for _, row := range rows {
		balance = balance.Add(row.Balance)
	}
	report.Status = Complete
	report.Balance = money.Known(balance)
	report.Rows, report.Paged, err = registry.Paginate(ctx, query.Page, rows, func(row *Row112A) Row112A {
		return *row
	})
	return report, err
}

func (f *file) rows112A() (rows []Row112A) {
	later := map[string]Row112A{}
	for i := range f.year.Gains {
		g := &f.year.Gains[i]
		if g.Section != law.LongEquity {
			continue
		}
		transferred := ""
		if f.year.Year == splitYear {
			transferred = map[bool]string{true: "AE", false: "BE"}[g.Rate.Equal(f.rules.LongEquityRate)]
		}
		if g.Lot.AcquiredOn <= law.ValuationDay {
			rows = append(rows, f.grandfatheredRow(g, transferred).totalled())
			continue
		}
		row := later[transferred]
		later[transferred] = Row112A{
			Acquired:    "AE",
			Transferred: transferred,
			ISIN:        "INNOTREQUIRD",
			Name:        "CONSOLIDATED",
			SaleValue:   row.SaleValue.Add(g.Sale.Gross),
			ActualCost:  row.ActualCost.Add(g.Cost),
			Expenses:    row.Expenses.Add(g.Sale.Charges),
		}
	}
	for _, transferred := range []string{"", "BE", "AE"} {
		if row, sold := later[transferred]; sold {
			rows = append(rows, row.totalled())
		}
	}
	return rows
}

func (f *file) grandfatheredRow(g *tax.Gain, transferred string) Row112A {
	sale := g.Sale.Event
	quantity := g.Lot.Quantity
	fmv, _ := g.Value2018()
	if g.Lot.Reorganised() && f.Profiles[f.year.Year].Readings.Has(tax.FMVEndsAtMerger) {
		fmv = money.Zero
	}
	perUnit := func(total money.Decimal) *money.Decimal {
		return new(money.Scale(total, money.Int(1), quantity).RoundHAZ(4))
	}
	// The portal takes only letters, digits and spaces in a name.
	name := strings.FieldsFunc(sale.Security.Name(), func(r rune) bool {
		return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
	return Row112A{
		Acquired:    "BE",
		Transferred: transferred,
		ISIN:        string(cmp.Or(sale.ISIN, sale.Security.ISIN, "INNOTAVAILAB")),
		Name:        strings.Join(name, " "),
		Quantity:    &quantity,
		SalePrice:   perUnit(g.Sale.Gross),
		SaleValue:   g.Sale.Gross,
		ActualCost:  g.Lot.Cost,
		FMVPerUnit:  perUnit(fmv),
		FMV:         new(fmv.RoundHAZ(0)),
		Expenses:    g.Sale.Charges,
	}
}

// totalled rounds the inputs and works out the rest from them, as the portal checks it.
func (r Row112A) totalled() Row112A {
	r.SaleValue = r.SaleValue.RoundHAZ(0)
	r.ActualCost = r.ActualCost.RoundHAZ(0)
	r.Expenses = r.Expenses.RoundHAZ(0)
	r.Cost = r.ActualCost
	if r.FMV != nil {
		r.Grandfathered = new(money.Min(r.SaleValue, *r.FMV))
		r.Cost = money.Max(r.Cost, *r.Grandfathered)
	}
	r.Deductions = r.Cost.Add(r.Expenses)
	r.Balance = r.SaleValue.Sub(r.Deductions)
	return r
}

// portalHeader is the template's, which the portal matches to the letter.
var portalHeader = []string{
	"Share/Unit acquired(1a)",
	"Share/Unit Transferred(1b)",
	"ISIN Code(2)",
	"Name of the Share/Unit(3)",
	"No. of Shares/Units(4)",
	"Sale-price per Share/Unit(5)",
	"Full Value of Consideration(Total Sale Value)(6) = 4 * 5",
	"Cost of acquisition without indexation(7)",
	"Cost of acquisition(8)",
	"If the long term capital asset was acquired before 01.02.2018(9)",
	"Fair Market Value per share/unit as on 31st January 2018(10)",
	"Total Fair Market Value of capital asset as per section 55(2)(ac)(11) = 4 * 10",
	"Expenditure wholly and exclusively in connection with transfer(12)",
	"Total deductions(13) = 7 + 12",
	"Balance(14) = 6 - 13",
}

// PortalCSV returns the records to upload, header first. template is the header of a file from the portal, or nil.
// Nothing is written for a year that is unresolved, since the portal would take it as whole.
func (s Schedule112A) PortalCSV(template []string) ([][]string, error) {
	if s.Status == Partial {
		return nil, fault.New(fault.Invalid, "the schedule is PARTIAL, so it cannot be filed; "+
			"run this without --format to see the %d unresolved items", len(s.Unresolved))
	}
	text := func(d *money.Decimal) string {
		if d == nil {
			return ""
		}
		return d.String()
	}
	records := [][]string{slices.Clone(portalHeader)}
	for _, r := range s.Rows {
		records = append(records, []string{
			r.Acquired, r.Transferred, r.ISIN, r.Name, text(r.Quantity), text(r.SalePrice), text(&r.SaleValue),
			text(&r.Cost), text(&r.ActualCost),
			text(r.Grandfathered), text(r.FMVPerUnit), text(r.FMV), text(&r.Expenses), text(&r.Deductions),
			text(&r.Balance),
		})
	}
	for i, record := range records {
		if s.FinancialYear != splitYear {
			record = slices.Delete(record, 1, 2)
		}
		if template != nil &&
			(len(template) < len(record) ||
				strings.Contains(strings.Join(template, ""), "(1b)") != (s.FinancialYear == splitYear)) {
			return nil, fault.New(fault.Invalid, "the template's columns are not those of FY %s", s.FinancialYear)
		}
		records[i] = append(record, make([]string, max(0, len(template)-len(record)))...)
	}
	if template != nil {
		records[0] = template
	}
	return records, nil
}
