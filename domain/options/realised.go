package options

import (
	"fmt"
	"sort"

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
	Unresolved []*Hold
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
	return r
}

// Gap says why an unresolved Hold could not be settled, and what settles it.
func (h *Hold) Gap() (reason, fix string) {
	const price = "PRICE is the contract's own at expiry, 0 if it lapsed"
	if !h.AdjustedOn.IsZero() {
		return "CONTRACT_ADJUSTED", fmt.Sprintf("A corporate action on %s changed its quantity, price or strike, "+
			"which no tradebook shows. "+
			"Import a ledger CSV that closes %s the day before at its entry price, "+
			"and opens the changed contract on that day for the same amount.", h.AdjustedOn, h.Name)
	}
	if h.Expiry.IsZero() {
		return "EXPIRY_UNKNOWN", fmt.Sprintf("Import the F&O bhavcopy of its expiry day, "+
			"or a ledger CSV (date,type,symbol,price,expiry) with DAY,PRICE,%s,PRICE,DAY; %s.", h.Name, price)
	}
	return "SETTLEMENT_UNKNOWN", fmt.Sprintf("Run refresh, or import the F&O bhavcopy of %s, "+
		"or a ledger CSV (date,type,symbol,price) with %s,PRICE,%s,PRICE; the last %s.", h.Expiry, h.Expiry,
		h.Name, price)
}
