// Package book replays a ledger's futures and options: fills become holdings, and closing fills or expiry
// turn those into trades with a profit.
package book

import (
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Book is a ledger's futures and options as they stood at the end of one day. It does not change once built.
type Book struct {
	AsOf calendar.Date
	// Fills, Trades and Holdings are oldest first.
	Fills    []Fill
	Trades   []Trade
	Holdings []*Holding

	// open is the Holdings that still have a quantity, which are few.
	open []*Holding
	// differences are the years for which a broker's report gives another result.
	differences []*gap.Gap
}

// Fill is one BUY or SELL of a contract.
type Fill struct {
	*ledger.Event
	Listing *Listing
	// Closed is the part of its quantity that closed earlier fills, for Profit before charges.
	Closed, Profit money.Decimal
}

// At is when it happened.
func (f Fill) At() Moment { return Moment{f.Date, f.Time} }

// Signed returns its quantity and amount, negative for a sale.
func (f Fill) Signed() (quantity, amount money.Decimal) {
	if f.Type == ledger.Sell {
		return f.Quantity.Neg(), f.Amount.Neg()
	}
	return f.Quantity, f.Amount
}

// Trade is an opening fill matched, first in first out, with what closed it.
type Trade struct {
	*Holding
	Opened, Closed      Moment
	Quantity            money.Decimal
	BuyValue, SellValue money.Decimal
	// Charges are its share of both fills' recorded charges, STT included.
	Charges money.Decimal
	// Settled is true if expiry closed it.
	Settled bool
}

// Profit is before charges.
func (t *Trade) Profit() money.Decimal { return t.SellValue.Sub(t.BuyValue) }

// Open lists what the accounts hold that has not expired.
func (b *Book) Open(accounts ledger.Selection) []*Holding {
	return b.holdings(accounts, func(h *Holding) bool { return !b.isUnresolved(h) })
}

// Unresolved lists what they held to an expiry whose price is not known, or through a change in the contract.
func (b *Book) Unresolved(accounts ledger.Selection) []*Holding {
	return b.holdings(accounts, b.isUnresolved)
}

func (b *Book) isUnresolved(h *Holding) bool {
	expired := !h.LastDay().IsZero() && h.LastDay() < b.AsOf
	return expired || h.isAdjusted()
}

func (b *Book) holdings(accounts ledger.Selection, wanted func(*Holding) bool) (holdings []*Holding) {
	for _, h := range b.open {
		if accounts[h.Account] && wanted(h) {
			holdings = append(holdings, h)
		}
	}
	return holdings
}
