package strategies_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"agent-gateway/domain/options"
	"agent-gateway/domain/options/strategies"
	"agent-gateway/domain/shared/money"
)

// legs reads "quantity kind strike price", with commas between legs.
func legs(text string) (legs strategies.Legs) {
	for leg := range strings.SplitSeq(text, ",") {
		words := strings.Fields(leg)
		legs = append(legs, strategies.Leg{
			Contract: options.NewContract("X", 1, options.Kind(words[1]), money.Must(words[2])), Quantity: money.Must(words[0]), Price: money.Must(words[3]),
		})
	}
	return legs
}

func TestTextbookStrategiesHaveTheirNamesAndLimits(t *testing.T) {
	for text, want := range map[string]string{
		"1 CE 100 5":               "LONG_CALL <nil> 5.00 [105]",
		"-1 PE 100 5":              "SHORT_PUT 5.00 95.00 [95]",
		"-10 FUT 0 100":            "SHORT_FUTURE 1000.00 <nil> [100]",
		"-1 CE 110 2, 1 CE 100 5":  "BULL_CALL_SPREAD 7.00 3.00 [103]",
		"1 PE 100 5, -1 PE 90 2":   "BEAR_PUT_SPREAD 7.00 3.00 [97]",
		"-1 CE 100 4, -1 PE 100 3": "SHORT_STRADDLE 7.00 <nil> [93 107]",
		"1 CE 110 2, 1 PE 90 1":    "LONG_STRANGLE <nil> 3.00 [87 113]",
		"1 PE 80 1, -1 PE 90 3, -1 CE 110 3, 1 CE 125 1":  "IRON_CONDOR 4.00 11.00 [86 114]",
		"1 PE 90 1, -1 PE 100 4, -1 CE 100 4, 1 CE 110 1": "IRON_BUTTERFLY 6.00 4.00 [94 106]",
		"1 CE 90 12, -2 CE 100 5, 1 CE 110 1":             "LONG_BUTTERFLY 7.00 3.00 [93 107]",
		"100 SHARES 0 95, -100 CE 100 2":                  "COVERED_CALL 700.00 9300.00 [93]",
		"1 CE 100 5, -3 CE 110 1":                         "CUSTOM 8.00 <nil> [102 114]",
	} {
		p := legs(text).Payoff()
		assert.Equal(t, want, fmt.Sprint(legs(text).Strategy(), " ", p.MaxProfit, " ", p.MaxLoss, " ", p.Breakevens), text)
	}
}

func TestNoPriceFallsOutsideThePayoffsLimits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var held strategies.Legs
		for range rapid.IntRange(1, 5).Draw(t, "legs") {
			held = append(held, legs(fmt.Sprint(
				rapid.SampledFrom([]int{-2, -1, 1, 2}).Draw(t, "quantity"), " ", rapid.SampledFrom([]string{"CE", "PE", "FUT"}).Draw(t, "kind"), " ",
				10*rapid.IntRange(5, 15).Draw(t, "strike"), rapid.IntRange(1, 30).Draw(t, "price")))...)
		}
		p := held.Payoff()
		for price := range int64(400) {
			here, next := held.ProfitAt(money.Int(price)), held.ProfitAt(money.Int(price+1))
			require.True(t, p.UnlimitedProfit || !here.GreaterThan(p.MaxProfit.Decimal()))
			require.True(t, p.UnlimitedLoss || !here.Neg().GreaterThan(p.MaxLoss.Decimal()))
			crossed := slices.ContainsFunc(p.Breakevens, func(b money.Decimal) bool { return !b.LessThan(money.Int(price)) && !b.GreaterThan(money.Int(price+1)) })
			require.True(t, here.IsNeg() == next.IsNeg() || crossed, "no breakeven near %d", price)
		}
	})
}
