package options_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/options"
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/internal/gatewaytest"
)

func call[T any](g *gatewaytest.Gateway, tool, arguments string) T {
	g.T.Helper()
	return gatewaytest.Decode[T](g, "call", "options_get_"+tool, arguments)
}

func TestATradebooksExpiriesAreUnresolvedUntilTheyAreSettled(t *testing.T) {
	g := gatewaytest.New(t).Offline()
	g.Run("import", g.File("tradebook-XZ0009-FO.csv",
		`symbol,isin,trade_date,exchange,segment,trade_type,quantity,price,trade_id,expiry_date
KAVERI20JUN500CE,,2020-06-01,NSE,FO,buy,1600,2,1,2020-06-25
KAVERI20JUN500CE,,2020-06-10,NSE,FO,sell,800,3,2,2020-06-25
NIFTY20N0513000CE,,2020-11-02,NSE,FO,buy,150,4,3,2020-11-05
`))
	year := call[options.Performance](g, "performance", `{"financial_year":"2020-21"}`)
	require.Len(t, year.Unresolved, 2)
	assert.Equal(t, gap.Partial, year.Status)
	assert.Equal(t, "KAVERI20JUN500CE 800", year.Unresolved[0].Symbol+" "+year.Unresolved[0].Quantity.String())
	assert.Equal(t, "NIFTY20N0513000CE 150", year.Unresolved[1].Symbol+" "+year.Unresolved[1].Quantity.String())
	assert.Empty(t, call[options.Positions](g, "positions", "").Positions)

	g.Import("date,type,symbol,price\n2020-06-24,PRICE,KAVERI20JUN500CE,0.05\n")
	assert.Len(t, call[options.Performance](g, "performance", "").Unresolved, 2, "the day before is only a mark")

	g.Import("date,type,symbol,price\n2020-06-25,PRICE,KAVERI20JUN500CE,0\n2020-11-05,PRICE,NIFTY20N0513000CE,0\n")
	year = call[options.Performance](g, "performance", `{"financial_year":"2020-21"}`)
	assert.Equal(t, "COMPLETE -1400.00", string(year.Status)+" "+year.RealisedPnL.String(), "2,400 - 3,200 - 600")
	counts := withoutRolls(call[options.Activity](g, "activity", "").Counts)
	assert.Equal(t, map[string]int{"FILL": 3, "EXPIRY": 2}, counts)
}

func withoutRolls(counts map[string]int) map[string]int {
	delete(counts, "ROLL")
	return counts
}

const season = `date,time,type,symbol,expiry,quantity,price,charges,stt
2025-03-20,10:00,SELL,NIFTY25MAR23000PE,2025-03-27,75,100,20,8
2025-03-20,10:01,BUY,NIFTY25MAR22800PE,2025-03-27,75,40,20,
2025-03-27,,PRICE,NIFTY25MAR23000PE,,,0,,
2025-03-27,,PRICE,NIFTY25MAR22800PE,,,0,,
2025-03-25,11:00,BUY,M&M25APRFUT,2025-04-24,100,2700,,
2025-04-22,14:00,SELL,M&M25APRFUT,2025-04-24,100,2600,30,
2025-04-22,14:02,BUY,M&M25MAYFUT,2025-05-29,100,2610,,
2025-05-05,09:30,SELL,M&M25MAYFUT,,150,2650,,
2025-05-29,,PRICE,M&M25MAYFUT,,,2630,,
`

