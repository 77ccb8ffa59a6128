package whatif

import (
	"sort"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

// Tradable cuts a quantity to what can be sold: thousandths of an open-ended fund's units, else whole ones.
func Tradable(security *ledger.Security, quantity money.Decimal) money.Decimal {
	if isOpenEndedFund(security) {
		return quantity.Trunc(3)
	}
	return quantity.Trunc(0)
}

func smallestTrade(security *ledger.Security) money.Decimal {
	if isOpenEndedFund(security) {
		return money.Must("0.001")
	}
	return money.Int(1)
}

func isOpenEndedFund(security *ledger.Security) bool {
	return security.Class.IsFund() && security.Listed != ledger.Yes
}

// leastQuantity returns the least tradable quantity that passes the test, above one quantity and up to another.
// It searches by halves, so any quantity above one that passes must pass too.
func leastQuantity(
	security *ledger.Security, above, upTo money.Decimal, passes func(money.Decimal) bool,
) (quantity money.Decimal, found bool) {
	step := smallestTrade(security)
	start := Tradable(security, above)
	width := Tradable(security, upTo).Sub(start)
	steps, _ := money.Scale(width, money.Int(1), step).Int64()
	candidate := func(i int) money.Decimal { return start.Add(step.Mul(money.Int(int64(i + 1)))) }
	first := sort.Search(int(steps), func(i int) bool { return passes(candidate(i)) })
	return candidate(first), first < int(steps)
}
