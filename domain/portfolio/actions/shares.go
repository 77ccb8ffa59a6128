package actions

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/corporate"
	"agent-gateway/domain/shared/money"
)

// freePurchases returns those of the user's rows that may be a split's or a bonus's new shares.
// The rows include no purchase that was paid for.
func freePurchases(own []*ledger.Event) (free []*ledger.Event) {
	for _, e := range own {
		how := e.Details().Acquisition
		if e.Type == ledger.Buy && (how == "" || how == "BONUS") {
			free = append(free, e)
		}
	}
	return free
}

// areSharesDue reports whether the free purchases come to the bonus shares, or to all the shares that the actions add.
func areSharesDue(free []*ledger.Event, due []*Listed, h holder, own []*ledger.Event) bool {
	exDate := due[0].ExDate
	if free[0].Date < exDate {
		// It is already part of what is held.
		return false
	}
	splitByBroker := h.restatedThrough >= exDate
	before := h.units
	if !splitByBroker {
		ownSplits := slices.DeleteFunc(slices.Clone(own), func(e *ledger.Event) bool { return e.Type != ledger.Split })
		before = growthOf(ownSplits).Of(before)
	}
	afterSplit := before
	var bonus money.Decimal
	for _, a := range due {
		if a.Kind == corporate.KindBonus {
			bonus = a.Ratio().Of(afterSplit).Trunc(0)
		} else if !splitByBroker {
			afterSplit = a.Ratio().Of(afterSplit)
		}
	}
	bought, _ := ledger.Totals(free)
	return bought.Equal(bonus) || bought.Equal(afterSplit.Add(bonus).Sub(before))
}

// growthOf returns the units that one becomes through the first split and the first bonus among the events.
// Later ones are the same action, stated both for an account and for all.
func growthOf(events []*ledger.Event) ledger.Ratio {
	growth := ledger.Ratio{New: money.Int(1), Old: money.Int(1)}
	for _, kind := range []ledger.Type{ledger.Split, ledger.Bonus} {
		at := slices.IndexFunc(events, func(e *ledger.Event) bool { return e.Type == kind })
		if at < 0 {
			continue
		}
		ratio := events[at].Details().Ratio
		if kind == ledger.Bonus {
			ratio.New = ratio.New.Add(ratio.Old)
		}
		growth = growth.Then(ratio)
	}
	return growth
}

// growth returns the units that one becomes by the list's terms.
func (day *exDay) growth() ledger.Ratio {
	var events []*ledger.Event
	for _, a := range day.actions {
		if a.Stated() {
			events = append(events, a.event(ledger.EveryAccount))
		}
	}
	return growthOf(events)
}
