package portfolio_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/demo"
	"agent-gateway/application/portfolio"
	"agent-gateway/application/portfolio/importing"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/samples"
)

func connectionsOf(g *gatewaytest.Gateway, arguments ...string) portfolio.Connections {
	return gatewaytest.Decode[portfolio.Connections](g, append([]string{"call", portfolio.ConnectionsToolName}, arguments...)...)
}

func causesIn(c portfolio.Connections) map[string]string {
	causes := map[string]string{}
	for _, d := range c.Differences {
		causes[d.Symbol] = string(d.LikelyCause)
	}
	return causes
}

// heldInWords gives each holding as "accounts quantity cost value".
func heldInWords(g *gatewaytest.Gateway, arguments ...string) map[string]string {
	held := map[string]string{}
	for _, h := range gatewaytest.Decode[portfolio.Holdings](g, append([]string{"call", "portfolio_get_holdings"}, arguments...)...).Holdings {
		held[h.Symbol] = fmt.Sprint(h.Accounts, " ", h.Quantity, " ", h.Cost, " ", h.Value)
	}
	return held
}

func importFix(g *gatewaytest.Gateway, fix string, blanks ...string) {
	_, rows, found := strings.Cut(fix, "this CSV:\n")
	require.True(g.T, found, fix)
	g.Import(strings.NewReplacer(blanks...).Replace(rows))
}

func zerodhaTradebook(g *gatewaytest.Gateway, rows ...string) string {
	return g.File("tradebook-XZ0009-EQ.csv", "symbol,isin,trade_date,trade_type,quantity,price,trade_id,exchange,segment\n"+strings.Join(rows, ",NSE,EQ\n")+",NSE,EQ\n")
}

func TestEachDifferenceHasItsCauseAndAFixThatClosesIt(t *testing.T) {
	g := gatewaytest.New(t)
	g.Run("import", zerodhaTradebook(g,
		"SAME,INEZ01Z01011,2024-05-02,buy,10,100,1", "ALSO,INEZ07Z01018,2024-05-02,buy,10,100,2", "TOO,INEZ08Z01016,2024-05-02,buy,10,100,3",
		"MORE,INEZ09Z01014,2024-05-02,buy,10,100,4", "TODAY,INEZ10Z01012,2025-01-15,buy,10,100,5", "BONUSCO,INEZ02Z01019,2024-05-02,buy,15,100,6",
		"SPLITCO,INEZ03Z01017,2024-05-02,buy,10,100,7", "EARLIER,INEZ04Z01015,2024-05-02,buy,10,100,8", "GONE,INEZ05Z01012,2024-05-02,buy,10,100,9"))
	printed := g.Run("import", g.File("holdings.csv", `Client ID,XZ0009
Holdings Statement as on 2025-01-15
Symbol,ISIN,Quantity Available,Average Price,Previous Closing Price
SAME,INEZ01Z01011,10,100,110
ALSO,INEZ07Z01018,10,100,110
TOO,INEZ08Z01016,10,100,110
MORE,INEZ09Z01014,10,100,110
TODAY,INEZ10Z01012,0,0,110
BONUSCO,INEZ02Z01019,22,68.18,70
SPLITCO,INEZ03Z01025,50,20,25
EARLIER,INEZ04Z01015,17,90,110
IPOCO,INEZ06Z01010,45,0,400
`))
	assert.Contains(t, printed, "Reconciliation: 5 of 10 checks agree")
	found := connectionsOf(g)
	require.Equal(t, map[string]string{"BONUSCO": "BONUS", "SPLITCO": "SPLIT", "EARLIER": "MISSING_PERIOD", "GONE": "MISSING_SALE", "IPOCO": "IPO_OR_TRANSFER"}, causesIn(found))
	held := heldInWords(g)
	assert.Equal(t, "[zerodha-XZ0009] 45 <nil> 18000.00", held["IPOCO"])
	assert.Equal(t, "[zerodha-XZ0009] 17 1530.00 1870.00", held["EARLIER"])

	for _, d := range found.Differences {
		importFix(g, d.Fix, "<date>", "2024-08-01", "<amount>", "900")
	}
	assert.Equal(t, portfolio.Reconciled{Status: "AGREES", Checks: 9, Agreed: 9}, connectionsOf(g).Reconciliation)
	assert.Equal(t, "[zerodha-XZ0009] 45 900.00 18000.00", heldInWords(g)["IPOCO"])
}

func TestUnitsThatOnlyAStatementShowsFollowLaterEvents(t *testing.T) {
	g := gatewaytest.New(t)
	g.Import(`date,type,symbol,quantity,price,ratio
2024-03-31,HOLDING,OLD,100,,
2024-06-03,SPLIT,OLD,,,2:1
2024-07-01,BUY,OLD,10,50,
2024-08-01,SELL,OLD,60,55,
2024-09-02,PRICE,OLD,,60,
2025-03-31,HOLDING,OLD,150,,`)
	assert.Empty(t, heldInWords(g, `{"as_of":"2024-03-30"}`))
	assert.Equal(t, map[string]string{"OLD": "[ledger] 150 <nil> 9000.00"}, heldInWords(g, `{"as_of":"2024-12-31"}`))
	assert.Len(t, connectionsOf(g).Differences, 1, "the later balance only repeats the difference")
}

