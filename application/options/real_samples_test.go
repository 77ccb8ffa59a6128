package options_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/options"
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/samples"
)

func TestRealSamples(t *testing.T) {
	samples.Run(t, map[string]func(*testing.T){
		"FebruaryExpiry":                     realFebruaryExpiry,
		"EleventhOfSeptember":                realEleventhOfSeptember,
		"OptionChain":                        realOptionChain,
		"TradebookWithTwoUnresolvedExpiries": realTradebookWithTwoUnresolvedExpiries,
	})
}

func realFebruaryExpiry(t *testing.T) {
	bhavcopy := samples.Read(t, "reference", bhavcopyName("20250227"))
	// NIFTY settled at 22,545.05 and RELIANCE at 1,207.10, though the call closed at 49.55 and the future at 1,206.15.
	want := []string{
		"SETTLEMENT NIFTY25FEB22500CE 45.05 -26621.25 false",
		"EXPIRY NIFTY25FEB22500PE 0 2250.00 false",
		"SETTLEMENT RELIANCE25FEBFUT 1207.1 -11450.00 true",
	}
	assertTheBhavcopySettles(t, bhavcopy, want)
	assertRefreshSettles(t, bhavcopy, want)
}

func realEleventhOfSeptember(t *testing.T) {
	t.Parallel()
	assertTheEleventhOfSeptember(t, samples.Read(t, "reference", bhavcopyName("20250911")), septemberFigures{
		// They closed at 46.45 and 18.80, and each is dealt 1% worse: 75 × (300 - 45.99 + 18.99).
		soldAt:     "45.99",
		boughtAt:   "18.99",
		mostLost:   "20,475.00",
		unrealised: "176.25",
		afterAFall: "-37104.00", // at expiry at 24,005.28: 15,000 - 75 × 694.72
	})
}

func realOptionChain(t *testing.T) {
	chain := samples.Read(t, "providers", "nse", "option_chain_v3_RELIANCE.json")
	assert.Equal(t, "0.225 MID NSE 387.50", markAfterRefresh(t, chain, "RELIANCE", "1100 PE,500,1"))
}

func realTradebookWithTwoUnresolvedExpiries(t *testing.T) {
	for _, file := range []string{"tradebook-XB0002-FO-2020.csv", "tradebook-XB0002-FO-2020.xlsx"} {
		t.Run(file, func(t *testing.T) {
			g := gatewaytest.New(t).Offline()
			g.Run("import", samples.Path(t, "statements", "zerodha", file))
			year := call[options.Performance](g, "performance", `{"financial_year":"2020-21"}`)
			require.Len(t, year.Unresolved, 2)
			assert.Equal(t, gap.Partial, year.Status)
			assert.Equal(t, "ICICIBANK20JUN460CE 1375", year.Unresolved[0].Symbol+" "+year.Unresolved[0].Quantity.String())
			assert.Equal(t, "NIFTY20N0512500CE 750", year.Unresolved[1].Symbol+" "+year.Unresolved[1].Quantity.String())
			assert.Empty(t, call[options.Positions](g, "positions", "").Positions)

			g.Import("date,type,symbol,price\n2020-06-24,PRICE,ICICIBANK20JUN460CE,0.05\n")
			assert.Len(t, call[options.Performance](g, "performance", "").Unresolved, 2, "the day before is only a mark")

			g.Import("date,type,symbol,price\n2020-06-25,PRICE,ICICIBANK20JUN460CE,0\n2020-11-05,PRICE,NIFTY20N0512500CE,0\n")
			year = call[options.Performance](g, "performance", `{"financial_year":"2020-21"}`)
			assert.Equal(t, "COMPLETE -115124.75", string(year.Status)+" "+year.RealisedPnL.String())
			assert.Equal(t, map[string]int{"FILL": 263, "EXPIRY": 2}, withoutRolls(call[options.Activity](g, "activity", "").Counts))
		})
	}
}
