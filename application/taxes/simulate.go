package taxes

import (
	"cmp"
	"context"
	"slices"

	"agent-gateway/application/fixes"
	"agent-gateway/application/note"
	"agent-gateway/application/portfolio/ledgers"
	"agent-gateway/application/registry"
	"agent-gateway/application/reports"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax"
	"agent-gateway/domain/tax/whatif"
)

// SaleQuery is the input of portfolio_simulate_sale.
type SaleQuery struct {
	Instrument string         `json:"instrument" jsonschema:"Symbol, ISIN or name"`
	Quantity   *money.Decimal `json:"quantity,omitempty" jsonschema:"Default all"`
	Amount     *money.Decimal `json:"amount,omitempty" jsonschema:"Value to sell in the holding's currency, instead of quantity"`
	Price      *money.Decimal `json:"price,omitempty" jsonschema:"In the holding's currency; default the latest"`
	Date       calendar.Date  `json:"date,omitzero" jsonschema:"Default today"`
	Account    string         `json:"account,omitempty" jsonschema:"Needed if several hold it"`
	Taxpayer   string         `json:"taxpayer,omitempty"`
	registry.Page
}

// Simulation is its result.
type Simulation struct {
	Heading
	Symbol         string             `json:"symbol"`
	Account        string             `json:"account"`
	Date           calendar.Date      `json:"date"`
	Quantity       money.Decimal      `json:"quantity"`
	Price          money.Decimal      `json:"price"`
	PriceCurrency  string             `json:"price_currency" jsonschema:"Every amount but the price is in rupees"`
	PriceAsOf      *calendar.Date     `json:"price_as_of" jsonschema:"Null if the price was given"`
	Proceeds       *money.Amount      `json:"proceeds"`
	STCG           *money.Amount      `json:"stcg" label:"Short-term gain"`
	LTCG           *money.Amount      `json:"ltcg" label:"Long-term gain"`
	Speculative    *money.Amount      `json:"speculative" label:"Intraday result"`
	ExtraTax       *money.Amount      `json:"extra_tax" jsonschema:"The change in the year's est_tax; negative is a saving"`
	NetProceeds    *money.Amount      `json:"net_proceeds" jsonschema:"proceeds less extra_tax"`
	ExtraTotalTax  *money.Amount      `json:"extra_total_tax" jsonschema:"With cess, surcharge and rebate; null without a tax profile"`
	WaitUntil      *calendar.Date     `json:"wait_until" jsonschema:"The day from which lots turning long-term lower the tax most; null if none does"`
	Waiting        []Wait             `json:"waiting" jsonschema:"Later days with less tax, at the same price"`
	Unresolved     []fixes.Unresolved `json:"unresolved"`
	Notes          note.List          `json:"notes"`
	registry.Paged `table:"-"`
	Lots           []Lot `json:"lots" table:"main"`
}

// Wait is the same sale on a later day.
type Wait struct {
	Date     calendar.Date `json:"date"`
	Why      string        `json:"why"`
	ExtraTax money.Amount  `json:"extra_tax"`
	Saving   money.Amount  `json:"saving"`
}

// SimulateTool defines portfolio_simulate_sale.
func SimulateTool(a *Advisor) registry.Capability {
	return registry.Define(registry.Spec{
		Name:  "portfolio_simulate_sale",
		Title: "What if I sold",
		Description: "What selling a holding would cost in tax: " +
			"the FIFO lots, the extra tax given the year so far, the cash kept, and when waiting would lower it. " +
			"Places no order.",
		Scope:     access.PortfolioRead,
		Cacheable: true,
	}, a.simulate)
}

func (a *Advisor) simulate(ctx context.Context, caller access.Caller, query SaleQuery) (result Simulation, err error) {
	filter := ledgers.Filter{Account: query.Account, Taxpayer: query.Taxpayer}
	replay, accounts, err := a.books.Select(ctx, caller.User, filter)
	if err != nil {
		return result, err
	}
	query.Date = cmp.Or(query.Date, a.clock.Today())
	sale, priceAsOf, err := query.sale(replay, accounts)
	if err != nil {
		return result, err
	}
	account := replay.Account(sale.Account)
	assessed, err := a.assess(ctx, caller.User, replay, account.Taxpayer, sale.Date.FinancialYear())
	if err != nil {
		return result, err
	}
	outcome := whatif.Suppose(assessed.Case, assessed.year, sale)
	result = Simulation{
		Symbol:        sale.Security.Name(),
		Account:       account.Name,
		Date:          sale.Date,
		Quantity:      sale.Quantity,
		Price:         sale.Price,
		PriceCurrency: sale.Currency(),
		PriceAsOf:     priceAsOf,
	}
	result.Waiting, result.WaitUntil = assessed.waiting(sale, outcome)
	// From here on, the year described is the one with the sale in it.
	assessed.year = outcome.After
	result.describe(assessed, outcome)
	result.Lots, result.Paged, err = registry.Paginate(ctx, query.Page, outcome.Gains, func(g **tax.Gain) Lot {
		return assessed.lotRow(*g)
	})
	return result, err
}