func TestTheTaxPnLChecksTheTradebooks(t *testing.T) {
	g := gatewaytest.New(t)
	sample := func(name string) string { return samples.Path(t, "statements", "zerodha", name) }
	g.Run("import", sample("taxpnl-XA0001-2023_2024-Q1-Q3.xlsx"), sample("tradebook-XA0001-EQ-2022.csv"), sample("tradebook-XA0001-EQ-2023.csv"))

	found := connectionsOf(g, `{"account":"XA0001"}`)
	// Three were sold after the tradebook ends.
	require.Equal(t, map[string]string{"MAANALU": "BONUS", "CREST": "MISSING_PERIOD", "MARKSANS": "MISSING_PERIOD", "JSL": "MISSING_PERIOD"}, causesIn(found))
	assert.Equal(t, 180, found.Reconciliation.Agreed)
	tradebooks := found.Connections[1]
	assert.Equal(t, "zerodha-tradebook 2022-01-03 2023-11-08 [{2022-12-10 2023-01-23}] 2", fmt.Sprint(tradebooks.Source, " ", tradebooks.From, tradebooks.To, tradebooks.Gaps, tradebooks.Files))

	for _, d := range found.Differences {
		importFix(g, d.Fix, "<new:held>", "1:1")
	}
	g.Import("date,type,isin,ratio\n2023-07-27,SPLIT,INE215I01027,2:1")
	assert.Equal(t, "AGREES", connectionsOf(g).Reconciliation.Status)
}

func TestRowsFromAFixGiveWayToTheTradebook(t *testing.T) {
	g := gatewaytest.New(t)
	g.Run("import", g.File("taxpnl-XZ0009.csv", "Symbol,ISIN,Entry Date,Exit Date,Quantity,Buy Value,Sell Value\nA,INEZ01Z01011,2024-04-15,2024-06-18,10,1000,1500\n"))
	importFix(g, connectionsOf(g).Differences[0].Fix)
	assert.Equal(t, "AGREES", connectionsOf(g).Reconciliation.Status)

	g.Run("import", zerodhaTradebook(g, "A,INEZ01Z01011,2024-04-15,buy,25,100,1", "A,INEZ01Z01011,2024-06-18,sell,10,150,2"))
	assert.Equal(t, "AGREES", connectionsOf(g).Reconciliation.Status)
	assert.Equal(t, map[string]string{"A": "[zerodha-XZ0009] 15 1500.00 <nil>"}, heldInWords(g))
}

func TestEachFundSampleImportsIntoAnEmptyStoreOnce(t *testing.T) {
	for name, want := range map[string]struct {
		events int
		status string
	}{
		"zerodha/taxpnl-XA0001-2023_2024-Q1-Q3.xlsx": {1249, "DIFFERS"}, "zerodha/holdings-XF0006.xlsx": {4, "DIFFERS"}, "zerodha/kite-holdings-XE0005.csv": {81, "DIFFERS"},
		"zerodha/tradebook-XD0004-MF-2025.csv": {5, "UNCHECKED"}, "zerodha/tradebook-XC0003-FO-2025.csv": {6, "UNCHECKED"},
		"groww/mf-order-history.xlsx": {6, "UNCHECKED"}, "groww/mf-holdings.xlsx": {1, "DIFFERS"},
		"cas/cams-transactions.xlsx": {11, "UNCHECKED"}, "cas/casparser-old-numbers.json": {40, "AGREES"}, "cas/casparser-segregated.json": {9, "AGREES"},
	} {
		g := gatewaytest.New(t)
		for _, added := range []int{want.events, 0} {
			assert.Equal(t, added, gatewaytest.Decode[[]importing.Outcome](g, "import", "--json", samples.Path(t, "statements", name))[0].Added, name)
		}
		assert.Equal(t, want.status, connectionsOf(g).Reconciliation.Status, name)
	}
	assert.Contains(t, gatewaytest.New(t).Fail("import", samples.Path(t, "statements", "cas", "cas-text.txt")), "come to 3 units, but its closing balance is 0")
}

func TestSnapshotsComeToTheirOwnTotals(t *testing.T) {
	g := gatewaytest.New(t)
	g.Run("import", samples.Path(t, "statements", "zerodha", "holdings-XF0006.xlsx"))
	totals := gatewaytest.Decode[portfolio.Holdings](g, "call", "portfolio_get_holdings").Totals
	assert.Equal(t, "443771.00 988340.56 544569.56", fmt.Sprint(totals.Cost, totals.Value, totals.UnrealisedGain))

	g.Run("import", samples.Path(t, "statements", "groww", "mf-order-history.xlsx"), samples.Path(t, "statements", "groww", "mf-holdings.xlsx"))
	groww := connectionsOf(g, `{"account":"groww"}`)
	assert.Equal(t, "AGREES", groww.Reconciliation.Status, "65.20 rounded units are 65.199")
	require.Len(t, groww.UnresolvedNames, 1)
	importFix(g, groww.UnresolvedNames[0].Fix, "<isin>", "INF879O01027")
	assert.Empty(t, connectionsOf(g).UnresolvedNames)
}

func TestTheDemoShowsOneDifference(t *testing.T) {
	g := gatewaytest.New(t)
	files, err := demo.Files()
	require.NoError(t, err)
	command := []string{"import"}
	for _, file := range files {
		command = append(command, g.File(file.Name, string(file.Content)))
	}
	g.Run(command...)
	assert.Equal(t, map[string]string{"SATPURACEM": "MISSING_SALE"}, causesIn(connectionsOf(g)))
}
