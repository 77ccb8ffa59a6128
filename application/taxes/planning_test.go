package taxes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/taxes"
	"agent-gateway/internal/gatewaytest"
)

func TestASimulatedSaleSaysWhatWaitingWouldSave(t *testing.T) {
	g := with(t, "2023-01-02 BUY 100 1000", "2024-12-02 BUY 100 2000", "2025-10-01 PRICE price=3000")
	s := gatewaytest.Decode[taxes.Simulation](g, "call", "portfolio_simulate_sale", `{"instrument":"acme","amount":451000,"date":"2025-10-03"}`)
	// 75,000 above the exemption at 12.5%, and 50,000 at 20%.
	assert.Equal(t, "150 19375.00 430625.00 2025-12-03 3750.00", shown(s.Quantity, s.ExtraTax, s.NetProceeds, s.WaitUntil, s.Waiting[0].Saving))
	assert.Len(t, s.Lots, 2)
	assert.Equal(t, "0.00", shown(lots(g, "2025-26").EstTax), "nothing was recorded")
}

func TestASaleThatCannotBeMadeIsRefused(t *testing.T) {
	g := with(t, "2023-01-02 BUY 100 1000 account=a", "2023-01-02 BUY 5 1000 account=b")
	for arguments, want := range map[string]string{
		`{"instrument":"ACME","price":"1"}`:                                     "say which",
		`{"instrument":"ACME","account":"b"}`:                                   "none is known",
		`{"instrument":"ACME","account":"b","price":"1","quantity":"6"}`:        "at most the 5",
		`{"instrument":"ACME","account":"b","price":1,"quantity":1,"amount":1}`: "not both",
		`{"instrument":"ACME","account":"b","price":"1","date":"2022-01-01"}`:   "no ACME is held",
		`{"instrument":"OTHER"}`:                                                "no instrument",
	} {
		assert.Contains(t, g.Fail("call", "portfolio_simulate_sale", arguments), want)
	}
}

func TestHarvestRespectsFIFOLockInAndSameDayNetting(t *testing.T) {
	g := with(t,
		"2024-04-01 BUY 1 1000 symbol=SOLD", "2024-09-02 SELL 1 11000 symbol=SOLD",
		// The loss lies behind a lot with a gain, which FIFO must sell first.
		"2024-05-02 BUY 10 400 symbol=DOWN", "2024-06-03 BUY 100 800 symbol=DOWN", "2025-03-28 PRICE price=500 symbol=DOWN",
		"2020-04-01 BUY 1000 100 symbol=UP", "2025-03-28 PRICE price=400 symbol=UP",
		"2023-01-02 BUY 1000 10 symbol=SAVER asset_class=EQUITY_FUND elss=yes", "2025-03-28 PRICE price=900 symbol=SAVER",
		"2024-05-02 BUY 100 900 symbol=BUSY", "2025-03-31 BUY 1 100 symbol=BUSY", "2025-03-28 PRICE price=100 symbol=BUSY")
	h := report[taxes.Harvest](g, "harvest", "2024-25")
	require.Len(t, h.Sales, 2)
	assert.Equal(t, "OFFSET_GAINS DOWN 47 -10100.00", shown(h.Sales[0].Purpose, h.Sales[0].Symbol, h.Sales[0].Quantity, h.Sales[0].STCG))
	assert.Equal(t, "USE_EXEMPTION UP 417", shown(h.Sales[1].Purpose, h.Sales[1].Symbol, h.Sales[1].Quantity))
	assert.Equal(t, "2000.00 0.00 15625.00", shown(h.TaxSaved, h.ExemptionLeftAfter, h.FutureTaxSaved))
	assert.Contains(t, h.Notes[len(h.Notes)-1].Text, "BUSY, SAVER")
}

func TestOpenLotsSayWhenTheyTurnLongTerm(t *testing.T) {
	g := with(t, "2016-01-04 BUY 10 100 fmv_2018=150", "2024-06-03 BUY 5 180", "2024-06-03 BUY 5 10 symbol=DEBT asset_class=DEBT_FUND", "2025-03-28 PRICE price=200")
	var got []string
	for _, lot := range lots(g, "2024-25").OpenLots {
		got = append(got, shown(lot.Symbol, lot.Term, lot.LongTermFrom, lot.UnrealisedGain))
	}
	assert.Equal(t, []string{"ACME SHORT 2025-06-04 100.00", "ACME LONG 2017-01-05 500.00", "DEBT SHORT null null"}, got)
}

func TestHarvestDoesNotSpendTheRebateOnExemptGains(t *testing.T) {
	g := with(t, "2020-04-01 BUY 1000 100", "2026-03-27 PRICE price=400")
	profile(g, "2025-26", "--regime new --salary 1170000")
	h := report[taxes.Harvest](g, "harvest", "2025-26")
	require.Len(t, h.Sales, 1)
	assert.Equal(t, "100 30000.00", shown(h.Sales[0].Quantity, h.Sales[0].LTCG), "a rupee more takes the income past 12 lakh")
}

func TestHarvestLeavesALossThatWholeSharesCannotReach(t *testing.T) {
	const usd = " symbol=US asset_class=FOREIGN_EQUITY"
	g := with(t, "2024-04-01 BUY 1 1000 symbol=SOLD", "2024-09-02 SELL 1 11000 symbol=SOLD",
		"2024-05-02 BUY 1 100"+usd, "2024-06-03 BUY 0.5 4000"+usd, "2025-03-28 PRICE price=500 symbol=US",
		"2020-04-01 BUY 1 100", "2025-03-28 PRICE price=1000")
	h := report[taxes.Harvest](g, "harvest", "2024-25")
	require.Len(t, h.Sales, 1)
	assert.Equal(t, "ACME 0.00", shown(h.Sales[0].Symbol, h.TaxSaved))
}

func TestWaitingPastASplitPromisesNothing(t *testing.T) {
	g := with(t, "2024-12-02 BUY 100 2000", "2025-11-03 SPLIT ratio=2:1")
	s := gatewaytest.Decode[taxes.Simulation](g, "call", "portfolio_simulate_sale", `{"instrument":"ACME","price":3000,"date":"2025-10-03"}`)
	assert.Equal(t, "20000.00 null 0", shown(s.ExtraTax, s.WaitUntil, len(s.Waiting)), "the quantity and price are of another unit by then")
}

func TestImportingARowAgainCanMarkItELSS(t *testing.T) {
	const row = "2023-01-02 BUY 1000 10 asset_class=EQUITY_FUND"
	g := with(t, row, "2025-03-28 PRICE price=20")
	g.Import(book(row + " elss=yes"))
	assert.Empty(t, report[taxes.Harvest](g, "harvest", "2024-25").Sales)
}

func TestASupposedSaleIsOfferedNoRowToDeclare(t *testing.T) {
	g := with(t, "2020-04-01 BUY 10 100 asset_class=FOREIGN_EQUITY currency=USD fx_rate=75")
	s := gatewaytest.Decode[taxes.Simulation](g, "call", "portfolio_simulate_sale", `{"instrument":"ACME","price":200,"date":"2025-10-03"}`)
	require.Len(t, s.Unresolved, 1)
	assert.NotContains(t, s.Unresolved[0].Fix, "DECLARE")
}
