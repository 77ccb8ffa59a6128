package ledger

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Book is the ledger replayed through one day.
type Book struct {
	// Disposals, Repayments and Passages are in date order.
	Disposals  []Disposal
	Repayments []Repayment
	Passages   []Passage
	Doubts     []Doubt

	ledger    *Ledger
	positions [][]*Position
	ahead     []*Event
	checked   *Reconciliation
	// today is the corporate actions of the day being applied, and unreached those so far that found no position.
	today, unreached []*Event
	// through is the day on which it was closed, and raised the Doubts that the replay itself had raised by then.
	through calendar.Date
	raised  []Doubt
	// keepsDisposals is off for most books, since disposals are most of one's memory.
	keepsDisposals bool
	// lastBonus spares most days the search for stripped losses.
	lastBonus calendar.Date
}

// Advance carries the book forward through day. A book that others share must not be advanced.
// Unless it keeps them all, Disposals then has only that day's.
func (b *Book) Advance(day calendar.Date) {
	for b.forget(); len(b.ahead) > 0 && b.ahead[0].Date <= day; {
		end := 1
		for end < len(b.ahead) && b.ahead[end].Date == b.ahead[0].Date {
			end++
		}
		b.applyDay(b.ahead[:end])
		if b.ahead[0].Date < day {
			b.forget()
		}
		b.ahead = b.ahead[end:]
	}
}

func (b *Book) forget() {
	if !b.keepsDisposals {
		b.Disposals = b.Disposals[:0]
	}
}

// DisposalsIn returns those from one day through another.
func (b *Book) DisposalsIn(from, through calendar.Date) []Disposal {
	first := func(day calendar.Date) int {
		return sort.Search(len(b.Disposals), func(i int) bool { return b.Disposals[i].Sale.Event.Date >= day })
	}
	return b.Disposals[first(from):first(through+1)]
}

// Positions yields those that still hold something, security by security.
func (b *Book) Positions() iter.Seq[*Position] {
	return func(yield func(*Position) bool) {
		for _, ofSecurity := range b.positions {
			for _, p := range ofSecurity {
				if len(p.Lots) > 0 && !yield(p) {
					return
				}
			}
		}
	}
}

func (e *Event) hasLots() bool { return e.Security != nil && !e.Security.Derivative }

func (e *Event) isVest() bool { return e.Type == Buy && e.Given().Acquisition == "ESOP" }

func (b *Book) applyDay(events []*Event) {
	var done []applied
	before := len(b.Disposals)
	actions := 0
	for actions < len(events) && events[actions].Type.IsAction() {
		actions++
	}
	b.today = events[:actions]
	for _, e := range events {
		switch {
		case !e.hasLots():
		case e.Type.IsAction():
			b.checkReach(e)
			done = b.applyAction(e, done)
		case e.isVest():
			// It comes before the day's sale to cover its tax, whichever row is first.
			b.apply(e)
		case e.Type == Buy || e.Type == Sell:
			b.position(e).day.count(e)
		}
	}
	for _, e := range events {
		if e.hasLots() && !e.isVest() {
			b.apply(e)
		}
	}
	b.stripBonus(b.Disposals[before:])
}

func (b *Book) apply(e *Event) {
	switch e.Type {
	case Buy, TransferIn:
		b.buy(b.position(e), e)
	case Sell, Buyback, Redemption:
		b.sell(b.position(e), e)
	case Transfer, GiftOut:
		b.move(b.position(e), e)
	case ReturnOfCapital:
		b.checkReach(e)
		b.repay(e)
	case Dividend:
		b.noteDividend(e)
	}
}

// buy puts a lot at the back of the queue, even one that brings an earlier date (Circular 768).
func (b *Book) buy(p *Position, e *Event) {
	lot := Lot{
		Origin:        e,
		AcquiredOn:    cmp.Or(e.Given().AcquiredOn, e.Date),
		FromTradebook: e.FromBroker(),
		Quantity:      e.Quantity,
		Cost:          e.Amount.Add(e.Charges),
	}
	if lot.AcquiredOn < e.Date {
		// Its quantity is as of the row's date, so the splits that it met outside the ledger are already in it.
		for _, split := range e.Security.splitRatios {
			if split.date <= e.Date {
				lot.dilute(split.date, split.ratio)
			}
		}
	}
	if lot.isBonus() {
		b.noteBonus(p, lot.AcquiredOn)
	}
	if netted := p.day.net(e); netted.IsPos() {
		p.day.lots = append(p.day.lots, lot.take(netted))
		b.pairIntraday(&p.day)
	}
	if lot.Quantity.IsPos() {
		if len(p.Lots) == cap(p.Lots) {
			// Sales take from the head, so append's own slow growth would copy the queue again and again.
			p.Lots = slices.Grow(p.Lots, len(p.Lots)+1)
		}
		p.Lots = append(p.Lots, lot)
	}
}

func (b *Book) sell(p *Position, e *Event) {
	sale := unmatched{Sale{e, e.Amount, e.Charges}, e.Quantity}
	if netted := p.day.net(e); netted.IsPos() {
		p.day.sales = append(p.day.sales, unmatched{sale.take(netted), netted})
		b.pairIntraday(&p.day)
	}
	if !sale.Quantity.IsPos() {
		return
	}
	p.Lots = b.match(p.Lots, &sale, false)
	if old := b.stranded(p); old != nil {
		doubt := b.doubt(ISINChanged, p, e, sale.Quantity)
		doubt.OldISIN = old.ISIN()
		doubt.LastBought = old.Lots[len(old.Lots)-1].AcquiredOn
	} else if sale.Quantity.IsPos() {
		b.doubt(Unmatched, p, e, sale.Quantity)
	}
}

// match takes the sale from lots, first in first out (section 45(2A), Circular 768),
// and returns the lots that remain. What it cannot match stays in sale.
func (b *Book) match(lots []Lot, sale *unmatched, intraday bool) []Lot {
	for len(lots) > 0 && sale.Quantity.IsPos() {
		quantity := money.Min(lots[0].Quantity, sale.Quantity)
		b.Disposals = append(b.Disposals, Disposal{
			Lot:      lots[0].take(quantity),
			Sale:     sale.take(quantity),
			Intraday: intraday,
		})
		if lots[0].Quantity.IsZero() {
			lots = lots[1:]
		}
	}
	return lots
}

// move takes lots out with no gain (section 47(iii)), and into another account if the event names one.
func (b *Book) move(from *Position, e *Event) {
	lots, lacking := from.remove(e.Quantity)
	touched := []*Position{from}
	if e.Type == Transfer {
		to := b.positionOf(e.Given().ToAccount, e.Security, from.ISIN())
		to.Lots, to.repaid, touched = append(to.Lots, lots...), money.Max(to.repaid, from.repaid), append(touched, to)
		to.lastBonus = max(to.lastBonus, from.lastBonus)
		to.renumbered = to.renumbered || from.renumbered && to.ISIN() == from.ISIN()
		b.Passages = append(b.Passages, Passage{e.Date, from, to})
	}
	for _, p := range touched {
		if lacking.IsPos() {
			b.doubt(HistoryIncomplete, p, e, lacking).Why = "The " + string(e.Type) + " on " + e.Date.String() +
				" moves " + lacking.String() + " more units than the ledger holds."
		}
	}
}
