package ledger

import (
	"maps"
	"slices"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
)

// occasion is one security's listed actions of one day that alter lots, splits first,
// with the user's own events that may be about them.
type occasion struct {
	actions []*ListedAction
	own     []*Event
	// stated is whether each account's last statement before that day showed any units.
	stated map[AccountID]bool
}

// applyListed adds an event for each listed split and bonus in each account that it reaches,
// unless the ledger has it already, and a doubt for each other action that the ledger lacks.
// Who held what depends on earlier actions, so it replays as it goes.
func (l *Ledger) applyListed(today calendar.Date) {
	occasions := l.occasions(today)
	if len(occasions) == 0 {
		return
	}
	of := l.claimEvents(occasions)
	moved := false
	for _, o := range occasions {
		moved = o.alignDates() || moved
	}
	if moved {
		inOrder(l.Events)
	}
	book := l.Follow(func(s *Security) bool { return of[s] != nil })
	var added []*Event
	replaced := map[*Event]bool{}
	for _, o := range occasions {
		day := o.actions[0].ExDate
		book.Advance(day - 1)
		for _, h := range o.withStated(book.holdersOf(o.actions[0].Security)) {
			events, purchases := l.settle(o, h)
			for _, purchase := range purchases {
				replaced[purchase] = true
				book.ahead = slices.DeleteFunc(book.ahead, func(e *Event) bool { return e == purchase })
			}
			added = append(added, events...)
			book.ahead = inserted(book.ahead, events)
		}
	}
	if len(added) > 0 {
		l.Events = inOrder(append(slices.DeleteFunc(l.Events, func(e *Event) bool { return replaced[e] }), added...))
	}
}

// inserted puts events of the next day in their place at the head of ahead.
func inserted(ahead, events []*Event) []*Event {
	for _, e := range events {
		at := 0
		for at < len(ahead) && ahead[at].Date == e.Date && ahead[at].Type.phase() <= e.Type.phase() {
			at++
		}
		ahead = slices.Insert(ahead, at, e)
	}
	return ahead
}

// claimEvents gives each occasion the user's rows that may record it, and returns the occasions by security.
func (l *Ledger) claimEvents(occasions []*occasion) map[*Security][]*occasion {
	of := map[*Security][]*occasion{}
	for _, o := range occasions {
		s := o.actions[0].Security
		of[s] = append(of[s], o)
	}
	for _, e := range l.Events {
		if e.Type == Sell || e.Type == Price || e.Type == Buy && !e.Amount.IsZero() {
			continue
		}
		// An event belongs to the nearest occasion, so that no two claim it.
		var nearest *occasion
		for _, o := range of[e.Security] {
			if e.Type == Balance && e.Date < o.actions[0].ExDate {
				o.stated[e.Account] = e.Quantity.IsPos()
			}
			if o.admits(e) && (nearest == nil || o.distance(e) < nearest.distance(e)) {
				nearest = o
			}
		}
		if nearest != nil {
			nearest.own = append(nearest.own, e)
		}
	}
	return of
}

func (l *Ledger) occasions(today calendar.Date) (all []*occasion) {
	for _, a := range l.Listed {
		if a.ExDate > today || !a.Kind.AltersLots() {
			continue
		}
		a.Outcomes = map[AccountID]Outcome{}
		last := len(all) - 1
		if last >= 0 && all[last].actions[0].ExDate == a.ExDate && all[last].actions[0].Security == a.Security {
			all[last].actions = append(all[last].actions, a)
		} else {
			all = append(all, &occasion{actions: []*ListedAction{a}, stated: map[AccountID]bool{}})
		}
	}
	return all
}

// withStated adds the accounts that have no lots, but whose statement shows units: those change too.
func (o *occasion) withStated(holders []holder) []holder {
	for _, account := range slices.Sorted(maps.Keys(o.stated)) {
		if o.stated[account] && !slices.ContainsFunc(holders, func(h holder) bool { return h.account == account }) {
			holders = append(holders, holder{account: account})
		}
	}
	return holders
}

func (o *occasion) distance(e *Event) calendar.Date {
	return max(e.Date-o.actions[0].ExDate, o.actions[0].ExDate-e.Date)
}

func (o *occasion) admits(e *Event) bool {
	kind := e.Type
	if kind == Declare {
		kind = e.Given().AppliesTo
	}
	return slices.ContainsFunc(o.actions, func(a *ListedAction) bool {
		if a.window().Has(e.Date) {
			return slices.Contains(a.Types(), kind) ||
				a.Stated() && (e.Type == Buy || e.Type == Split || e.Type == Bonus)
		}
		// On a day when the list shows no such action, the same terms can only be this one misdated.
		return a.Stated() && e.Type == a.Types()[0] && a.Ratio().same(e.Given().Ratio) &&
			e.Security.Official.Covers(e.Date)
	})
}

