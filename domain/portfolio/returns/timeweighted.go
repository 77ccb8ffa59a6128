package returns

import (
	"cmp"
	"math"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Growth is a time-weighted return, over the days on which something was held.
type Growth struct {
	Total float64
	Days  int
}

// Yearly is false for less than a year, which is not annualised.
func (g Growth) Yearly() (float64, bool) {
	return math.Pow(1+g.Total, 365/float64(g.Days)) - 1, g.Days >= 365
}

// paymentDays is how long after a sale a dividend may still belong to the units sold.
const paymentDays = 45

// TimeWeighted chains the growth from each day on which money moved to the next, so that its timing does not count.
func (r *Record) TimeWeighted() (Growth, error) {
	days := r.active
	if len(days) == 0 {
		return Growth{}, ErrNothingHeld
	}
	var g Growth
	var held, heldAtSale float64
	var last, lastSale calendar.Date
	factor := 1.0
	for i, w := range r.worthOn(days) {
		if !w.isKnown() {
			return Growth{}, &UnpricedDayError{Date: days[i]}
		}
		if held > 0 {
			factor = factor * w.before / held
			g.Days += int(days[i] - last)
		}
		// Income is a yield on the capital that earned it, which may have been sold by the time that it is paid.
		capital := w.before
		if capital == 0 || days[i]-lastSale <= paymentDays {
			capital = max(capital, heldAtSale)
		}
		capital = cmp.Or(capital, w.bought)
		if capital > 0 {
			factor *= 1 + w.income/capital
		}
		// The day's own trades gain or lose by their charges, and by the gap between their prices and the close.
		if atRisk := w.before + w.bought; atRisk > 0 {
			factor *= max(0, w.after+w.sold) / atRisk
		}
		if w.sold > 0 {
			heldAtSale = w.before + w.bought
			lastSale = days[i]
		}
		held = w.after
		last = days[i]
	}
	if held > 0 {
		factor = factor * money.Float(r.Value) / held
		g.Days += int(r.end - last)
	}
	g.Total = factor - 1
	if math.IsInf(factor, 0) || math.IsNaN(factor) {
		return Growth{}, ErrTooLarge
	}
	return g, nil
}
