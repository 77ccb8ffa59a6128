package book

import (
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Record counts the campaigns that ended, after charges. One that broke even is neither won nor lost.
type Record struct {
	Ended, Wins, Losses int
	// Won and Lost are both positive.
	Won, Lost money.Decimal
}

// Record counts the campaigns whose last trade is among the period's.
func (r Realised) Record() (record Record) {
	counted := map[*Campaign]bool{}
	for _, t := range r.Trades {
		c := t.Campaign
		if c.Ended() != t.Closed.Date || counted[c] {
			continue
		}
		counted[c] = true
		record.Ended++
		if c.Net.IsPos() {
			record.Wins++
			record.Won = record.Won.Add(c.Net)
		} else if c.Net.IsNeg() {
			record.Losses++
			record.Lost = record.Lost.Sub(c.Net)
		}
	}
	return record
}

// Drawdown is the deepest fall in realised profit after charges, from one day's close to a later one's.
type Drawdown struct {
	Depth money.Decimal
	// From is the first day of the fall and To its bottom.
	From, To calendar.Date
}

// Drawdown is zero if profit never fell.
func (r Realised) Drawdown() (deepest Drawdown) {
	var fall Drawdown
	for i, t := range r.Trades {
		fall.Depth = fall.Depth.Sub(t.Profit()).Add(t.Charges)
		lastOfDay := i+1 == len(r.Trades) || r.Trades[i+1].Closed.Date != t.Closed.Date
		if !lastOfDay {
			continue
		}
		fall.To = t.Closed.Date
		if fall.From.IsZero() {
			fall.From = fall.To
		}
		if !fall.Depth.IsPos() {
			fall = Drawdown{}
		} else if fall.Depth.GreaterThan(deepest.Depth) {
			deepest = fall
		}
	}
	return deepest
}
