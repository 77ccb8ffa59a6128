package book

import (
	"sort"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Totals add up trades.
type Totals struct {
	// Profit is before Charges, which include STT.
	Profit, Charges money.Decimal
	// Turnover is the sum of each trade's absolute profit or loss. Since its 2022 revision, the ICAI's
	// guidance note on section 44AB does not add again a sale premium that is already in the profit.
	Turnover money.Decimal
}

// Add counts one trade.
func (t *Totals) Add(trade *Trade) {
	profit := trade.Profit()
	t.Profit = t.Profit.Add(profit)
	t.Charges = t.Charges.Add(trade.Charges)
	t.Turnover = t.Turnover.Add(profit.Abs())
}

// Net is the profit after charges.
func (t Totals) Net() money.Decimal { return t.Profit.Sub(t.Charges) }

// Realised is what closed in a period.
type Realised struct {
	Totals
	// Trades are in order of closing.
	Trades []*Trade
	// Unresolved expired in the period at an unknown price. Their open quantity is outside the totals.
	Unresolved []*Holding
	// Differences are the gaps of accounts whose broker reports another result.
	Differences []*gap.Gap
}

// Realised returns the accounts' results for a financial year, or for all time if year is zero.
func (b *Book) Realised(accounts ledger.Selection, year calendar.FinancialYear) (r Realised) {
	from := year.Start()
	to := year.End()
	within := func(day calendar.Date) bool { return year == 0 || from <= day && day <= to }
	first := sort.Search(len(b.Trades), func(i int) bool { return year == 0 || b.Trades[i].Closed.Date >= from })
	for i := first; i < len(b.Trades) && within(b.Trades[i].Closed.Date); i++ {
		if t := &b.Trades[i]; accounts[t.Account] {
			r.Trades = append(r.Trades, t)
			r.Add(t)
		}
	}
	for _, h := range b.Unresolved(accounts) {
		if within(h.LastDay()) {
			r.Unresolved = append(r.Unresolved, h)
		}
	}
	for _, g := range b.differences {
		if accounts[g.Account] && within(g.Date) {
			r.Differences = append(r.Differences, g)
		}
	}
	return r
}

// Gaps returns one for each unresolved holding, and the Differences.
func (r *Realised) Gaps() (gaps []*gap.Gap) {
	for _, h := range r.Unresolved {
		gaps = append(gaps, h.Gap())
	}
	return append(gaps, r.Differences...)
}

// Gap says why an unresolved holding could not be settled.
func (h *Holding) Gap() *gap.Gap {
	g := &gap.Gap{Account: h.Account, Contract: h.Name, Quantity: h.Open}
	switch {
	case h.isAdjusted():
		g.Code = gap.ContractAdjusted
		g.Date = h.AdjustedOn
	case h.Expiry.IsZero():
		g.Code = gap.ExpiryUnknown
	default:
		g.Code = gap.SettlementUnknown
		g.Date = h.Expiry
	}
	return g
}
