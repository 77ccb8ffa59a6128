package ledger

import (
	"cmp"
	"slices"

	"agent-gateway/domain/shared/money"
)

var hundred = money.Int(100)

// applied marks an action as done for a position today, so that one stated twice counts once.
type applied struct {
	position *Position
	action   *Event
}

func (b *Book) applyAction(e *Event, done []applied) []applied {
	disposals := len(b.Disposals)
	holders := b.holders(e)
	for _, p := range holders {
		// The account's own row comes before one for every account, since only it can give the cash for a fraction.
		if e.Account == EveryAccount && b.statedFor(p, e) {
			continue
		}
		if at := slices.IndexFunc(done, func(a applied) bool {
			return a.position == p && a.action.sameAction(e)
		}); at >= 0 {
			first := done[at].action.Given().Ratio
			second := e.Given().Ratio
			if !first.same(second) && len(p.Lots) > 0 {
				b.misstate(p, e, "is given as both %s and %s.", first, second)
			}
			continue
		}
		switch e.Type {
		case Split:
			p.split(e)
			b.sellFraction(p, p.Lots, e)
		case Bonus:
			b.bonus(p, e)
		case Merger:
			b.merge(p, e)
		case Demerger:
			b.demerge(p, e, done)
		}
		done = append(done, applied{p, e})
	}
	if e.Amount.IsPos() && len(b.Disposals) == disposals && !e.paidIn(b.Disposals) {
		b.misstate(b.position(e), e,
			"pays cash for a fraction, but leaves no fraction of the units held. Add any missing purchase; "+
				"other cash is a SELL.").Sold = true
	}
	return done
}

// paidIn reports whether one of the day's disposals is this action's cash, as it is when two files state the action.
func (e *Event) paidIn(disposals []Disposal) bool {
	for _, d := range slices.Backward(disposals) {
		if sale := d.Sale.Event; sale.Date != e.Date {
			break
		} else if sale.Account == e.Account && sale.Amount.Equal(e.Amount) {
			return true
		}
	}
	return false
}

// merge carries the lots over. Section 47(vii) allows that only if the company that remains is Indian.
func (b *Book) merge(p *Position, e *Event) {
	if len(p.Lots) > 0 && e.Target.Foreign() {
		b.misstate(p, e,
			"is into a foreign company, which section 47(vii) does not spare. "+
				"Record a SELL and a BUY at the value of the shares received.").Sold = true
	}
	lots := p.Lots
	p.Lots = nil
	b.receive(p, lots, e)
}

// split changes the count of units. Cost and date carry over (section 55(2)(b)(v)).
func (p *Position) split(e *Event) {
	p.Lots = recount(p.Lots, e)
	p.repaid = Ratio{New: e.Given().Ratio.Old, Old: e.Given().Ratio.New}.Of(p.repaid)
	p.renumbered = true
	p.adopt(e.Given().ToISIN)
}

// recount applies the event's ratio. Scaling the running total keeps the whole exact where one lot does not divide.
// A lot that is too small to count any more is dropped.
func recount(lots []Lot, e *Event) []Lot {
	ratio := e.Given().Ratio
	var before, after money.Decimal
	for i := range lots {
		lot := &lots[i]
		lot.dilute(e.Date, ratio)
		if e.Type == Split && lot.Origin.Given().RestatedThrough >= e.Date {
			continue
		}
		before = before.Add(lot.Quantity)
		lot.Quantity = tidy(ratio.Of(before)).Sub(after)
		lot.spreadDividends(ratio)
		after = after.Add(lot.Quantity)
	}
	return slices.DeleteFunc(lots, func(lot Lot) bool { return !lot.Quantity.IsPos() })
}

var dust = money.Must("0.000000000001")

// tidy undoes the cut in an earlier division: three times a third of 100 is 100.
func tidy(quantity money.Decimal) money.Decimal {
	rounded := quantity.RoundHAZ(6)
	if !rounded.Equal(quantity) && rounded.Sub(quantity).Abs().LessThan(dust) {
		return rounded
	}
	return quantity
}

