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

// bookLimits is the whole book's limit, as a multiple of one position's.
const bookLimits = 4

// inWords writes money for a sentence. A trace.Figure stays a plain number.
func inWords(amount money.Decimal) string { return money.Rounded(amount).Indian() }

// lossInWords is the greatest loss for a sentence.
func lossInWords(p strategies.Payoff) string {
	if p.UnlimitedLoss {
		return lossOf(p)
	}
	return p.MaxLoss.Indian()
}

// lossOf is the greatest loss for a trace.Figure.
func lossOf(p strategies.Payoff) string {
	if p.UnlimitedLoss {
		return "unlimited"
	}
	return p.MaxLoss.String()
}

// isCovered reports whether the legs are calls written on shares already owned. They add no loss to that of the shares.
func isCovered(legs strategies.Legs) bool {
	otherKind := func(leg strategies.Leg) bool { return leg.Kind != options.Shares && leg.Kind != options.Call }
	hasShares := legs[len(legs)-1].Kind == options.Shares
	return hasShares && !slices.ContainsFunc(legs, otherKind) && !legs.Payoff().UnlimitedLoss
}

func (s *sitting) riskVote(motion *Motion) Vote {
	if motion.Adjusts != nil {
		return s.adjustmentVote(motion)
	}
	const rule = "Veto a loss beyond the limit, and oppose adding to a book that is beyond its own."
	own := s.record(Risk, trace.Step{
		Check:     "defined_risk",
		Rule:      "The most that the trade can lose must be known and small.",
		Threshold: "at most " + inWords(s.maxLoss()),
		Inputs:    []trace.Figure{figure("greatest loss", lossOf(motion.Payoff))},
		Outcome:   trace.PassIf(motion.LosesAtMost(s.maxLoss())),
		Result: fmt.Sprintf("Its greatest loss is %s, and the limit (max_loss) is %s.", lossInWords(motion.Payoff),
			inWords(s.maxLoss())),
	})
	if own.Outcome == trace.Fail {
		return s.vote(Risk, Veto, rule, own.Result, own.Inputs...)
	}
	book, stance := s.bookWith(motion)
	s.record(Risk, book)
	return s.vote(Risk, stance, rule, own.Result+" "+book.Result, slices.Concat(own.Inputs, book.Inputs)...)
}

// bookWith adds up the worst cases of the book, which is in rupees, with the trade made.
func (s *sitting) bookWith(motion *Motion) (trace.Step, Stance) {
	limit := s.maxLoss().Mul(money.Int(bookLimits))
	step := trace.Step{
		Check:     "book_risk",
		Rule:      "With the trade, the book's worst cases must add up to a bearable sum.",
		Threshold: "at most " + inWords(limit),
		Outcome:   trace.Fail,
	}
	if s.market.Chain.Currency != rupees {
		step.Outcome = trace.Skipped
		step.Result = "The book is in another currency."
		return step, For
	}
	stance := For
	var total money.Decimal
	for _, legs := range s.positionsWith(motion) {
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
	step.Inputs = []trace.Figure{
		{Name: "open positions", Value: fmt.Sprint(len(s.Book)), Source: book.LedgerSource, AsOf: s.Day().String()},
		figure("worst cases together", money.Rounded(total)),
	}
	step.Result = fmt.Sprintf("The book could then lose %s, against a limit of %s.", inWords(total), inWords(limit))
	step.Outcome = trace.PassIf(!total.GreaterThan(limit))
	if step.Outcome == trace.Fail {
		return step, Against
	}
	return step, For
}

// positionsWith returns the book after the trade, without covered calls.
// The trade joins any position on the same underlying and expiry, and comes last.
func (s *sitting) positionsWith(motion *Motion) (positions []strategies.Legs) {
	joined := slices.Clone(motion.Legs)
	for _, legs := range s.Book {
		switch {
		case isCovered(legs):
		case legs[0].Underlying == s.underlying && legs[0].Expiry == motion.Expiry:
			joined = append(joined, legs...)
		default:
			positions = append(positions, legs)
		}
	}
	return append(positions, joined)
}

func (s *sitting) adjustmentVote(motion *Motion) Vote {
	const rule = "Demand a change to a position that can lose more than the limit, and leave any other alone."
	before := motion.Adjusts.Payoff()
	figures := []trace.Figure{
		figure("greatest further loss now", lossOf(before)),
		figure("after the trade", lossOf(motion.Payoff)),
		figure("limit", money.Rounded(s.maxLoss())),
	}
	if before.LosesAtMost(s.maxLoss()) {
		const reason = "The position is within its limit, so there is no need to pay the spreads."
		return s.vote(Risk, Against, rule, reason, figures...)
	}
	reason := fmt.Sprintf("The position's greatest further loss is %s; the trade brings it to %s.",
		lossInWords(before), lossInWords(motion.Payoff))
	return s.vote(Risk, For, rule, reason, figures...)
}
