package returns

import (
	"errors"
	"math"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Flow is money that changed hands on a day: negative when the investor paid it.
type Flow struct {
	Date   calendar.Date
	Amount money.Decimal
}

// The reasons that flows have no XIRR.
var (
	ErrOneDay = errors.New("no time has passed between the cash flows")
	ErrOneWay = errors.New("the cash flows all go one way")
	ErrNoRate = errors.New("no yearly rate makes the cash flows sum to zero")
)

// XIRR returns the yearly rate, on a 365-day year, at which the flows' present value is zero. 0.1 is 10%.
// Flows must be oldest first. Where several rates fit, it is the one that Newton's method
// reaches from a plain estimate, as in spreadsheets.
func XIRR(flows []Flow) (float64, error) {
	if len(flows) == 0 || flows[0].Date == flows[len(flows)-1].Date {
		return 0, ErrOneDay
	}
	var terms discounted
	var paid, received float64
	for _, flow := range flows {
		if amount := money.Float(flow.Amount); amount != 0 {
			terms = append(terms, term{float64(flow.Date-flows[0].Date) / 365, amount})
			paid += max(-amount, 0)
			received += max(amount, 0)
		}
	}
	if paid == 0 || received == 0 {
		return 0, ErrOneWay
	}
	if terms[0].years == terms[len(terms)-1].years {
		return 0, ErrOneDay
	}
	estimate := min(max(received/paid-1, -0.9), 0.1)
	if rate, found := terms.newton(estimate); found {
		return rate, nil
	}
	return terms.search(math.Log1p(estimate))
}

// term is a flow, some years after the first.
type term struct{ years, amount float64 }

type discounted []term

// at returns the present value and its slope at a continuous rate, both scaled so that no term overflows.
func (terms discounted) at(growth float64) (value, slope float64) {
	pivot := terms[0].years
	if growth < 0 {
		pivot = terms[len(terms)-1].years
	}
	for _, t := range terms {
		worth := t.amount * math.Exp(-growth*(t.years-pivot))
		value += worth
		slope -= t.years * worth
	}
	return value, slope
}

func (terms discounted) newton(rate float64) (float64, bool) {
	for range 50 {
		value, slope := terms.at(math.Log1p(rate))
		step := value / slope * (1 + rate)
		rate -= step
		if !(rate > -1) || math.IsInf(rate, 0) {
			break
		}
		if math.Abs(step) < 1e-11*(1+rate) {
			return rate, true
		}
	}
	return 0, false
}

// A continuous rate above mostGrowth overflows as a yearly one.
// leastGrowth allows for losing all but a trillionth in a day.
const (
	mostGrowth  = 700
	leastGrowth = -10_000
)

// search widens outward from a continuous rate until the present value changes sign, then bisects.
// On that scale, a loss of 99.99% is as easy to find as a gain.
func (terms discounted) search(from float64) (float64, error) {
	isGain := func(growth float64) bool {
		value, _ := terms.at(growth)
		return value > 0
	}
	start := isGain(from)
	for near := 0.0; near < -leastGrowth; {
		far := max(near+0.01, near*1.05)
		for _, side := range []float64{-1, 1} {
			same := from + side*near
			other := min(from+side*far, mostGrowth)
			if isGain(other) == start {
				continue
			}
			for range 60 {
				middle := (same + other) / 2
				if isGain(middle) == start {
					same = middle
				} else {
					other = middle
				}
			}
			return math.Expm1(same), nil
		}
		near = far
	}
	return 0, ErrNoRate
}