// bonus adds a lot at no cost, dated from the issue (sections 55(2)(aa)(iiia) and 2(42A)).
// Companies allot whole shares, and funds thousandths of a unit.
func (b *Book) bonus(p *Position, e *Event) {
	held, _ := p.Totals()
	allotted := tidy(e.Given().Ratio.Of(held))
	switch {
	case e.Amount.IsPos():
	case p.Security.Class.IsFund() || !held.Equal(held.Trunc(0)):
		allotted = allotted.Trunc(3)
	default:
		allotted = allotted.Trunc(0)
	}
	if allotted.IsPos() {
		lot := Lot{Origin: e, AcquiredOn: e.Date, Quantity: allotted}
		lot.FromTradebook = e.FromBroker() ||
			slices.ContainsFunc(p.Lots, func(held Lot) bool { return held.FromTradebook })
		p.Lots = append(p.Lots, lot)
		b.noteBonus(p, e.Date)
		b.sellFraction(p, p.Lots[len(p.Lots)-1:], e)
	}
}

// demerge moves a share of each lot's cost to the new company's shares (section 49(2C) and (2D)).
// Companies state each share of several demergers on one day as a part of the original cost.
func (b *Book) demerge(p *Position, e *Event, done []applied) {
	whole := hundred
	for _, earlier := range done {
		if earlier.position == p && earlier.action.Type == Demerger {
			whole = whole.Sub(earlier.action.Given().CostShare)
		}
	}
	given := e.Given()
	share := given.CostShare
	known := given.CostShareGiven && whole.IsPos() && !given.CostShare.GreaterThan(whole)
	if !known {
		share = money.Zero
		whole = hundred
	}
	resulting := slices.Clone(p.Lots)
	for i := range resulting {
		parent := &p.Lots[i]
		child := &resulting[i]
		child.Cost = money.Share(parent.Cost, share, whole)
		parent.Cost = parent.Cost.Sub(child.Cost)
		child.dilute(e.Date, Ratio{New: whole, Old: share})
		parent.dilute(e.Date, Ratio{New: whole, Old: whole.Sub(share)})
	}
	to := b.receive(p, resulting, e)
	held, _ := p.Totals()
	if !known && held.IsPos() {
		for _, doubted := range []*Position{p, to} {
			b.doubt(ActionUnresolved, doubted, e, held).Why = "The demerger on " + e.Date.String() +
				" has no usable cost_share."
		}
	}
}

// receive turns lots into the resulting security's. Cost and date carry over (sections 49(2) and 2(42A)),
// and they join the back of its queue.
func (b *Book) receive(from *Position, lots []Lot, e *Event) *Position {
	lots = recount(lots, e)
	for i := range lots {
		lots[i].reorganise(e.Date, e.Target)
	}
	to := b.positionOf(from.Account, e.Target, e.Given().ToISIN)
	to.Lots, b.Passages = append(to.Lots, lots...), append(b.Passages, Passage{e.Date, from, to})
	to.lastBonus = max(to.lastBonus, from.lastBonus)
	b.sellFraction(to, to.Lots[len(to.Lots)-len(lots):], e)
	return to
}

// sellFraction treats cash for a fraction of a share as a sale of it, out of the lots that the action gave.
func (b *Book) sellFraction(p *Position, given []Lot, e *Event) {
	total, _ := (&Position{Lots: given}).Totals()
	fraction := total.Sub(total.Trunc(0))
	if !e.Amount.IsPos() || fraction.IsZero() {
		return
	}
	sale := *e
	sale.Type = Sell
	sale.Account = p.Account
	sale.Security = p.Security
	sale.Quantity = fraction
	sale.Symbol = cmp.Or(e.Given().ToSymbol, p.Security.Symbol)
	sale.ISIN = p.ISIN()
	b.match(given, &unmatched{Sale{Event: &sale, Gross: e.Amount}, fraction}, false)
	p.Lots = slices.DeleteFunc(p.Lots, func(lot Lot) bool { return lot.Quantity.IsZero() })
}
