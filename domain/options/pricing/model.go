// Package pricing works out options' model prices, implied volatilities and Greeks.
package pricing

import "math"

// Model is a European option under Black-Scholes-Merton. Rates are continuous, and a year has 365 days.
type Model struct {
	Call                bool
	Spot, Strike, Years float64
	// Rate discounts. Yield is whatever else separates the forward price from Spot, such as dividends.
	Rate, Yield float64
}

// Greeks are one unit's sensitivities, as traders quote them.
type Greeks struct {
	Delta float64 `json:"delta"`
	Gamma float64 `json:"gamma"`
	Theta float64 `json:"theta" jsonschema:"Per calendar day"`
	Vega  float64 `json:"vega" jsonschema:"Per point of volatility"`
	Rho   float64 `json:"rho" jsonschema:"Per point of interest"`
}

const daysPerYear = 365

// Plus adds quantity units of other.
func (g Greeks) Plus(other Greeks, quantity float64) Greeks {
	return Greeks{
		Delta: g.Delta + quantity*other.Delta,
		Gamma: g.Gamma + quantity*other.Gamma,
		Theta: g.Theta + quantity*other.Theta,
		Vega:  g.Vega + quantity*other.Vega,
		Rho:   g.Rho + quantity*other.Rho,
	}
}

// normal and density are the standard normal distribution function and its derivative.
func normal(x float64) float64  { return math.Erfc(-x/math.Sqrt2) / 2 }
func density(x float64) float64 { return math.Exp(-x*x/2) / (math.Sqrt2 * math.SqrtPi) }

// present returns today's value of the underlying and of the strike, and 1 for a call or -1 for a put.
func (m Model) present() (asset, cash, sign float64) {
	sign = -1
	if m.Call {
		sign = 1
	}
	return m.Spot * math.Exp(-m.Yield*m.Years), m.Strike * math.Exp(-m.Rate*m.Years), sign
}

// Price is the option's value at that yearly volatility. With no time or no volatility left, it is the intrinsic value.
func (m Model) Price(volatility float64) float64 {
	m.Years = max(m.Years, 0)
	asset, cash, sign := m.present()
	deviation := volatility * math.Sqrt(m.Years)
	if deviation <= 0 {
		return max(sign*(asset-cash), 0)
	}
	d1 := math.Log(asset/cash)/deviation + deviation/2
	return sign * (asset*normal(sign*d1) - cash*normal(sign*(d1-deviation)))
}

// Greeks needs both time and volatility above zero.
func (m Model) Greeks(volatility float64) Greeks {
	asset, cash, sign := m.present()
	deviation := volatility * math.Sqrt(m.Years)
	d1 := math.Log(asset/cash)/deviation + deviation/2
	assetLeg := sign * asset * normal(sign*d1)
	cashLeg := sign * cash * normal(sign*(d1-deviation))
	peak := asset * density(d1)
	return Greeks{
		Delta: assetLeg / m.Spot,
		Gamma: peak / (m.Spot * m.Spot * deviation),
		Theta: (m.Yield*assetLeg - m.Rate*cashLeg - peak*deviation/(2*m.Years)) / daysPerYear,
		Vega:  peak * math.Sqrt(m.Years) / 100,
		Rho:   cashLeg * m.Years / 100,
	}
}

// resolution is the smallest part of a price that is not rounding error.
const resolution = 1e-12

// ImpliedVolatility returns the volatility that gives price. There is none for a price at or below
// the intrinsic value, at or above what the option can deliver, or once it has expired.
func (m Model) ImpliedVolatility(price float64) (volatility float64, exists bool) {
	asset, cash, sign := m.present()
	// By put-call parity, the time value is the price of whichever option is out of the money.
	timeValue := price - max(sign*(asset-cash), 0)
	low := min(asset, cash)
	high := max(asset, cash)
	hasTimeValue := m.Years > 0 && price > 0 && timeValue > resolution*price
	belowCeiling := timeValue < low*(1-resolution)
	if !hasTimeValue || !belowCeiling {
		return 0, false
	}
	return impliedDeviation(timeValue, low, high) / math.Sqrt(m.Years), true
}

// impliedDeviation returns volatility times the root of time, for a call on an asset worth low with a strike of high.
// Newton's method runs on the logarithm of the price, which stays well behaved far from the money,
// and bisection catches any step that leaves the bracket.
func impliedDeviation(price, low, high float64) float64 {
	moneyness := math.Log(low / high)
	deviation := max(-moneyness/math.Sqrt(-2*math.Log(price/high)), math.Sqrt2*math.SqrtPi*price/low)
	below := 0.0
	above := 40.0
	for range 100 {
		d1 := moneyness/deviation + deviation/2
		value := low*normal(d1) - high*normal(d1-deviation)
		step := math.Log(price/value) * value / (low * density(d1))
		if math.Abs(step) <= 1e-9*deviation {
			return deviation + step
		}
		if value < price {
			below = deviation
		} else {
			above = deviation
		}
		deviation += step
		if !(below < deviation && deviation < above) {
			deviation = (below + above) / 2
		}
	}
	return deviation
}
