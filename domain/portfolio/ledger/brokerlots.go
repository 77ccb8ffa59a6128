package ledger

import (
	"cmp"
	"fmt"
	"slices"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

type holdingDay struct {
	holding
	date calendar.Date
}

// replayedDay is what the ledger has of a holding on one day.
type replayedDay struct {
	acquired            bool
	sold, matched, gain money.Decimal
}

// checkLots compares the broker's own matching with the book's, a security and a year at a time.
// Brokers pair one day's fills in their own way, which moves gain between lots but not the total.
func (r *reconciling) checkLots() {
	type holdingYear struct {
		holding
		year calendar.FinancialYear
	}
	var order []holdingYear
	stated := map[holdingYear][]*Event{}
	for _, e := range r.Events {
		if e.Type == BrokerLot && e.hasLots() {
			at := holdingYear{e.holding(), e.Date.FinancialYear()}
			stated[at] = append(stated[at], e)
			if len(stated[at]) == 1 {
				order = append(order, at)
			}
		}
	}
	if len(order) == 0 {
		return
	}
	days, splits := r.replayedDays()
	for _, at := range order {
		r.Checks = append(r.Checks, r.checkYear(stated[at], days, splits[at.security]))
	}
}

func (r *reconciling) replayedDays() (days map[holdingDay]replayedDay, splits map[*Security][]*Event) {
	days = map[holdingDay]replayedDay{}
	splits = map[*Security][]*Event{}
	amend := func(h holding, date calendar.Date, change func(*replayedDay)) {
		day := days[holdingDay{h, date}]
		change(&day)
		days[holdingDay{h, date}] = day
	}
	acquire := func(day *replayedDay) { day.acquired = true }
	for _, e := range r.Events {
		switch {
		case e.Type == Split &&
			!slices.ContainsFunc(splits[e.Security], func(other *Event) bool { return other.Date == e.Date }):
			splits[e.Security] = append(splits[e.Security], e)
		case e.Type == Buy || e.Type == TransferIn:
			amend(e.holding(), e.Date, acquire)
		case e.Type.IsSale():
			amend(e.holding(), e.Date, func(day *replayedDay) { day.sold = day.sold.Add(e.Quantity) })
		}
	}
	for i := range r.book.Disposals {
		d := &r.book.Disposals[i]
		cost := d.Lot.Cost
		if origin := d.Lot.Origin; origin.Charges.IsPos() {
			cost = money.Share(cost, origin.Amount, origin.Amount.Add(origin.Charges))
		}
		amend(d.Sale.Event.holding(), d.Lot.AcquiredOn, acquire)
		amend(d.Sale.Event.holding(), d.Sale.Event.Date, func(day *replayedDay) {
			day.matched = day.matched.Add(d.Lot.Quantity)
			day.gain = day.gain.Add(d.Sale.Gross.Sub(cost))
		})
	}
	for p := range r.book.Positions() {
		for i := range p.Lots {
			amend(holding{p.Account, p.Security}, p.Lots[i].AcquiredOn, acquire)
		}
	}
	return days, splits
}

// checkYear takes one holding's lots of one year, in date order.
func (r *reconciling) checkYear(lots []*Event, days map[holdingDay]replayedDay, splits []*Event) Check {
	h := lots[0].holding()
	c := Check{Account: h.account, Security: h.security, Event: lots[0], Date: lots[len(lots)-1].Date}
	var unsold, unbought []*Event
	var value money.Decimal
	for i, lot := range lots {
		given := lot.Given()
		day := days[holdingDay{h, lot.Date}]
		c.Stated = c.Stated.Add(lot.Quantity)
		c.StatedGain = c.StatedGain.Add(lot.Amount.Sub(given.Cost))
		value = value.Add(lot.Amount)
		if i == 0 || lots[i-1].Date != lot.Date {
			c.Replayed = c.Replayed.Add(day.matched)
			c.ReplayedGain = c.ReplayedGain.Add(day.gain)
		}
		if day.sold.IsZero() {
			unsold = append(unsold, lot)
		}
		if !days[holdingDay{h, given.AcquiredOn}].acquired {
			unbought = append(unbought, lot)
		}
	}
	room := money.Int(1)
	if h.security.Listed == No {
		// One source counts stamp duty as cost, and another does not.
		room = room.Add(money.Percent(value, halfPaisa))
	}
	if !within(c.Stated, c.Replayed, thousandth) || !within(c.StatedGain, c.ReplayedGain, room) {
		r.explainLots(&c, unbought, unsold, splits)
	}
	return c
}

func (r *reconciling) explainLots(c *Check, unbought, unsold, splits []*Event) {
	var lacks string
	var units money.Decimal
	from := c.Event.Date
	switch {
	case len(unbought) > 0:
		earliest := slices.MinFunc(unbought, func(a, b *Event) int {
			return cmp.Compare(a.Given().AcquiredOn, b.Given().AcquiredOn)
		}).Given()
		c.Cause = Allotment
		from = earliest.AcquiredOn
		units = totalOf(unbought).quantity
		lacks = "sells units whose purchase the ledger lacks"
		if earliest.Cost.IsZero() && !from.IsZero() {
			c.Cause = MissingBonus
		}
	case len(unsold) > 0:
		c.Cause = MissingSale
		from = unsold[0].Date
		units = totalOf(unsold).quantity
		lacks = "has a sale on " + unsold[0].Date.String() + " that the ledger lacks"
	case c.Stated.GreaterThan(c.Replayed):
		// Every day of the broker's is in the ledger, so the units must have multiplied.
		c.Cause, c.Missing, units, lacks = MissingSplit, []Event{c.propose(Split, 0)}, c.Stated.Sub(c.Replayed), "sells more units than the ledger has"
	default:
		c.Cause = OtherCost
		return
	}
	if (c.Cause == Allotment || c.Cause == MissingSale) && !r.covers(c.Account, c.Event.segment(), from) {
		c.Cause = MissingPeriod
	}
	for _, lot := range unbought {
		c.proposePurchase(lot, splits)
	}
	for _, lot := range unsold {
		c.standIn(cmp.Or(lot.Given().AppliesTo, Sell), lot.Date, lot.Quantity, lot.Amount)
	}
	slices.SortStableFunc(c.Missing, func(a, b Event) int { return cmp.Compare(a.Date, b.Date) })
	r.doubt(c, from, units, r.Import(c.Event.Import).File+" "+lacks+".")
}

// proposePurchase undoes the splits by which the broker has restated the lot.
func (c *Check) proposePurchase(lot *Event, splits []*Event) {
	given := lot.Given()
	quantity := lot.Quantity
	if given.Cost.IsZero() && !given.AcquiredOn.IsZero() {
		if !slices.ContainsFunc(c.Missing, func(e Event) bool {
			return e.Type == Bonus && e.Date == given.AcquiredOn
		}) {
			c.Missing = append(c.Missing, c.propose(Bonus, given.AcquiredOn))
		}
		return
	}
	for _, split := range splits {
		ratio := split.Given().Ratio
		if given.AcquiredOn < split.Date && split.Date <= lot.Date && ratio.New.IsPos() {
			quantity = money.Scale(quantity, ratio.Old, ratio.New)
		}
	}
	c.standIn(Buy, given.AcquiredOn, quantity, given.Cost)
}

// standIn adds units to the proposed trade of that day.
func (c *Check) standIn(kind Type, date calendar.Date, quantity, amount money.Decimal) {
	at := slices.IndexFunc(c.Missing, func(e Event) bool { return e.Type == kind && e.Date == date })
	if at < 0 {
		at = len(c.Missing)
		c.Missing = append(c.Missing, c.propose(kind, date))
		c.Missing[at].Key = fmt.Sprintf("%s%s-%s-%s-%s", standInPrefix, c.Date,
			cmp.Or(string(c.Security.ISIN), c.Security.Symbol), kind, date)
	}
	e := &c.Missing[at]
	e.Quantity = e.Quantity.Add(quantity)
	e.Amount = e.Amount.Add(amount)
}
