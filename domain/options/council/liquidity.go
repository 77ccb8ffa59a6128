package council

import (
	"fmt"
	"slices"
	"strings"

	"agent-gateway/domain/options/chains"
	"agent-gateway/domain/options/strategies"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/trace"
)

const (
	// leastOpenInterest and leastVolume are in lots.
	leastOpenInterest = 50
	leastVolume       = 20
	// mostSpread is the part of the legs' value that crossing their spreads may cost.
	mostSpread = 0.05
)

func isLiquid(q chains.Quote) bool {
	return q.IsLive() && q.OpenInterest >= leastOpenInterest && q.Volume >= leastVolume
}

func (s *sitting) liquidityVote(motion *Motion) Vote {
	const rule = "Favour a trade that can be entered and left cheaply."
	depth := s.record(Liquidity, s.checkDepth(motion.Legs))
	spread := s.record(Liquidity, s.checkSpreads(motion.Legs))
	stance := Against
	if depth.Outcome == trace.Pass && spread.Outcome == trace.Pass {
		stance = For
	}
	figures := slices.Concat(depth.Inputs, spread.Inputs)
	return s.vote(Liquidity, stance, rule, depth.Result+" "+spread.Result, figures...)
}

func (s *sitting) checkDepth(legs strategies.Legs) trace.Step {
	step := trace.Step{
		Check:     "depth",
		Rule:      "Every leg must be held and traded by others.",
		Threshold: fmt.Sprintf("%d lots open and %d traded that day", leastOpenInterest, leastVolume),
		Result:    "Every leg trades freely.",
	}
	var thin []string
	for _, leg := range legs {
		q := s.market.Chain.Quote(leg.Contract)
		activity := fmt.Sprintf("%d open, %d traded", q.OpenInterest, q.Volume)
		step.Inputs = append(step.Inputs, s.quoted(leg.String(), activity))
		if !isLiquid(q) {
			thin = append(thin, leg.String())
		}
	}
	step.Outcome = trace.PassIf(thin == nil)
	if thin != nil {
		step.Result = "Too thin: " + strings.Join(thin, ", ") + "."
	}
	return step
}

func (s *sitting) checkSpreads(legs strategies.Legs) trace.Step {
	var cost, value money.Decimal
	assumed := false
	for _, leg := range legs {
		q := s.market.Chain.Quote(leg.Contract)
		mark, _ := q.Mark()
		cost = cost.Add(leg.Quantity.Mul(leg.Price.Sub(mark)))
		value = value.Add(leg.Quantity.Abs().Mul(mark))
		assumed = assumed || !q.IsTwoSided()
	}
	share := cost.InexactFloat64() / value.InexactFloat64()
	step := trace.Step{
		Check:     "spread",
		Rule:      "Crossing the spreads must cost little of the legs' value.",
		Threshold: "at most " + percent(mostSpread),
		Inputs: []trace.Figure{
			s.quoted("cost of spreads", money.Rounded(cost).String()),
			s.quoted("value of legs", money.Rounded(value).String()),
		},
		Outcome: trace.PassIf(share <= mostSpread),
		Result:  "Spreads cost " + percent(share) + ".",
	}
	if assumed {
		step.Result = "Spreads are not quoted; the allowance for them is " + percent(share) + "."
	}
	return step
}