// alignDates moves the user's own split or bonus to the ex-date,
// which decides who is entitled and when the price falls.
func (o *occasion) alignDates() (moved bool) {
	for _, e := range o.own {
		if e.Type != Split && e.Type != Bonus || e.Date == o.actions[0].ExDate ||
			!slices.ContainsFunc(o.actions, (*ListedAction).Stated) {
			continue
		}
		if at := slices.Index(e.Security.recounts, e.Date); at >= 0 {
			e.Security.recounts[at] = o.actions[0].ExDate
		}
		e.Date = o.actions[0].ExDate
		moved = true
	}
	return moved
}

// settle decides each action's outcome in one account.
// It returns the events to add, and the purchases that they replace.
func (l *Ledger) settle(o *occasion, h holder) (events, replaced []*Event) {
	own := slices.DeleteFunc(slices.Clone(o.own), func(e *Event) bool {
		return e.Account != EveryAccount && e.Account != h.account
	})
	// People record a bonus as a split, or both as one, which comes to the same count.
	sameCount := o.growth().same(growthOf(own))
	var due []*ListedAction
	for _, a := range o.actions {
		switch {
		case slices.ContainsFunc(own, func(e *Event) bool { return slices.Contains(a.Types(), e.Type) }),
			a.Stated() && sameCount:
			a.Outcomes[h.account] = Entered
		case slices.ContainsFunc(own, a.dismissedBy):
			a.Outcomes[h.account] = Dismissed
		case a.Stated():
			due = append(due, a)
		default:
			a.Outcomes[h.account] = Unresolved
			l.raise(a, h)
		}
	}
	replaced, bonusBought := freeShares(own, due, h)
	for _, a := range due {
		a.Outcomes[h.account] = Entered
		if a.Kind == market.KindBonus && bonusBought {
			continue
		}
		e := a.event(h.account)
		if a.Kind == market.KindBonus {
			// Shares allotted on restated lots are themselves in the restated unit.
			e.Particulars.RestatedThrough = h.restatedThrough
		}
		a.Outcomes[h.account] = Applied
		events = append(events, e)
	}
	return events, replaced
}

func (a *ListedAction) dismissedBy(e *Event) bool {
	given := e.Given()
	return e.Type == Declare && slices.Contains(a.Types(), given.AppliesTo) &&
		e.STTPaid == Unknown && given.Acquisition == "" && given.FXRate.IsZero() && !given.CostShareGiven
}

func (l *Ledger) raise(a *ListedAction, h holder) {
	l.actionDoubts = append(l.actionDoubts, Doubt{
		Kind:     ActionUnresolved,
		Account:  h.account,
		Security: a.Security,
		Date:     a.ExDate,
		Event:    a.event(h.account),
		Quantity: h.units,
		Why: a.Publisher() + ` lists "` + a.Purpose + `" on ` + a.ExDate.String() +
			", and the ledger lacks its terms. " + a.WhatToEnter(),
	})
	kind := a.Types()[0]
	if kind == Split || kind == Bonus {
		a.Security.stopPrices(a.ExDate)
	}
}

// freeShares looks at purchases at no cost. If they are just the shares that the due actions give, the actions
// replace them, so that cost and dates follow the law. Any other count is the user's own word on the bonus.
func freeShares(own []*Event, due []*ListedAction, h holder) (replaced []*Event, bonusBought bool) {
	var bought money.Decimal
	for _, e := range own {
		way := e.Given().Acquisition
		if e.Type == Buy && (way == "" || way == "BONUS") {
			replaced = append(replaced, e)
			bought = bought.Add(e.Quantity)
		}
	}
	if len(replaced) == 0 || len(due) == 0 {
		return nil, false
	}
	day := due[0].ExDate
	held := h.units
	if h.restatedThrough < day {
		held = growthOf(slices.DeleteFunc(slices.Clone(own), func(e *Event) bool { return e.Type != Split })).Of(held)
	}
	after := held
	allotted := money.Zero
	for _, a := range due {
		if a.Kind == market.KindBonus {
			allotted = a.Ratio().Of(after).Trunc(0)
		} else if h.restatedThrough < day {
			after = a.Ratio().Of(after)
		}
	}
	// A purchase dated before the ex-date is already in what is held.
	if replaced[0].Date >= day && (bought.Equal(allotted) || bought.Equal(after.Add(allotted).Sub(held))) {
		return replaced, false
	}
	return nil, true
}

func (r Ratio) same(other Ratio) bool { return r.New.Mul(other.Old).Equal(other.New.Mul(r.Old)) }

var unchanged = Ratio{New: money.Int(1), Old: money.Int(1)}

// growthOf is the units that one becomes through the splits and bonuses among events.
// Each counts once, though it may be stated both for an account and for all.
func growthOf(events []*Event) Ratio {
	growth := unchanged
	for _, kind := range []Type{Split, Bonus} {
		if at := slices.IndexFunc(events, func(e *Event) bool { return e.Type == kind }); at >= 0 {
			ratio := events[at].Given().Ratio
			if kind == Bonus {
				ratio.New = ratio.New.Add(ratio.Old)
			}
			growth = growth.then(ratio)
		}
	}
	return growth
}

func (o *occasion) growth() Ratio {
	var events []*Event
	for _, a := range o.actions {
		if a.Stated() {
			events = append(events, a.event(EveryAccount))
		}
	}
	return growthOf(events)
}
