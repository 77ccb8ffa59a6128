package reconcile

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/money"
)

var one = money.Int(1)

// explainShortfall guesses why a statement shows more units than the ledger, whose own units cost ledgerCost.
func (c *balanceChecker) explainShortfall(check *Check, stated balance, ledgerCost money.Decimal) {
	ratio, isSimple := simpleRatio(check.Stated, check.Replayed)
	isListed := check.Security.Listed != ledger.No

	// Free shares leave the cost as it was. Without a cost to go by, only a whole multiple suggests them.
	sameCost := stated.costKnown && ledger.Within(stated.cost, ledgerCost, money.Percent(ledgerCost, one))
	wholeMultiple := !stated.costKnown && isSimple && ratio.Old.Equal(one) && isListed
	if check.Replayed.IsPos() && (sameCost || wholeMultiple) {
		c.proposeSplitOrBonus(check, ratio)
		return
	}

	purchase := check.newEvent(ledger.Buy, 0)
	purchase.Quantity = check.Stated.Sub(check.Replayed)
	if stated.costKnown && stated.cost.GreaterThan(ledgerCost) {
		purchase.Amount = stated.cost.Sub(ledgerCost)
	}
	check.Missing = []ledger.Event{purchase}
	check.Cause = MissingPeriod
	if check.Replayed.IsZero() && isListed {
		check.Cause = Allotment
	}
}

// proposeSplitOrBonus takes the ratio of units after to units before, which may be zero.
func (c *balanceChecker) proposeSplitOrBonus(check *Check, ratio ledger.Ratio) {
	// A split changes the ISIN, and a bonus does not.
	underOtherISIN := func(p *lots.Position) bool {
		return p.Account == check.Account && len(p.Lots) > 0 && p.ISIN() != check.Event.ISIN
	}
	var action ledger.Event
	if check.Event.ISIN != "" && slices.ContainsFunc(c.book.PositionsOf(check.Security), underOtherISIN) {
		check.Cause = MissingSplit
		action = check.newEvent(ledger.Split, 0)
	} else {
		check.Cause = MissingBonus
		action = check.newEvent(ledger.Bonus, 0)
		if !ratio.IsZero() {
			ratio.New = ratio.New.Sub(ratio.Old)
		}
	}
	action.SetDetails(ledger.Details{Ratio: ratio})
	check.Missing = []ledger.Event{action}
}

// simpleRatio returns after:before in small whole numbers, allowing for a fraction that was not allotted.
func simpleRatio(after, before money.Decimal) (ledger.Ratio, bool) {
	const mostOldUnits = 10
	for old := int64(1); old <= mostOldUnits && before.IsPos(); old++ {
		ratio := ledger.Ratio{New: money.Scale(after, money.Int(old), before).RoundHAZ(0), Old: money.Int(old)}
		resulting := ratio.Of(before)
		if resulting.Equal(after) || resulting.Trunc(0).Equal(after) {
			return ratio, true
		}
	}
	return ledger.Ratio{}, false
}

// preferMissingPeriod takes back the guess of an IPO in an account where most of one day's balances differ.
// A missing tradebook is then the likelier cause.
func preferMissingPeriod(checks []Check) {
	agreeingLessDiffering := map[ledger.AccountID]int{}
	for _, c := range checks {
		if c.Cause == "" {
			agreeingLessDiffering[c.Account]++
		} else {
			agreeingLessDiffering[c.Account]--
		}
	}
	for i, c := range checks {
		if c.Cause == Allotment && agreeingLessDiffering[c.Account] < 0 {
			checks[i].Cause = MissingPeriod
		}
	}
}
