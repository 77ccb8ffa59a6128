package ledger

import (
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
)

// dayTrades nets one day's purchases and sales in one position. What nets was never
// delivered, so it is speculative (section 43(5)) and leaves older lots alone.
type dayTrades struct {
	date               calendar.Date
	bought, sold       money.Decimal
	boughtNet, soldNet money.Decimal
	lots               []Lot
	sales              []unmatched
}

// nets reports whether the trade can be squared off within the day.
func (e *Event) nets() bool {
	given := e.Given()
	if e.Type != Buy && e.Type != Sell || given.Delivery || given.Acquisition != "" || e.STTPaid == No {
		return false
	}
	security := e.Security
	return e.Exchange != "" ||
		security.Class == instrument.ListedEquity || security.Class == instrument.BusinessTrust ||
		security.Class.IsFund() && security.Listed == Yes
}

// count adds a trade to the day's totals. All are counted before any is netted.
func (d *dayTrades) count(e *Event) {
	if !e.nets() {
		return
	}
	if d.date != e.Date {
		*d = dayTrades{date: e.Date}
	}
	if e.Type == Buy {
		d.bought = d.bought.Add(e.Quantity)
	} else {
		d.sold = d.sold.Add(e.Quantity)
	}
}

// net returns the part of the trade that is intraday. The day's earliest trades net first.
func (d *dayTrades) net(e *Event) money.Decimal {
	if d.date != e.Date || d.bought.IsZero() || d.sold.IsZero() || !e.nets() {
		return money.Zero
	}
	netted := &d.boughtNet
	if e.Type == Sell {
		netted = &d.soldNet
	}
	quantity := money.Min(e.Quantity, money.Min(d.bought, d.sold).Sub(*netted))
	*netted = netted.Add(quantity)
	return quantity
}

// pairIntraday matches the netted purchases and sales seen so far.
func (b *Book) pairIntraday(d *dayTrades) {
	for len(d.lots) > 0 && len(d.sales) > 0 {
		d.lots = b.match(d.lots, &d.sales[0], true)
		if d.sales[0].Quantity.IsZero() {
			d.sales = d.sales[1:]
		}
	}
}
