package council

import (
	"fmt"
	"slices"

	"agent-gateway/domain/options"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/run"
)

// bookLimits is how many positions' limits the whole book may lose.
const bookLimits = 4

// sum writes money for a sentence. A run.Figure stays a plain number.
func sum(amount money.Decimal) string { return money.Rounded(amount).Indian() }

// lossInWords is the greatest loss for a sentence.
func lossInWords(p options.Payoff) string {
	if p.UnlimitedLoss {
		return lossOf(p)
	}
	return p.MaxLoss.Indian()
}

// lossOf is the same for a figure.
func lossOf(p options.Payoff) string {
	if p.UnlimitedLoss {
		return "unlimited"
	}
	return p.MaxLoss.String()
}

// isCovered tells calls written on shares already owned. They add no loss to that of the shares.
func isCovered(legs options.Legs) bool {
	return !legs.Payoff().UnlimitedLoss && !slices.ContainsFunc(legs, func(leg options.Leg) bool {
		return leg.Kind != options.Shares && leg.Kind != options.Call
	}) && legs[len(legs)-1].Kind == options.Shares
}

func (s *sitting) riskVote(motion *Motion) Vote {
	if motion.Adjusts != nil {
		return s.adjustmentVote(motion)
	}
	const rule = "Veto a loss beyond the limit, and oppose adding to a book that is beyond its own."
	own := s.record(Risk, run.Step{
		Check:     "defined_risk",
		Rule:      "The most that the trade can lose must be known and small.",
		Threshold: "at most " + sum(s.maxLoss()),
		Inputs:    []run.Figure{figure("greatest loss", lossOf(motion.Payoff))},
		Outcome:   run.PassIf(motion.LosesAtMost(s.maxLoss())),
		Result: fmt.Sprintf("Its greatest loss is %s, and the limit (max_loss) is %s.", lossInWords(motion.Payoff),
			sum(s.maxLoss())),
	})
	if own.Outcome == run.Fail {
		return s.vote(Risk, Veto, rule, own.Result, own.Inputs...)
	}
	book, stance := s.bookWith(motion)
	s.record(Risk, book)
	return s.vote(Risk, stance, rule, own.Result+" "+book.Result, slices.Concat(own.Inputs, book.Inputs)...)
}

// bookWith adds up the worst cases of the book, which is in rupees, with the trade made.
func (s *sitting) bookWith(motion *Motion) (run.Step, Stance) {
	limit := s.maxLoss().Mul(money.Int(bookLimits))
	step := run.Step{
		Check: "book_risk", Rule: "With the trade, the book's worst cases must add up to a bearable sum.",
		Threshold: "at most " + sum(limit), Outcome: run.Fail,
	}
	if s.market.Chain.Currency != rupees {
		step.Outcome = run.Skipped
		step.Result = "The book is in another currency."
		return step, For
	}
	joined := slices.Clone(motion.Legs)
	stance := For
	var positions []options.Legs
	for _, legs := range s.Book {
		if legs[0].Underlying == s.underlying && legs[0].Expiry == motion.Expiry && !isCovered(legs) {
			joined = append(joined, legs...)
		} else if !isCovered(legs) {
			positions = append(positions, legs)
		}
	}
	var total money.Decimal
	for _, legs := range append(positions, joined) {
		payoff := legs.Payoff()
		if !payoff.UnlimitedLoss {
			total = total.Add(money.Max(payoff.MaxLoss.Decimal(), money.Zero))
			continue
		}
		step.Result = fmt.Sprintf("The open position in %s expiring %s can lose without limit; cap it first.",
			legs[0].Underlying, legs[0].Expiry)
		stance = Against
		if legs[0].Underlying == s.underlying {
			return step, Veto
		}
	}
	if stance == Against {
		return step, Against
	}
	step.Inputs = []run.Figure{
		{Name: "open positions", Value: fmt.Sprint(len(s.Book)), Source: options.LedgerSource, AsOf: s.Day().String()},
		figure("worst cases together", money.Rounded(total)),
	}
	step.Result = fmt.Sprintf("The book could then lose %s, against a limit of %s.", sum(total), sum(limit))
	step.Outcome = run.PassIf(!total.GreaterThan(limit))
	if step.Outcome == run.Fail {
		return step, Against
	}
	return step, For
}

func (s *sitting) adjustmentVote(motion *Motion) Vote {
	const rule = "Demand a change to a position that can lose more than the limit, and leave any other alone."
	before := motion.Adjusts.Payoff()
	figures := []run.Figure{
		figure("greatest further loss now", lossOf(before)),
		figure("after the trade", lossOf(motion.Payoff)),
		figure("limit", money.Rounded(s.maxLoss())),
	}
	if before.LosesAtMost(s.maxLoss()) {
		return s.vote(Risk, Against, rule, "The position is within its limit, so there is no need to pay the spreads.",
			figures...)
	}
	return s.vote(Risk, For, rule,
		fmt.Sprintf("The position's greatest further loss is %s; the trade brings it to %s.", lossInWords(before),
			lossInWords(motion.Payoff)), figures...)
}
