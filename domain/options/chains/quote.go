package chains

import (
	"agent-gateway/domain/options"
	"agent-gateway/domain/shared/money"
)

// Quote is one contract's prices. A zero price was not given.
type Quote struct {
	Kind   options.Kind  `json:"kind"`
	Strike money.Decimal `json:"strike,omitzero"`
	Bid    money.Decimal `json:"bid,omitzero"`
	Ask    money.Decimal `json:"ask,omitzero"`
	// Last is from the chain's own day. An earlier day's trade says nothing of today's price.
	Last money.Decimal `json:"last,omitzero"`
	// Theoretical is the exchange's settlement price for a contract that did not trade.
	Theoretical money.Decimal `json:"theoretical,omitzero"`
	// Volume and OpenInterest are in lots.
	Volume       int64 `json:"volume,omitempty"`
	OpenInterest int64 `json:"open_interest,omitempty"`
}

// IsTwoSided reports whether it has a usable bid and ask.
func (q Quote) IsTwoSided() bool { return q.Bid.IsPos() && !q.Ask.LessThan(q.Bid) }

// IsLive reports whether the market, and not a formula, priced it.
func (q Quote) IsLive() bool { return q.IsTwoSided() || q.Last.IsPos() }

var half = money.Must("0.5")

// Mark is the best estimate of its price, and what that rests on. basis is blank if there is none.
func (q Quote) Mark() (price money.Decimal, basis string) {
	switch {
	case q.IsTwoSided():
		return q.Bid.Add(q.Ask).Mul(half), "MID"
	case q.Last.IsPos():
		return q.Last, "TRADED"
	case q.Theoretical.IsPos():
		return q.Theoretical, "THEORETICAL"
	}
	return money.Zero, ""
}

// A bhavcopy has no bids or asks, so dealing is assumed to cost this much each way: a percentage, and at least a tick.
var (
	optionSlippage = money.Int(1)
	futureSlippage = money.Must("0.02")
	tick           = money.Must("0.05")
)

// Dealt is the price of dealing at once: the ask or the bid, or else the mark made worse by an allowance.
func (q Quote) Dealt(buying bool) money.Decimal {
	if q.IsTwoSided() && buying {
		return q.Ask
	}
	if q.IsTwoSided() {
		return q.Bid
	}
	mark, _ := q.Mark()
	rate := optionSlippage
	if q.Kind == options.Future {
		rate = futureSlippage
	}
	allowance := money.Max(money.Paise(money.Percent(mark, rate)), tick)
	if buying {
		return mark.Add(allowance)
	}
	return money.Max(mark.Sub(allowance), money.Zero)
}
