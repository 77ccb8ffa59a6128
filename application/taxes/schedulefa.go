package taxes

import (
	"context"
	"slices"

	"agent-gateway/application/note"
	"agent-gateway/application/registry"
	"agent-gateway/application/reports"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax"
)

// ScheduleFA is the schedule_fa report: table A3, for the calendar year that ends within the financial year.
type ScheduleFA struct {
	Heading
	CalendarYear   string    `json:"calendar_year"`
	Notes          note.List `json:"notes"`
	registry.Paged `table:"-"`
	Assets         []ForeignAsset `json:"foreign_assets" table:"main"`
}

// ForeignAsset is one day's acquisition of one share, in rupees.
type ForeignAsset struct {
	Symbol          string           `json:"symbol"`
	ISIN            *instrument.ISIN `json:"isin" table:"wide"`
	Country         *string          `json:"country" jsonschema:"From the ISIN"`
	Account         string           `json:"account"`
	AcquiredOn      calendar.Date    `json:"acquired_on"`
	ClosingQuantity money.Decimal    `json:"closing_quantity"`
	InitialValue    *money.Amount    `json:"initial_value"`
	PeakValue       *money.Amount    `json:"peak_value" jsonschema:"Null without daily prices"`
	PeakAtLeast     *money.Amount    `json:"peak_at_least,omitempty"`
	ClosingValue    *money.Amount    `json:"closing_value"`
	Income          *money.Amount    `json:"income" jsonschema:"Gross dividends"`
	Proceeds        *money.Amount    `json:"proceeds" jsonschema:"Gross, of sales"`
}

func (f *file) scheduleFA(ctx context.Context, query reports.Query) (report ScheduleFA, err error) {
	year := f.year.Year
	report = ScheduleFA{Heading: f.heading(query), CalendarYear: year.String()[:4]}
	report.Status = Complete
	assets := f.ForeignAssets(int(year), f.today)
	notes := f.commonNotes()
	for _, asset := range assets {
		if asset.InitialValue == nil || asset.ClosingValue == nil || asset.Income == nil || asset.Proceeds == nil ||
			!asset.PeakIsKnown() {
			report.Status = Partial
		}
	}
	if report.Status == Partial {
		notes.Add(note.UnknownFigures, "A null lacks prices or SBI's rates for its days. Run agent-gateway refresh.")
	}
	if names := f.foreignHoldingsWithGaps(assets); len(names) > 0 {
		report.Status = Partial
		notes.AddAbout(names, note.UnknownFigures,
			"A purchase or the terms of a corporate action are missing, so rows may be missing or wrong for: %s.")
	}
	if f.today.Time().Year() <= int(year) {
		notes.Add(note.Basis, "The calendar year is not over, so closing values are today's.")
	}
	if len(assets) > 0 {
		notes.Add(note.Basis, "Values are at SBI's TT buying rate on their own day. "+
			"The return also asks for each company's address, and for the brokerage account in table A2.")
	}
	report.Notes = notes
	report.Assets, report.Paged, err = registry.Paginate(ctx, query.Page, assets,
		func(asset **tax.ForeignAsset) ForeignAsset { return f.foreignRow(*asset) })
	return report, err
}

// foreignHoldingsWithGaps names those whose rows a gap can alter. Units missing later may have been held this year,
// and an action unresolved earlier alters what is still held.
func (f *file) foreignHoldingsWithGaps(assets []*tax.ForeignAsset) (names []string) {
	for _, g := range f.Snapshot.Gaps {
		stillHeld := g.IsAboutAction() && slices.ContainsFunc(assets, func(asset *tax.ForeignAsset) bool {
			return asset.Account == g.Account && (asset.Security == g.Security || asset.Security == g.Event.Target)
		})
		thisYearOrLater := g.Date.Time().Year() >= int(f.year.Year)
		if f.HoldsAbroad(g.Account, g.Security) && (stillHeld || thisYearOrLater) {
			names = append(names, g.Security.Name())
		}
	}
	return names
}

func (f *file) foreignRow(a *tax.ForeignAsset) ForeignAsset {
	known := func(value *money.Decimal) *money.Amount {
		if value == nil {
			return nil
		}
		return money.Known(*value)
	}
	row := ForeignAsset{
		Symbol:          a.Security.Name(),
		ISIN:            registry.OrNull(a.Security.ISIN),
		Account:         f.Portfolio.Account(a.Account).Name,
		AcquiredOn:      a.AcquiredOn,
		ClosingQuantity: a.Closing,
		InitialValue:    known(a.InitialValue),
		ClosingValue:    known(a.ClosingValue),
		Income:          known(a.Income),
		Proceeds:        known(a.Proceeds),
	}
	if a.Security.ISIN != "" {
		row.Country = new(string(a.Security.ISIN[:2]))
	}
	switch {
	case a.HeldDays == 0:
		// Bought and sold within a day, it was never worth more than either price.
		if a.InitialValue != nil && a.Proceeds != nil {
			row.PeakValue = money.Known(money.Max(*a.InitialValue, *a.Proceeds))
		}
	case a.PeakIsKnown():
		row.PeakValue = money.Known(a.Peak)
	case a.Peak.IsPos():
		row.PeakAtLeast = money.Known(a.Peak)
	}
	return row
}
