package council

import (
	"fmt"
	"slices"

	"agent-gateway/domain/options"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/run"
)

// held is an open position, at today's marks if a fresh chain has them all.
type held struct {
	legs   options.Legs
	payoff options.Payoff
	marked bool
}

func (s *Snapshot) mark(legs options.Legs) held {
	chain := s.Markets[legs[0].Underlying].Chain
	h := held{legs: slices.Clone(legs), marked: s.isFresh(chain) && chain.Marks(legs)}
	for i := 0; h.marked && i < len(legs); i++ {
		h.legs[i].Price, _ = chain.Quote(legs[i].Contract).Mark()
	}
	h.payoff = h.legs.Payoff()
	return h
}

// outranks puts first what can be priced, and then what can lose most.
func (h held) outranks(other held) bool {
	if other.legs == nil || h.marked != other.marked {
		return other.legs == nil || h.marked
	}
	return !other.payoff.UnlimitedLoss && !h.payoff.LosesAtMost(other.payoff.MaxLoss.Decimal())
}

// riskiest examines every position, and chooses one to discuss.
func (s *sitting) riskiest() (chosen held) {
	limit := s.limit(rupees)
	for _, legs := range s.Book {
		if s.Underlying != "" && legs[0].Underlying != s.Underlying {
			continue
		}
		h := s.mark(legs)
		name := fmt.Sprintf("%s %s %s", legs[0].Underlying, legs[0].Expiry, legs.Strategy())
		step := run.Step{
			Check:     "position_risk",
			Rule:      "What a position can still lose by expiry must be within the limit.",
			Threshold: "at most " + sum(limit),
			Inputs: []run.Figure{
				{Name: name, Value: describe(legs), Source: options.LedgerSource, AsOf: s.Day().String()},
			},
			Outcome: run.PassIf(h.payoff.LosesAtMost(limit)),
			Result:  fmt.Sprintf("%s: the greatest further loss is %s.", name, lossInWords(h.payoff)),
		}
		if isCovered(legs) {
			step.Outcome = run.Pass
			step.Result = name + ": shares cover the calls."
		} else if !h.marked {
			step.Result = fmt.Sprintf("%s: the greatest loss is %s, from entry since it has no fresh marks.", name,
				lossInWords(h.payoff))
		}
		s.record(Risk, step)
		if !isCovered(legs) && h.outranks(chosen) {
			chosen = h
		}
	}
	step := run.Step{
		Check:  "position",
		Rule:   "Discuss the priced position that can lose most.",
		Result: "No open position puts money at risk.",
	}
	if chosen.legs != nil {
		step.Result = fmt.Sprintf("%s expiring %s.", chosen.legs[0].Underlying, chosen.legs[0].Expiry)
	}
	s.require(chosen.legs != nil, step)
	return chosen
}

// adjustment caps a position that is over its limit if any strike can, and otherwise closes it.
func (s *sitting) adjustment(h held) *Motion {
	step := run.Step{
		Check: "adjustment",
		Rule: "Buy the furthest protection that brings the loss within the limit; failing that, " +
			"or if it is within already, consider closing.",
		Threshold: "at most " + sum(s.maxLoss()),
		Result:    "The chain has no price for one of its legs.",
	}
	if !h.marked {
		return s.put("", nil, nil, step)
	}
	wings := s.wings(h.legs)
	if !h.payoff.LosesAtMost(s.maxLoss()) && slices.Concat(h.legs, wings).Payoff().LosesAtMost(s.maxLoss()) {
		return s.put("BUY_PROTECTION", wings, h.legs, step)
	}
	// Shares that were cover stay with the portfolio.
	contracts := slices.DeleteFunc(slices.Clone(h.legs), func(leg options.Leg) bool {
		return leg.Kind == options.Shares
	})
	var closing options.Legs
	for _, leg := range contracts {
		closing = append(closing, s.deal(s.market.Chain.Quote(leg.Contract), leg.Quantity.Neg()))
	}
	motion := s.put("CLOSE_POSITION", closing, contracts, step)
	motion.Adjusts = h.legs
	return motion
}

// wings flatten whichever tails lose money, in whole lots.
func (s *sitting) wings(legs options.Legs) options.Legs {
	falling, rising := legs.Tails()
	var choices []options.Legs
	for i, tail := range []money.Decimal{falling, rising} {
		rungs := slices.DeleteFunc(s.ladder([]options.Kind{options.Put, options.Call}[i]), func(r rung) bool {
			return r.delta > 0.5
		})
		if tail.IsNeg() && len(rungs) > 0 && s.pricer.LotSize > 0 {
			choices = append(choices,
				s.inwards(rungs, money.Scale(tail.Neg(), money.Int(1), s.lots(1)).Ceil().Mul(s.lots(1))))
		}
	}
	return s.narrow(legs, choices)
}
