package ledger

import (
	"slices"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
)

// Position is one account's open lots of one security, in the order that FIFO takes them.
// Units under an ISIN that changed without explanation are a Position of their own.
type Position struct {
	Account  AccountID
	Security *Security
	Lots     []Lot

	// isins lists what the units have traded as, the latest last.
	isins []instrument.ISIN
	// renumbered is set by a split, which accounts for the next new ISIN.
	renumbered bool
	day        dayTrades
	// repaid is the capital returned so far on each unit.
	repaid money.Decimal
	// lastBonus spares most sales the search for a stripped loss.
	lastBonus calendar.Date
}

// ISIN returns the one that the units last traded under.
func (p *Position) ISIN() instrument.ISIN {
	if len(p.isins) == 0 {
		return p.Security.ISIN
	}
	return p.isins[len(p.isins)-1]
}

// Totals returns the open quantity and its cost.
func (p *Position) Totals() (quantity, cost money.Decimal) {
	for i := range p.Lots {
		quantity = quantity.Add(p.Lots[i].Quantity)
		cost = cost.Add(p.Lots[i].Cost)
	}
	return quantity, cost
}

func (b *Book) position(e *Event) *Position { return b.positionOf(e.Account, e.Security, e.ISIN) }

// positionOf returns the Position that units under this ISIN belong to, opening one if need be.
func (b *Book) positionOf(account AccountID, security *Security, isin instrument.ISIN) *Position {
	var latest *Position
	for _, p := range slices.Backward(b.positions[security.index]) {
		if p.Account != account {
			continue
		}
		if isin == "" || slices.Contains(p.isins, isin) {
			return p
		}
		if latest == nil {
			latest = p
		}
	}
	if latest == nil || !latest.renumbered && len(latest.isins) > 0 && len(latest.Lots) > 0 {
		latest = &Position{Account: account, Security: security}
		b.positions[security.index] = append(b.positions[security.index], latest)
	}
	latest.adopt(isin)
	return latest
}

func (p *Position) adopt(isin instrument.ISIN) {
	if isin != "" {
		p.isins = append(p.isins, isin)
		p.renumbered = false
	}
}

// remove takes up to quantity from the head of the queue, and returns those lots and what was lacking.
func (p *Position) remove(quantity money.Decimal) (taken []Lot, lacking money.Decimal) {
	for len(p.Lots) > 0 && quantity.IsPos() {
		part := p.Lots[0].take(money.Min(p.Lots[0].Quantity, quantity))
		taken = append(taken, part)
		quantity = quantity.Sub(part.Quantity)
		if p.Lots[0].Quantity.IsZero() {
			p.Lots = p.Lots[1:]
		}
	}
	return taken, quantity
}

// holders returns the positions that an event about a security applies to.
func (b *Book) holders(e *Event) []*Position {
	return slices.DeleteFunc(slices.Clone(b.positions[e.Security.index]), func(p *Position) bool {
		return e.Account != EveryAccount && e.Account != p.Account
	})
}

// stranded returns the account's units of the same security under an older ISIN, if there are any.
func (b *Book) stranded(current *Position) *Position {
	for _, p := range b.positions[current.Security.index] {
		if p == current {
			break
		}
		if p.Account == current.Account && len(p.Lots) > 0 {
			return p
		}
	}
	return nil
}

// QuoteFor returns the price of the position's units on day. Units left under an old ISIN have none.
func (b *Book) QuoteFor(p *Position, day calendar.Date) (Quote, bool) {
	quote, known := p.Security.QuoteOn(day)
	return quote, known && !b.superseded(p)
}