func TestPerformanceIsWorkedOutByYearMonthAndStrategy(t *testing.T) {
	g := gatewaytest.New(t).Offline()
	g.Import(season)
	first := call[options.Performance](g, "performance", `{"financial_year":"2024-25"}`)
	assert.Equal(t, "4500.00 48.00 4452.00 10500.00", profit(first.Profit))
	assert.Equal(t, []string{"BULL_PUT_SPREAD"}, names(first.ByStrategy))
	assert.Equal(t, 1, first.Closed, "a spread is one position")

	all := call[options.Performance](g, "performance", "")
	assert.Equal(t, "-500.00 78.00 -578.00 25500.00", profit(all.Profit))
	assert.Equal(t, []string{"2025-05", "2025-04", "2025-03"}, names(all.ByMonth))
	assert.Equal(t, []string{"M&M", "NIFTY"}, names(all.ByUnderlying))
	assert.InDelta(t, 75, *all.WinRate, 0)
	assert.Equal(t, "-144.50", all.Expectancy.String())
	assert.Equal(t, "10030.00 2025-04-22", all.Drawdown.Amount.String()+" "+all.Drawdown.To.String())

	assert.Equal(t, "4500.00", call[options.Performance](g, "performance", `{"underlying":"Nifty 50"}`).RealisedPnL.String())
	assert.Contains(t, g.Fail("call", "options_get_performance", `{"underlying":"TCS"}`), "it has: M&M, NIFTY")
	assert.Contains(t, g.Run("call", "portfolio_get_holdings"), `"holdings":[]`)
}

func profit(p options.Profit) string {
	return p.RealisedPnL.String() + " " + p.Charges.String() + " " + p.NetPnL.String() + " " + p.Turnover.String()
}

func names(slices []options.Subtotal) (names []string) {
	for _, s := range slices {
		names = append(names, s.Name)
	}
	return names
}

func TestActivityShowsRollsReversalsAndSettlements(t *testing.T) {
	g := gatewaytest.New(t).Offline()
	g.Import(season)
	var story []string
	for _, row := range call[options.Activity](g, "activity", `{"underlying":"m&m"}`).Activity {
		story = append(story, row.Type+" "+row.Side+" "+row.Quantity.String()+" "+row.Effect+row.RolledFrom+row.Source)
	}
	assert.Equal(t, []string{
		"SETTLEMENT SHORT 50 ledger", "FILL SELL 150 REVERSE", "ROLL LONG 100 M&M25APRFUT", "FILL BUY 100 OPEN", "FILL SELL 100 CLOSE", "FILL BUY 100 OPEN",
	}, story)
	assert.Equal(t, map[string]int{"EXPIRY": 2}, call[options.Activity](g, "activity", `{"type":"expiry"}`).Counts)
}

func TestAMonthlyExpiryIsNeverGuessed(t *testing.T) {
	g := gatewaytest.New(t).Offline()
	g.Import("date,type,symbol,quantity,price\n2025-02-10,BUY,NIFTY25FEB22500CE,75,400\n")
	item := call[options.Performance](g, "performance", "").Unresolved[0]
	assert.Equal(t, "EXPIRY_UNKNOWN", item.Reason)
	assert.Equal(t, gap.ExpiryUnknown, item.Code)
	assert.Equal(t, []gap.Figure{gap.DerivativesProfit, gap.TotalTax}, item.Affects)
	assert.Equal(t, []gap.Step{{Action: gap.Refresh}, {Action: gap.ImportFile}}, item.Steps)
	assert.Contains(t, item.Fix, "<day of expiry>,PRICE,NIFTY25FEB22500CE,")
	g.Import("date,type,symbol,price,expiry\n2025-02-27,PRICE,NIFTY25FEB22500CE,45.05,2025-02-27\n")
	assert.Equal(t, "-26621.25", call[options.Performance](g, "performance", "").RealisedPnL.String())
}

func TestABadContractRowIsRefusedWithItsColumn(t *testing.T) {
	for row, want := range map[string]string{
		"2025-02-10,BUY,RELIANCE,2025-02-27,1,1":          "row 2, column symbol",
		"2025-03-10,BUY,NIFTY25FEB22500CE,2025-02-27,1,1": "row 2, column date",
		"2025-02-10,BUY,NIFTY25FEB22500CE,2026-02-27,1,1": "row 2, column expiry",
		"2025-02-10,DIVIDEND,NIFTY25FEBFUT,,1,1":          "row 2, column type",
	} {
		g := gatewaytest.New(t).Offline()
		assert.Contains(t, g.Fail("import", g.File("ledger.csv", "date,type,symbol,expiry,quantity,price\n"+row+"\n")), want)
	}
}
