//go:build e2e

package quantlib

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/options/pricing"
)

const minute = 1.0 / (365 * 24 * 60)

// grid runs from five minutes to three years, and from a fifth of spot to five times it.
func grid() (cases []Case) {
	r := rand.New(rand.NewPCG(2025, 911))
	for _, years := range []float64{5 * minute, 60 * minute, 1.0 / 365, 7.0 / 365, 30.0 / 365, 0.25, 1, 3} {
		for _, moneyness := range []float64{0.2, 0.5, 0.8, 0.95, 0.99, 1, 1.01, 1.05, 1.25, 2, 5} {
			for range 250 {
				spot := math.Pow(10, 1+4*r.Float64())
				cases = append(cases, Case{pricing.Model{
					Call: r.IntN(2) == 0, Spot: spot, Strike: spot * moneyness * (0.995 + 0.01*r.Float64()), Years: years,
					Rate: 0.1 * r.Float64(), Yield: 0.12*r.Float64() - 0.04,
				}, 0.04 * math.Pow(50, r.Float64())})
			}
		}
	}
	return cases
}

func TestPricesGreeksAndImpliedVolatilityAgreeWithQuantLib(t *testing.T) {
	cases := grid()
	compared, worst := 0, 0.0
	for i, theirs := range Ask(t, "volatility", cases).Answers {
		c := cases[i]
		g := c.Greeks(c.Given)
		// Each figure's floor is the rounding error of its own scale.
		floors := []float64{c.Spot, 1, 1 / c.Spot, c.Spot / c.Years / 365, c.Spot, c.Spot}
		for j, ours := range []float64{c.Price(c.Given), g.Delta, g.Gamma, g.Theta, g.Vega, g.Rho} {
			require.InDelta(t, theirs.Figures[j], ours, 1e-8*math.Abs(ours)+1e-11*floors[j], "figure %d of %+v", j, c)
		}
		// Where a point of volatility moves the price by less than this, a float does not hold the volatility.
		if g.Vega < 1e-9*max(c.Spot, c.Strike) {
			continue
		}
		ours, exists := c.ImpliedVolatility(theirs.Figures[0])
		require.True(t, exists, "%+v", c)
		require.NotNil(t, theirs.Implied, "%+v", c)
		require.InDelta(t, *theirs.Implied, ours, 1e-7, "%+v", c)
		compared, worst = compared+1, max(worst, math.Abs(ours-*theirs.Implied))
	}
	assert.Greater(t, compared, len(cases)/3)
	t.Logf("%d prices and Greeks; %d implied volatilities, at most %.1g apart", len(cases), compared, worst)
}

func TestAnImpossiblePriceHasNoVolatilityInEither(t *testing.T) {
	var cases []Case
	for _, c := range grid() {
		if intrinsic := c.Price(0); intrinsic > 0.001*c.Spot {
			cases = append(cases, Case{c.Model, 0.99 * intrinsic}, Case{c.Model, 1.5 * max(c.Spot, c.Strike)})
		}
	}
	for i, theirs := range Ask(t, "price", cases).Answers {
		_, exists := cases[i].ImpliedVolatility(cases[i].Given)
		require.False(t, exists, "%+v", cases[i])
		require.Nil(t, theirs.Implied, "%+v", cases[i])
	}
}
