package ledger

import (
	"slices"

	"agent-gateway/domain/shared/money"
)

// explainShortfall guesses why a statement shows more units than the ledger, whose own cost this much.
func (r *reconciling) explainShortfall(c *Check, stated balance, cost money.Decimal) {
	gap := c.Stated.Sub(c.Replayed)
	// Free units leave the cost as it was. Without a cost to go by, only a whole multiple suggests them.
	free := stated.costKnown && within(stated.cost, cost, money.Percent(cost, money.Int(1)))
	ratio, simple := simpleRatio(c.Stated, c.Replayed)
	if c.Replayed.IsPos() &&
		(free || !stated.costKnown && simple && ratio.Old.Equal(money.Int(1)) && c.Security.Listed != No) {
		c.Cause, c.Missing = MissingBonus, []Event{c.propose(Bonus, 0)}
		if r.renumbered(c) {
			c.Cause = MissingSplit
			c.Missing[0].Type = Split
		} else if simple {
			ratio.New = ratio.New.Sub(ratio.Old)
		}
		c.Missing[0].Give(Particulars{Ratio: ratio})
		return
	}
	c.Cause, c.Missing = MissingPeriod, []Event{c.propose(Buy, 0)}
	c.Missing[0].Quantity = gap
	if stated.costKnown && stated.cost.GreaterThan(cost) {
		c.Missing[0].Amount = stated.cost.Sub(cost)
	}
	if c.Replayed.IsZero() && c.Security.Listed != No {
		c.Cause = Allotment
	}
}

// renumbered reports whether the statement has the units under another ISIN than the ledger does, as after a split.
func (r *reconciling) renumbered(c *Check) bool {
	return c.Event.ISIN != "" && slices.ContainsFunc(r.book.positions[c.Security.index], func(p *Position) bool {
		return p.Account == c.Account && len(p.Lots) > 0 && p.ISIN() != c.Event.ISIN
	})
}

// simpleRatio returns after:before in small whole numbers, allowing for a fraction that was not allotted.
func simpleRatio(after, before money.Decimal) (Ratio, bool) {
	for old := int64(1); old <= 10 && before.IsPos(); old++ {
		ratio := Ratio{New: money.Scale(after, money.Int(old), before).RoundHAZ(0), Old: money.Int(old)}
		given := ratio.Of(before)
		if given.Equal(after) || given.Trunc(0).Equal(after) {
			return ratio, true
		}
	}
	return Ratio{}, false
}

// blameMissingPeriods takes back the guess of an IPO where the ledger explains less than most of a statement.
func blameMissingPeriods(checks []Check) {
	margin := map[AccountID]int{}
	for _, c := range checks {
		if c.Cause == "" {
			margin[c.Account]++
		} else {
			margin[c.Account]--
		}
	}
	for i, c := range checks {
		if c.Cause == Allotment && margin[c.Account] < 0 {
			checks[i].Cause = MissingPeriod
		}
	}
}
