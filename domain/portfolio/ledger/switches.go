package ledger

import (
	"slices"

	"agent-gateway/domain/shared/money"
)

// A registrar may date the units received some days after those given up.
const switchDays = 5

// foldSwitches lets a MERGER row overrule a statement that shows a scheme merger as a sale and a purchase.
// A merger is no sale (section 47(xviii) and (xix)), and it leaves nothing that could be sold that day.
func (l *Ledger) foldSwitches() {
	var added []*Event
	folded := map[*Event]bool{}
	for _, merger := range l.Events {
		if merger.Type != Merger ||
			!merger.Security.Class.IsFund() && !merger.Security.ISIN.IsFund() && merger.Security.Listed != No {
			continue
		}
		for _, account := range l.Accounts {
			if merger.Account != EveryAccount && merger.Account != account.ID {
				continue
			}
			out, in := l.switchOf(merger, account.ID, folded)
			if len(in) == 0 {
				continue
			}
			// The statement's own counts make the balances agree, where an announced ratio is rounded.
			own := *merger
			given := *merger.Given()
			given.Ratio = Ratio{New: totalOf(in).quantity, Old: totalOf(out).quantity}
			own.Account = account.ID
			own.Give(given)
			added = append(added, &own)
			folded[merger] = merger.Account != EveryAccount
			for _, e := range append(out, in...) {
				folded[e] = true
			}
		}
	}
	if len(added) > 0 {
		l.Events = inOrder(append(slices.DeleteFunc(l.Events, func(e *Event) bool { return folded[e] }), added...))
	}
}

// switchOf returns the account's sales of the merged scheme on the merger's day,
// and the purchases that received their value.
func (l *Ledger) switchOf(merger *Event, account AccountID, taken map[*Event]bool) (out, in []*Event) {
	trades := func(events []*Event, kind Type, security *Security) []*Event {
		return slices.DeleteFunc(slices.Clone(events), func(e *Event) bool {
			return e.Type != kind || e.Security != security || e.Account != account || taken[e]
		})
	}
	out = trades(l.On(merger.Date), Sell, merger.Security)
	if len(out) == 0 {
		return nil, nil
	}
	value := totalOf(out).amount
	room := money.Int(1).Add(money.Percent(value, money.Must("0.01")))
	for day := merger.Date; day <= merger.Date+switchDays; day++ {
		// A registrar may print a row for each lot, and an instalment may fall on the same day.
		bought := trades(l.On(day), Buy, merger.Target)
		for _, in := range append([][]*Event{bought}, slices.Collect(slices.Chunk(bought, 1))...) {
			if len(in) > 0 && totalOf(in).amount.Sub(value).Abs().LessThan(room) {
				return out, in
			}
		}
	}
	return nil, nil
}
