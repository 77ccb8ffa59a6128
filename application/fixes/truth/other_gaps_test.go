package truth_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/internal/gatewaytest"
)

func requireOnlyGap(g *gatewaytest.Gateway, code gap.Code) {
	r := taxLots(g, lastYear)
	require.Len(g.T, r.Unresolved, 1)
	require.Equal(g.T, code, r.Unresolved[0].Code)
}

func TestCompletingAnEarlierYearShowsWhatIsLeftOfOlderLosses(t *testing.T) {
	g := gatewaytest.New(t).Offline()
	setProfile(g, lastYear)
	g.Run("profile", "set", "--fy", "2021-22", "--filed-on-time", "yes", "--short-term-loss", "500")
	g.Import(ledgerOf(bought, "2022-09-02 SELL quantity=2 price=200",
		"2024-09-02 SELL quantity=8 price=200 stt_paid=yes"))
	requireOnlyGap(g, gap.OlderLossesUnknown)

	g.Import(ledgerCSV(filled(gapsFile(g, 2022)[0], row{"stt_paid": "yes"})))
	// The gain of 200 in FY 2022-23 leaves 300 of the loss for the gain of 800.
	assert.EqualValues(t, salary+500, number(taxLots(g, lastYear).Liability.TotalIncome))
}

func TestAnEarlierYearsProfileShowsWhatIsLeftOfItsBusinessLoss(t *testing.T) {
	g := gatewaytest.New(t).Offline()
	setProfile(g, lastYear)
	g.Run("profile", "set", "--fy", "2023-24", "--filed-on-time", "yes")
	g.Import("date,type,symbol,expiry,quantity,price\n" +
		"2023-09-04,BUY,ACME23SEPFUT,2023-09-28,10,500\n2023-09-05,SELL,ACME23SEPFUT,2023-09-28,10,400\n" +
		"2024-09-02,BUY,ACME24SEPFUT,2024-09-26,10,500\n2024-09-03,SELL,ACME24SEPFUT,2024-09-26,10,800\n")
	require.Empty(t, taxLots(g, lastYear).Liability.TotalIncome)

	setProfile(g, 2023)
	// No business loss is set off against salary, so all 1,000 of it meets the profit of 3,000.
	assert.EqualValues(t, salary+2000, number(taxLots(g, lastYear).Liability.TotalIncome))
}

const (
	inDemat = " isin=INEZ01Z01011 account=" + demat
	oneLot  = clientLine + "Tradewise Exits from 2024-04-01 to 2025-03-31\nEquity\n" +
		"Symbol,ISIN,Entry Date,Exit Date,Quantity,Buy Value,Sell Value\n" +
		"ACME,INEZ01Z01011,2023-09-04,2024-09-02,10,1000,2000\n"
)

func TestABrokersLotsShowAMissingSplit(t *testing.T) {
	g := gatewaytest.New(t).Offline()
	g.Import(ledgerOf("2023-09-04 BUY quantity=2 price=500 stt_paid=yes"+inDemat, sold+inDemat))
	g.Run("import", g.File("taxpnl-XZ0009.csv", oneLot))
	require.True(t, slices.ContainsFunc(taxLots(g, lastYear).Unresolved, func(u unresolved) bool {
		return u.Code == gap.StatementSellsMore
	}))

	g.Import(ledgerCSV(filled(gapsFile(g, lastYear)[0], row{"date": "2024-01-10", "ratio": "5:1"})))
	r := taxLots(g, lastYear)
	assert.Equal(t, gap.Complete, r.Status)
	assert.EqualValues(t, 1000, number(r.STCG))
}

func TestAMistypedPurchaseIsCaughtByTheBrokersLots(t *testing.T) {
	for code, mistyped := range map[gap.Code]string{
		gap.BrokerTermDiffers: "2023-09-01 BUY quantity=10 price=100 stt_paid=yes",
		gap.BrokerGainDiffers: "2023-09-04 BUY quantity=10 price=110 stt_paid=yes",
	} {
		t.Run(string(code), func(t *testing.T) {
			g := gatewaytest.New(t).Offline()
			g.Import(ledgerOf(mistyped+inDemat, sold+inDemat))
			g.Run("import", g.File("taxpnl-XZ0009.csv", oneLot))
			requireOnlyGap(g, code)

			g.Run("imports", "undo", "1")
			g.Import(ledgerOf("2023-09-04 BUY quantity=10 price=100 stt_paid=yes"+inDemat, sold+inDemat))
			r := taxLots(g, lastYear)
			assert.Equal(t, gap.Complete, r.Status)
			assert.EqualValues(t, 1000, number(r.STCG))
		})
	}
}
