package tax

import (
	"cmp"
	"iter"
	"slices"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// elssLockMonths is the lock-in of the Equity Linked Savings Scheme, 2005.
const elssLockMonths = 36

// OpenPosition is one account's lots of a security, each assessed as if sold on one day.
type OpenPosition struct {
	*lots.Position
	// Quote is nil when there is no price. The lots then have a term but no meaningful gain.
	Quote *ledger.Quote

	sale     *ledger.Event
	ledger   *ledger.Ledger
	readings Readings
}

// Gain assesses one of the Lots.
func (p *OpenPosition) Gain(lot int) *Gain {
	g := &Gain{Disposal: new(lots.Disposal)}
	p.assess(g, lot, p.Lots[lot].Quantity)
	return g
}

// Gains assesses the Lots in turn. Each Gain lasts only until the next.
func (p *OpenPosition) Gains() iter.Seq2[int, *Gain] {
	return func(yield func(int, *Gain) bool) {
		g := &Gain{Disposal: new(lots.Disposal)}
		for i := range p.Lots {
			p.assess(g, i, p.Lots[i].Quantity)
			if !yield(i, g) {
				return
			}
		}
	}
}

// assess makes g the gain on selling some or all of a lot.
func (p *OpenPosition) assess(g *Gain, lot int, quantity money.Decimal) {
	d := g.Disposal
	d.Lot = p.Lots[lot]
	d.Sale = lots.Sale{Event: p.sale, Gross: money.Paise(quantity.Mul(p.sale.Price))}
	d.Lot.Quantity, d.Lot.Cost = quantity, money.Share(d.Lot.Cost, quantity, d.Lot.Quantity)
	g.assess(d, p.ledger, p.readings)
}

// SupposedSale returns a sale on an exchange, or to the fund, with no charges.
func SupposedSale(
	account ledger.AccountID, security *ledger.Security, day calendar.Date, quantity, price money.Decimal,
) *ledger.Event {
	sale := &ledger.Event{
		Account: account, Date: day, Type: ledger.Sell, Symbol: security.Symbol, Security: security,
		Quantity: quantity, Price: price, Amount: money.Paise(quantity.Mul(price)),
	}
	if security.Class.BearsSTT() {
		sale.STTPaid = ledger.Yes
	}
	return sale
}

// Open returns the taxpayer's positions at the end of day.
func (c Case) Open(day calendar.Date) (open []*OpenPosition) {
	book := c.Portfolio.AsOf(day)
	readings := c.Profiles[day.FinancialYear()].Readings
	for p := range book.Positions() {
		if !c.Accounts[p.Account] {
			continue
		}
		position := &OpenPosition{Position: p, ledger: c.Portfolio.Ledger, readings: readings}
		var price money.Decimal
		if quote, known := book.QuoteFor(p, day); known {
			position.Quote = &quote
			price = quote.Price
		}
		position.sale = SupposedSale(p.Account, p.Security, day, money.Zero, price)
		open = append(open, position)
	}
	slices.SortFunc(open, func(a, b *OpenPosition) int {
		return cmp.Or(cmp.Compare(a.Security.Name(), b.Security.Name()), cmp.Compare(a.ISIN(), b.ISIN()),
			cmp.Compare(c.Portfolio.Account(a.Account).Name, c.Portfolio.Account(b.Account).Name))
	})
	return open
}

// Lacks reports whether the lot has this gap.
func (g *Gain) Lacks(reason gap.Reason) bool { return g.gaps.has(reason) }

// LongFrom returns the first day on which the lot is long-term under any reading, or zero if there is none.
func (g *Gain) LongFrom() calendar.Date {
	if g.LongAfter.IsZero() || g.Term == "" {
		return 0
	}
	return g.LongAfter + 1
}

// LockedUntil returns the last day of an ELSS lot's lock-in, if the sale falls within it.
func (g *Gain) LockedUntil() calendar.Date {
	if sale := g.Sale.Event; sale.Security.ELSS {
		if end := g.Lot.AcquiredOn.AddMonths(elssLockMonths); sale.Date <= end {
			return end
		}
	}
	return 0
}
