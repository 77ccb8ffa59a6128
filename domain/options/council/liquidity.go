package council

import (
	"fmt"
	"slices"
	"strings"

	"agent-gateway/domain/options"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/run"
)

const (
	// In lots.
	leastOpenInterest, leastVolume = 50, 20
	// mostSpread is the part of the legs' value that crossing their spreads may cost.
	mostSpread = 0.05
)

func isLiquid(q options.Quote) bool {
	return q.IsLive() && q.OpenInterest >= leastOpenInterest && q.Volume >= leastVolume
}

func (s *sitting) liquidityVote(motion *Motion) Vote {
	depth := run.Step{
		Check: "depth", Rule: "Every leg must be held and traded by others.", Result: "Every leg trades freely.",
		Threshold: fmt.Sprintf("%d lots open and %d traded that day", leastOpenInterest, leastVolume),
	}
	var thin []string
	var cost, value money.Decimal
	assumed := false
	for _, leg := range motion.Legs {
		q := s.market.Chain.Quote(leg.Contract)
		depth.Inputs = append(depth.Inputs,
			s.quoted(leg.String(), fmt.Sprintf("%d open, %d traded", q.OpenInterest, q.Volume)))
		if !isLiquid(q) {
			thin = append(thin, leg.String())
		}
		mark, _ := q.Mark()
		cost = cost.Add(leg.Quantity.Mul(leg.Price.Sub(mark)))
		value = value.Add(leg.Quantity.Abs().Mul(mark))
		assumed = assumed || !q.IsTwoSided()
	}
	depth.Outcome = run.PassIf(thin == nil)
	if thin != nil {
		depth.Result = "Too thin: " + strings.Join(thin, ", ") + "."
	}
	s.record(Liquidity, depth)

	share := cost.InexactFloat64() / value.InexactFloat64()
	spread := run.Step{
		Check:     "spread",
		Rule:      "Crossing the spreads must cost little of the legs' value.",
		Threshold: "at most " + percent(mostSpread),
		Inputs: []run.Figure{
			s.quoted("cost of spreads", money.Rounded(cost).String()),
			s.quoted("value of legs", money.Rounded(value).String()),
		},
		Outcome: run.PassIf(share <= mostSpread),
		Result:  "Spreads cost " + percent(share) + ".",
	}
	if assumed {
		spread.Result = "Spreads are not quoted; the allowance for them is " + percent(share) + "."
	}
	s.record(Liquidity, spread)

	stance := Against
	if thin == nil && share <= mostSpread {
		stance = For
	}
	return s.vote(Liquidity, stance, "Favour a trade that can be entered and left cheaply.",
		depth.Result+" "+spread.Result, slices.Concat(depth.Inputs, spread.Inputs)...)
}
