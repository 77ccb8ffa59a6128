package ledger

import (
	"fmt"
	"slices"

	"agent-gateway/domain/shared/money"
)

// balance is what one statement says of one holding, over all its rows.
type balance struct {
	event          *Event
	quantity, cost money.Decimal
	costKnown      bool
}

// checkBalances compares the day's balances with the book, which stands at that day's end.
func (r *reconciling) checkBalances(day []*Event) {
	stated, order := balancesOn(day)
	traded := map[holding]money.Decimal{}
	for _, e := range day {
		if e.Type != Buy && e.Type != Sell || e.Security == nil {
			continue
		}
		// Platforms round fund units to two places.
		if e.segment() == FundUnits && e.Quantity.Equal(e.Quantity.Trunc(2)) && r.maker(e) != registrar {
			r.rounding[e.holding()] = r.rounding[e.holding()].Add(halfPaisa)
		}
		if len(order) > 0 && e.Type == Buy {
			traded[e.holding()] = traded[e.holding()].Add(e.Quantity)
		} else if len(order) > 0 {
			traded[e.holding()] = traded[e.holding()].Sub(e.Quantity)
		}
	}
	first := len(r.Checks)
	for _, h := range append(order, r.unlisted(stated, order)...) {
		r.checkBalance(h, stated[h], traded[h])
	}
	blameMissingPeriods(r.Checks[first:])
}

// balancesOn adds up each file's rows for a holding.
// Two files of one day tell of the same units, so the greater stands.
func balancesOn(day []*Event) (stated map[holding]balance, order []holding) {
	type inFile struct {
		holding
		file ImportID
	}
	sums := map[inFile]balance{}
	stated = map[holding]balance{}
	for _, e := range day {
		if e.Type != Balance || !e.hasLots() {
			continue
		}
		h := e.holding()
		sum, more := sums[inFile{h, e.Import}]
		cost := e.Given().Cost
		sum = balance{e, sum.quantity.Add(e.Quantity), sum.cost.Add(cost), cost.IsPos() && (!more || sum.costKnown)}
		sums[inFile{h, e.Import}] = sum
		best, seen := stated[h]
		if !seen {
			order = append(order, h)
		}
		if !seen || sum.quantity.GreaterThan(best.quantity) ||
			sum.quantity.Equal(best.quantity) && sum.cost.GreaterThan(best.cost) {
			stated[h] = sum
		}
	}
	return stated, order
}

// unlisted gives a balance of nothing to what a broker's statement leaves out.
// A folio's statement, or a row typed by hand, says nothing of other holdings.
func (r *reconciling) unlisted(stated map[holding]balance, listed []holding) (others []holding) {
	type scope struct {
		account AccountID
		funds   bool
	}
	scopeOf := func(h holding) scope { return scope{h.account, h.security.Listed == No} }
	statements := map[scope]*Event{}
	for _, h := range listed {
		e := stated[h].event
		if r.maker(e) != byHand && !r.isFolio(h.account) {
			statements[scopeOf(h)] = e
		}
	}
	if len(statements) == 0 {
		return nil
	}
	for _, security := range r.Securities {
		for at, e := range statements {
			h := holding{at.account, security}
			_, has := stated[h]
			if has || scopeOf(h) != at {
				continue
			}
			held, _ := r.book.totals(h)
			if held.IsPos() || r.unseenOn(h, e.Date).quantity.IsPos() {
				stated[h] = balance{
					event: &Event{
						Type:     Balance,
						Account:  h.account,
						Import:   e.Import,
						Date:     e.Date,
						Security: security,
					},
				}
				others = append(others, h)
			}
		}
	}
	return others
}

func (l *Ledger) isFolio(account AccountID) bool {
	return slices.ContainsFunc(l.Sources, func(s *Source) bool {
		return s.Account == account && makerOf(s.Format) == registrar
	})
}

func (b *Book) totals(h holding) (quantity, cost money.Decimal) {
	for _, p := range b.positions[h.security.index] {
		if p.Account == h.account {
			q, c := p.Totals()
			quantity = quantity.Add(q)
			cost = cost.Add(c)
		}
	}
	return quantity, cost
}

func (r *reconciling) checkBalance(h holding, stated balance, tradedToday money.Decimal) {
	held, cost := r.book.totals(h)
	c := Check{
		Account:  h.account,
		Security: h.security,
		Event:    stated.event,
		Date:     stated.event.Date,
		Stated:   stated.quantity,
		Replayed: held,
	}
	gap := stated.quantity.Sub(held)
	room := r.rounding[h].Add(thousandth)
	before := r.unseenOn(h, c.Date)
	now := unseen{from: c.Date, balance: stated.event}
	// A statement drawn in the morning lacks that day's trades.
	if within(gap, money.Zero, room) || within(gap.Add(tradedToday), money.Zero, room) {
		gap = money.Zero
	}
	if gap.IsPos() {
		now.quantity = gap
		now.cost = money.Max(stated.cost.Sub(cost), money.Zero)
		now.costKnown = stated.costKnown
	}
	repeats := !gap.IsZero() && within(gap, before.quantity.Sub(r.surplus[h]), room)
	r.unseen[h] = append(r.unseen[h], now)
	r.surplus[h] = money.Max(gap.Neg(), money.Zero)
	switch {
	case repeats:
		return
	case gap.IsZero():
		r.agreed[h] = c.Date + 1
	case gap.IsNeg():
		c.Cause, c.Missing = MissingSale, []Event{c.propose(Sell, 0)}
		c.Missing[0].Quantity = gap.Neg()
	default:
		r.explainShortfall(&c, stated, cost)
		r.doubt(&c, r.agreed[h], gap, fmt.Sprintf("%s shows %s units on %s, and the ledger has %s.",
			r.Import(c.Event.Import).File, c.Stated, c.Date, held))
	}
	r.Checks = append(r.Checks, c)
}
