package pricing

import (
	"math"

	"agent-gateway/domain/options"
	"agent-gateway/domain/options/chains"
	"agent-gateway/domain/shared/money"
)

// InterestRate discounts option prices. The forward price comes from the market, so the rate matters little.
const InterestRate = 0.06

// Pricer values the contracts of one series.
type Pricer struct {
	*chains.Series
	Spot, Forward, Years float64
}

// NewPricer returns nil if the series is nil, had expired when the chain was observed, or the chain has no spot price.
func NewPricer(c *chains.Chain, s *chains.Series) *Pricer {
	if s == nil || !s.ExpiresAt.After(c.ObservedAt) || !c.Spot.IsPos() {
		return nil
	}
	p := &Pricer{
		Series: s,
		Spot:   c.Spot.InexactFloat64(),
		Years:  s.ExpiresAt.Sub(c.ObservedAt).Hours() / 24 / daysPerYear,
	}
	p.Forward = p.forward()
	return p
}

// parityReach is how far from spot, as a fraction of it, a strike may be and still fix the forward price.
const parityReach = 0.05

// forward takes put-call parity at the strike nearest spot, else the future, else spot carried at interest.
// Spot alone would miss dividends, and give calls and puts different volatilities.
func (p *Pricer) forward() float64 {
	growth := math.Exp(InterestRate * p.Years)
	forward := p.Spot * growth
	nearest := parityReach * p.Spot
	if future := p.Quote(options.Future, money.Zero); future.IsLive() {
		forward = markOf(future)
	}
	for _, call := range p.Quotes {
		strike := call.Strike.InexactFloat64()
		distance := math.Abs(strike - p.Spot)
		if call.Kind == options.Call && call.IsLive() && distance < nearest {
			put := p.Quote(options.Put, call.Strike)
			if put.IsLive() && markOf(put)*growth < strike {
				forward = strike + (markOf(call)-markOf(put))*growth
				nearest = distance
			}
		}
	}
	return forward
}

func markOf(q chains.Quote) float64 {
	mark, _ := q.Mark()
	return mark.InexactFloat64()
}

// Valuation is one unit of a contract at a price.
type Valuation struct {
	Kind  options.Kind
	Price float64
	Model Model
	// Volatility is zero for a future or shares.
	Volatility float64
	Greeks     Greeks
}

// Value finds the volatility and Greeks that a price implies. An impossible price has none.
func (p *Pricer) Value(kind options.Kind, strike, price money.Decimal) (v Valuation, possible bool) {
	v = Valuation{Kind: kind, Price: price.InexactFloat64(), Greeks: Greeks{Delta: 1}}
	if !kind.IsOption() {
		return v, true
	}
	v.Model = Model{
		Call:   kind == options.Call,
		Spot:   p.Spot,
		Strike: strike.InexactFloat64(),
		Years:  p.Years,
		Rate:   InterestRate,
		Yield:  InterestRate - math.Log(p.Forward/p.Spot)/p.Years,
	}
	v.Volatility, possible = v.Model.ImpliedVolatility(v.Price)
	if possible {
		v.Greeks = v.Model.Greeks(v.Volatility)
	}
	return v, possible
}

// ValueQuote is Value at the quote's mark.
func (p *Pricer) ValueQuote(q chains.Quote) (Valuation, bool) {
	mark, basis := q.Mark()
	v, possible := p.Value(q.Kind, q.Strike, mark)
	return v, possible && basis != ""
}

// Move is a change in the market.
type Move struct {
	// Price and Volatility are fractions: -0.05 is a fall of 5% in price, or of 5 points in volatility.
	Price, Volatility float64
	Days              int
}

// After is the unit's price after the move. Each strike keeps its own volatility, and a future its basis in proportion.
func (v Valuation) After(move Move) float64 {
	if !v.Kind.IsOption() {
		return v.Price * (1 + move.Price)
	}
	m := v.Model
	m.Spot *= 1 + move.Price
	m.Years -= float64(move.Days) / daysPerYear
	return m.Price(v.Volatility + move.Volatility)
}
