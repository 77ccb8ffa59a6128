package pricing_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"agent-gateway/domain/options/pricing"
)

// The answers are QuantLib 1.44's, from e2e/quantlib/oracle.py: price, delta, gamma, theta, vega and rho.
func TestPricingGivesQuantLibsAnswers(t *testing.T) {
	for name, c := range map[string]struct {
		pricing.Model
		volatility float64
		want       [6]float64
	}{
		"an index weekly": {pricing.Model{Call: true, Spot: 25005.5, Strike: 25000, Years: 0.0136986301369863, Rate: 0.06, Yield: -0.06}, 0.08,
			[6]float64{118.53970334414784, 0.5811979063115547, 0.0016702805535291436, -13.914783679399047, 11.445312039823792, 1.974603362045105}},
		"five minutes left": {pricing.Model{Spot: 100, Strike: 100, Years: 0.0000095129375951, Rate: 0.06, Yield: 0.01}, 0.3,
			[6]float64{0.036889999546819985, -0.4996103069667876, 4.311528277005959, -5.308732766349932, 0.0012304589831600016, -4.756270994679073e-06}},
		"a call deep in the money": {pricing.Model{Call: true, Spot: 1383.3, Strike: 900, Years: 0.2, Rate: 0.06, Yield: 0.02}, 0.45,
			[6]float64{489.6751312298523, 0.9846374409993837, 0.00010701401325296638, -0.12557466100501644, 0.1842960022688358, 1.74474768180919}},
		"a put below its exercise value": {pricing.Model{Spot: 50, Strike: 120, Years: 2, Rate: 0.07}, 0.6,
			[6]float64{60.516325208955735, -0.6709341688788727, 0.008526212460968316, 0.007527717118540313, 0.25578637382904945, -1.8812606730579873}},
		"far out of the money": {pricing.Model{Call: true, Spot: 100, Strike: 160, Years: 0.05, Rate: 0.06}, 0.5,
			[6]float64{4.531795374543556e-05, 1.885291492109639e-05, 7.320355421057542e-06, -2.5372171749654196e-05, 1.830088855264381e-05, 9.199867691820961e-07}},
	} {
		g := c.Greeks(c.volatility)
		assert.InEpsilonSlice(t, c.want[:], []float64{c.Price(c.volatility), g.Delta, g.Gamma, g.Theta, g.Vega, g.Rho}, 1e-8, name)
		implied, exists := c.ImpliedVolatility(c.want[0])
		assert.True(t, exists, name)
		assert.InDelta(t, c.volatility, implied, 1e-9, name)
	}
}

func TestAnImpossiblePriceHasNoVolatility(t *testing.T) {
	call := pricing.Model{Call: true, Spot: 100, Strike: 80, Years: 0.1}
	for _, price := range []float64{-1, 0, 19.99, 20, 100, 150, math.NaN(), math.Inf(1)} {
		_, exists := call.ImpliedVolatility(price)
		assert.False(t, exists, price)
	}
	call.Years = 0
	_, exists := call.ImpliedVolatility(21)
	assert.False(t, exists)
}

func TestAnyPossiblePriceIsReproducedByItsVolatility(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := pricing.Model{
			Call: rapid.Bool().Draw(t, "call"), Spot: 100, Strike: rapid.Float64Range(1, 5000).Draw(t, "strike"),
			Years: rapid.Float64Range(1e-6, 5).Draw(t, "years"), Rate: 0.06, Yield: rapid.Float64Range(-0.2, 0.2).Draw(t, "yield"),
		}
		floor, ceiling := m.Price(0), m.Price(1e9)
		price := floor + (ceiling-floor)*rapid.Float64Range(1e-6, 1-1e-6).Draw(t, "part")
		volatility, exists := m.ImpliedVolatility(price)
		require.True(t, exists)
		require.InEpsilon(t, price, m.Price(volatility), 1e-8)
	})
}
