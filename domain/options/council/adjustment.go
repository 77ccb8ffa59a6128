package council

import (
	"fmt"
	"slices"

	"agent-gateway/domain/options"
	"agent-gateway/domain/options/book"
	"agent-gateway/domain/options/strategies"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/trace"
)

// openPosition is a position in the book. Its legs are at today's prices if a fresh chain has them all,
// which marked says, and otherwise at their entry prices.
type openPosition struct {
	legs   strategies.Legs
	payoff strategies.Payoff
	marked bool
}

func (s *Snapshot) markToMarket(legs strategies.Legs) openPosition {
	chain := s.Markets[legs[0].Underlying].Chain
	p := openPosition{legs: slices.Clone(legs), marked: s.isFresh(chain) && chain.Marks(legs)}
	if p.marked {
		for i, leg := range legs {
			p.legs[i].Price, _ = chain.Quote(leg.Contract).Mark()
		}
	}
	p.payoff = p.legs.Payoff()
	return p
}

// outranks puts first what can be priced, and then what can lose most.
func (p openPosition) outranks(other openPosition) bool {
	switch {
	case other.legs == nil:
		return true
	case p.marked != other.marked:
		return p.marked
	}
	return !other.payoff.UnlimitedLoss && !p.payoff.LosesAtMost(other.payoff.MaxLoss.Decimal())
}

// riskiest examines every position, and chooses one to discuss.
func (s *sitting) riskiest() (chosen openPosition) {
	for _, legs := range s.Book {
		if s.Underlying != "" && legs[0].Underlying != s.Underlying {
			continue
		}
		position := s.markToMarket(legs)
		s.record(Risk, s.checkPosition(legs, position))
		if !isCovered(legs) && position.outranks(chosen) {
			chosen = position
		}
	}
	step := trace.Step{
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

// checkPosition takes a position both as it was entered and as it is marked today.
func (s *sitting) checkPosition(entered strategies.Legs, today openPosition) trace.Step {
	limit := s.limit(rupees)
	name := fmt.Sprintf("%s %s %s", entered[0].Underlying, entered[0].Expiry, entered.Strategy())
	loss := lossInWords(today.payoff)
	step := trace.Step{
		Check:     "position_risk",
		Rule:      "What a position can still lose by expiry must be within the limit.",
		Threshold: "at most " + inWords(limit),
		Inputs: []trace.Figure{
			{Name: name, Value: describe(entered), Source: book.LedgerSource, AsOf: s.Day().String()},
		},
		Outcome: trace.PassIf(today.payoff.LosesAtMost(limit)),
	}
	switch {
	case isCovered(entered):
		step.Outcome = trace.Pass
		step.Result = name + ": shares cover the calls."
	case today.marked:
		step.Result = fmt.Sprintf("%s: the greatest further loss is %s.", name, loss)
	default:
		step.Result = fmt.Sprintf("%s: the greatest loss is %s, from entry since it has no fresh marks.", name, loss)
	}
	return step
}

// adjustment caps a position that is over its limit if any strike can, and otherwise closes it.
func (s *sitting) adjustment(position openPosition) *Motion {
	step := trace.Step{
		Check: "adjustment",
		Rule: "Buy the furthest protection that brings the loss within the limit; failing that, " +
			"or if it is within already, consider closing.",
		Threshold: "at most " + inWords(s.maxLoss()),
		Result:    "The chain has no price for one of its legs.",
	}
	if !position.marked {
		return s.put("", nil, nil, step)
	}
	wings := s.wings(position.legs)
	protected := slices.Concat(position.legs, wings).Payoff()
	if !position.payoff.LosesAtMost(s.maxLoss()) && protected.LosesAtMost(s.maxLoss()) {
		return s.put("BUY_PROTECTION", wings, position.legs, step)
	}
	// Shares that were cover stay with the portfolio.
	contracts := slices.DeleteFunc(slices.Clone(position.legs), func(leg strategies.Leg) bool {
		return leg.Kind == options.Shares
	})
	var closing strategies.Legs
	for _, leg := range contracts {
		closing = append(closing, s.deal(s.market.Chain.Quote(leg.Contract), leg.Quantity.Neg()))
	}
	motion := s.put("CLOSE_POSITION", closing, contracts, step)
	motion.Adjusts = position.legs
	return motion
}

// wings returns the options to buy so that the legs stop losing in a large fall and in a large rise.
func (s *sitting) wings(legs strategies.Legs) strategies.Legs {
	falling, rising := legs.Tails()
	choices := slices.Concat(s.wingChoices(options.Put, falling), s.wingChoices(options.Call, rising))
	return s.narrow(legs, choices)
}

// wingChoices lists the out-of-the-money options that would offset a tail's exposure, in whole lots.
// It returns one list, or none if the tail loses nothing or nothing can be bought.
func (s *sitting) wingChoices(kind options.Kind, exposure money.Decimal) []strategies.Legs {
	rungs := slices.DeleteFunc(s.ladder(kind), func(r rung) bool { return r.delta > 0.5 })
	if !exposure.IsNeg() || len(rungs) == 0 || s.pricer.LotSize <= 0 {
		return nil
	}
	lot := s.lots(1)
	lots := money.Scale(exposure.Neg(), money.Int(1), lot).Ceil()
	return []strategies.Legs{s.inwards(rungs, lots.Mul(lot))}
}
