package portfolio_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/portfolio"
	"agent-gateway/internal/gatewaytest"
)

const (
	madeUpBrokers = "../../adapters/statements/testdata/brokers/"
	flexiCap      = "SAHYADRI FLEXI CAP FUND - DIRECT PLAN - GROWTH"
	largeCap      = "VINDHYA LARGE CAP FUND - GROWTH"
)

func madeUpCAS(g *gatewaytest.Gateway, changes ...string) string {
	text, err := os.ReadFile("../../adapters/statements/cas/testdata/statement.txt")
	require.NoError(g.T, err)
	return g.File("cas.txt", strings.NewReplacer(append(changes, "|", " ")...).Replace(string(text)))
}

func TestACASReplaysToItsOwnBalances(t *testing.T) {
	g := gatewaytest.New(t)
	g.Run("import", madeUpCAS(g))
	// 9.99 of the 110 units that the merger gave for a cost of 5,000.
	assert.Equal(t, "[folio-7001/12] 9.99 454.09 751.66", heldInWords(g)[flexiCap])
	assert.Equal(t, map[string]string{largeCap: "MISSING_PERIOD"}, causesIn(connectionsOf(g)))

	// The workbook has the purchase behind the opening balance, under a name that is cut short.
	assert.Contains(t, g.Run("import", madeUpBrokers+"cams-transactions.csv"), "4 added, 1 already known")
	assert.Equal(t, "AGREES", connectionsOf(g).Reconciliation.Status)
	assert.Equal(t, "[folio-880022] 40 2800.00 4720.00", heldInWords(g)[largeCap])
}

func TestARenamedSchemeCountsOnce(t *testing.T) {
	g := gatewaytest.New(t)
	g.Run("import", madeUpCAS(g), madeUpCAS(g, "Vindhya Large Cap", "Vindhya Blue Chip", "Sahyadri Credit", "Sahyadri Yield"))
	assert.Len(t, heldInWords(g), 4)
	assert.Len(t, connectionsOf(g).Differences, 1)
}

func TestGrowwAndACASCountOnceWhateverTheOrderOrUndo(t *testing.T) {
	orders := madeUpBrokers + "groww-fund-orders.csv"
	alone, first, second := gatewaytest.New(t), gatewaytest.New(t), gatewaytest.New(t)
	alone.Run("import", madeUpCAS(alone))
	want := heldInWords(alone)

	first.Run("import", madeUpCAS(first))
	assert.Contains(t, first.Run("import", orders), "0 added, 2 already known")
	assert.Contains(t, second.Run("import", orders, madeUpCAS(second)), "21 added, 2 already known")
	assert.Equal(t, want, heldInWords(first))
	assert.Equal(t, want, heldInWords(second))

	first.Run("imports", "undo", "1")
	assert.Equal(t, map[string]string{"SAHYADRI FLEXI CAP FUND DIRECT GROWTH": "[groww] 149.99 7499.50 <nil>"}, heldInWords(first))
	second.Run("imports", "undo", "1")
	assert.Equal(t, want, heldInWords(second))
}

func TestCoinSuppliesWhatACASOpensWith(t *testing.T) {
	g := gatewaytest.New(t)
	g.Run("import", madeUpCAS(g))
	// Coin gives one name to a scheme's growth and IDCW options.
	assert.Contains(t, g.Run("import", g.File("tradebook-XZ0009-MF.csv", `symbol,isin,trade_date,exchange,segment,trade_type,quantity,price,trade_id
VINDHYA LARGE CAP FUND,INFZ20Z01AB5,2020-01-16,BSE,MF,buy,40,60,1
VINDHYA LARGE CAP FUND,INFZ20Z01CD1,2021-01-18,BSE,MF,buy,7,20,2
VINDHYA LARGE CAP FUND,INFZ20Z01AB5,2024-02-07,BSE,MF,buy,10,99.995003,3
`)), "2 added, 1 already known")
	assert.Equal(t, "AGREES", connectionsOf(g).Reconciliation.Status)
	held := heldInWords(g)
	assert.Equal(t, "[folio-880022] 40 2800.00 4720.00", held[largeCap])
	assert.Equal(t, "[zerodha-XZ0009] 7 140.00 <nil>", held["VINDHYA LARGE CAP FUND"])
}

func TestFilesWithoutAClientIDMeetTheirAccount(t *testing.T) {
	g := gatewaytest.New(t)
	g.Run("import", zerodhaTradebook(g, "NILGIRITEA,INEZ01Z01011,2024-01-02,buy,100,312.4,1"))
	withoutID := []string{"import", "--as-of", "2026-03-31", madeUpBrokers + "zerodha-kite-holdings.csv", madeUpBrokers + "zerodha-dividends.csv"}
	assert.Contains(t, g.Fail(withoutID...), `--account "zerodha-XZ0009"`, "one shared security proves nothing")
	g.Run(append(withoutID, "--account", "zerodha-XZ0009")...)
	assert.Equal(t, "[zerodha-XZ0009] 100 31240.00 90510.00", heldInWords(g)["NILGIRITEA"])

	assert.Contains(t, g.Run("import", madeUpBrokers+"zerodha-tax-pnl.csv"), "4 added, 1 already known")
	assert.Equal(t, 4, gatewaytest.Decode[portfolio.Transactions](g, "call", "portfolio_get_transactions", `{"type":"DIVIDEND"}`).Total)
}
