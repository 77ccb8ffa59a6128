package taxes

import (
	"context"

	"agent-gateway/application/note"
	"agent-gateway/application/registry"
	"agent-gateway/application/reports"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax"
)

// Harvest is the harvest report. Its figures are those that recording the sales would give.
type Harvest struct {
	Heading
	SellOn             calendar.Date `json:"sell_on"`
	EstTax             *money.Amount `json:"est_tax" label:"Estimated tax now"`
	EstTaxAfter        *money.Amount `json:"est_tax_after" label:"Estimated tax after"`
	TaxSaved           *money.Amount `json:"tax_saved" label:"Tax saved this year"`
	ExemptionLeft      *money.Amount `json:"exemption_left" label:"Exemption left now"`
	ExemptionLeftAfter *money.Amount `json:"exemption_left_after"`
	FutureTaxSaved     *money.Amount `json:"future_tax_saved" jsonschema:"On gains that the exemption now covers, at today's rate"`
	Unresolved         []Unresolved  `json:"unresolved"`
	Notes              note.List     `json:"notes"`
	registry.Paged     `table:"-"`
	Sales              []HarvestSale `json:"sales" table:"main"`
}

// HarvestSale is one sale to make.
type HarvestSale struct {
	Purpose   tax.Purpose      `json:"purpose" jsonschema:"OFFSET_GAINS or USE_EXEMPTION"`
	Symbol    string           `json:"symbol"`
	ISIN      *instrument.ISIN `json:"isin" table:"wide"`
	Account   string           `json:"account"`
	Quantity  money.Decimal    `json:"quantity"`
	Price     money.Decimal    `json:"price"`
	PriceAsOf calendar.Date    `json:"price_as_of"`
	Proceeds  money.Amount     `json:"proceeds"`
	STCG      money.Amount     `json:"stcg" label:"Short-term"`
	LTCG      money.Amount     `json:"ltcg" label:"Long-term"`
}

func (f *file) harvest(ctx context.Context, query reports.Query) (report Harvest, err error) {
	day := f.day()
	notes := f.commonNotes()
	report = Harvest{
		Heading:    f.heading(query),
		SellOn:     day,
		Unresolved: f.unresolved(side(ctx, query, f.year.Gaps)),
		Sales:      []HarvestSale{},
	}
	before := f.year.Computation
	if before == nil {
		notes.Add(note.UnknownFigures,
			"There is no plan until the year's tax is known. Fix the unresolved items first.")
		report.Notes = notes
		return report, nil
	}
	plan := f.Harvest(f.year, day)
	report.EstTax = money.Known(before.Tax)
	report.ExemptionLeft = money.Known(before.ExemptionLimit.Sub(before.Exempt))
	if after := plan.After.Computation; after != nil {
		report.EstTaxAfter = money.Known(after.Tax)
		report.TaxSaved = money.Known(before.Tax.Sub(after.Tax))
		report.ExemptionLeftAfter = money.Known(after.ExemptionLimit.Sub(after.Exempt))
		report.FutureTaxSaved = money.Known(money.Percent(money.Max(money.Zero, after.Exempt.Sub(before.Exempt)),
			f.rules.LongEquityRate))
	}
	if f.today > f.year.Year.End() {
		notes.Add(note.Basis, "The year is over. This is what could have been done on its last day.")
	}
	if len(plan.Sales) == 0 {
		notes.Add(nothingToSell, "No sale would lower this year's tax or use more of its exemption.")
	} else {
		notes.Add(note.Basis, "Figures are at the prices shown, before charges. "+
			"Buying back on the same day in the same account nets off as intraday and undoes the sale.")
	}
	notes.AddAbout(plan.LeftOut, note.NotIncluded, "Left out, for want of a price or evidence, "+
		"or being locked in or traded that day: %s. Running agent-gateway refresh may bring some in.")
	report.Notes = notes
	gains := map[*ledger.Event][]*tax.Gain{}
	for _, g := range plan.Gains {
		gains[g.Sale.Event] = append(gains[g.Sale.Event], g)
	}
	report.Sales, report.Paged, err = registry.Paginate(ctx, query.Page, plan.Sales, func(
		planned *tax.HarvestSale,
	) HarvestSale {
		sale := planned.Sale
		sums := sum(gains[planned.Sale])
		return HarvestSale{
			planned.Purpose,
			sale.Security.Name(),
			registry.OrNull(sale.Security.ISIN),
			f.Portfolio.Account(sale.Account).Name,
			sale.Quantity,
			planned.Quote.Price,
			planned.Quote.Date,
			money.Rounded(sums.proceeds),
			money.Rounded(sums.gain[tax.Short]),
			money.Rounded(sums.gain[tax.Long]),
		}
	})
	return report, err
}

type sums struct {
	proceeds money.Decimal
	gain     map[tax.Term]money.Decimal
	inRupees bool
}

func sum(gains []*tax.Gain) sums {
	s := sums{gain: map[tax.Term]money.Decimal{}, inRupees: true}
	for _, g := range gains {
		s.proceeds = s.proceeds.Add(g.Proceeds)
		s.gain[g.Term] = s.gain[g.Term].Add(g.Amount())
		s.inRupees = s.inRupees && g.InRupees()
	}
	return s
}