func (r *Simulation) describe(a *assessment, outcome whatif.Outcome) {
	gaps := outcome.After.AllGaps()
	if len(gaps) == 0 {
		// The extra tax needs the year without the sale too.
		gaps = outcome.Before.AllGaps()
	}
	r.Heading = a.heading(reports.Query{ReportType: "simulate_sale"}, gaps)
	r.Unresolved = a.unresolved(gaps[:min(len(gaps), unpagedListRows)])
	totals := totalsOf(outcome.Gains)
	if totals.inRupees {
		r.Proceeds = money.Known(totals.proceeds)
		r.STCG = money.Known(totals.gain[tax.Short])
		r.LTCG = money.Known(totals.gain[tax.Long])
		r.Speculative = money.Known(totals.gain[tax.Intraday])
	}
	if extra := outcome.ExtraTax(); extra != nil {
		r.ExtraTax = money.Known(*extra)
		r.NetProceeds = money.Known(totals.proceeds.Sub(*extra))
	}
	if extra := outcome.ExtraLiability(); extra != nil {
		r.ExtraTotalTax = money.Known(*extra)
	}
	r.Notes = a.simulationNotes(outcome)
}

func (a *assessment) simulationNotes(outcome whatif.Outcome) note.List {
	notes := a.commonNotes()
	notes.Add(note.Basis, "This supposes a sale on an exchange or to the fund, before charges, STT and cess.")
	if outcome.ExtraTax() == nil {
		notes.Add(note.UnknownFigures, "The extra tax is unknown until the year's unresolved items are fixed.")
	}
	if slices.ContainsFunc(outcome.Gains, func(g *tax.Gain) bool { return g.Intraday }) {
		notes.Add(note.NotIncluded,
			"Part of it nets off against that day's purchases, as intraday income outside the extra tax.")
	}
	var locked calendar.Date
	for _, g := range outcome.Gains {
		locked = max(locked, g.LockedUntil())
	}
	if !locked.IsZero() {
		notes.Add(lockedIn,
			"Some of these ELSS units are locked in through %s, and cannot be sold before then.", locked)
	}
	return notes
}

// waiting tries the sale on the days when lots turn long-term, and in the next year.
// best is the day, among those when lots turn long-term, with the lowest tax.
func (a *assessment) waiting(sale *ledger.Event, now whatif.Outcome) (waits []Wait, best *calendar.Date) {
	waits = []Wait{}
	taxNow := now.ExtraTax()
	if taxNow == nil || !taxNow.IsPos() {
		return waits, nil
	}
	longTermDates := now.LongTermDates()
	nextYear := (a.year.Year + 1).Start()
	days := append([]calendar.Date{nextYear}, longTermDates...)
	slices.Sort(days)
	lowestTax := *taxNow
	for _, day := range slices.Compact(days) {
		if sale.Security.Units.ChangedBetween(sale.Date, day) {
			break // After a split or a bonus issue, the quantity and the price would describe another sale.
		}
		taxThen := a.extraTaxIfSoldOn(day, *sale)
		if taxThen == nil || !taxThen.LessThan(*taxNow) {
			continue
		}
		wait := Wait{
			Date:     day,
			Why:      "a new year, with its own exemption",
			ExtraTax: money.Rounded(*taxThen),
			Saving:   money.Rounded(taxNow.Sub(*taxThen)),
		}
		if slices.Contains(longTermDates, day) {
			wait.Why = "lots turn long-term"
			if taxThen.LessThan(lowestTax) {
				lowestTax = *taxThen
				best = new(day)
			}
		}
		waits = append(waits, wait)
	}
	return waits, best
}

// extraTaxIfSoldOn is nil if that day's year is unresolved, or some of the units are gone by then.
func (a *assessment) extraTaxIfSoldOn(day calendar.Date, sale ledger.Event) *money.Decimal {
	sale.Date = day
	year := a.year
	if day > year.Year.End() {
		year, _ = a.Assess(day.FinancialYear()) // Only a year that is too early fails.
	}
	outcome := whatif.Suppose(a.Case, year, &sale)
	if outcome.Unmatched.IsPos() {
		return nil
	}
	return outcome.ExtraTax()
}
