package importing_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/portfolio"
	"agent-gateway/application/portfolio/importing"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/testdb"
)

// tradebook writes identical fills that differ only in their trade ids.
func tradebook(ids ...int) string {
	text := "symbol,isin,trade_date,exchange,segment,series,trade_type,auction,quantity,price,trade_id,order_id,order_execution_time\n"
	for _, id := range ids {
		text += fmt.Sprintf("ACME-BE,INEZ00001011,2024-02-19,NSE,EQ,BE,buy,false,9.000000,2125.300049,%d,77,2024-02-19T14:48:10\n", id)
	}
	return text
}

func held(g *gatewaytest.Gateway, arguments ...string) (all []string) {
	g.T.Helper()
	for _, h := range gatewaytest.Decode[portfolio.Holdings](g, append([]string{"call", "portfolio_get_holdings"}, arguments...)...).Holdings {
		all = append(all, fmt.Sprint(h.Symbol, " ", h.Quantity, " ", h.Accounts))
	}
	return all
}

func TestOverlappingImportsCountOnceAndUndoSeparately(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		g := gatewaytest.On(t, location)
		first, second := g.File("tradebook-AB1234-EQ.csv", tradebook(1, 2, 3)), g.File("tradebook-AB1234-EQ (1).csv", tradebook(3, 4))
		assert.Contains(t, g.Run("import", first, "--dry-run"), "3 added")
		assert.Empty(t, held(g))

		assert.Contains(t, g.Run("import", first), "account zerodha-AB1234, taxpayer self")
		assert.Contains(t, g.Run("import", second), "1 added, 1 already known")
		assert.Contains(t, g.Run("import", first), "the same as import 1")
		assert.Equal(t, []string{"ACME 36 [zerodha-AB1234]"}, held(g))
		assert.Len(t, gatewaytest.Decode[[]importing.Past](g, "imports", "list", "--json"), 2)

		g.Run("imports", "undo", "1")
		assert.Equal(t, []string{"ACME 18 [zerodha-AB1234]"}, held(g), "the second file still vouches for the shared trade")
		assert.Contains(t, g.Fail("imports", "undo", "1"), "no import 1")
		assert.Contains(t, g.Run("import", first), "import 3;", "an undone import's number is never reused")
	})
}

func TestABadRowNamesItsPlaceAndStoresNothing(t *testing.T) {
	const header = "date,type,symbol,quantity,price,amount,ratio,stt_paid,stt,acquisition,isin\n2024-01-02,BUY,OK,1,1,,,,,,\n"
	g := gatewaytest.New(t)
	good := g.File("good.csv", tradebook(1))
	for row, column := range map[string]string{
		"2024-02-30,BUY,A,1,1,,,,,,": "date", "12/25/2024,BUY,A,1,1,,,,,,": "date", ",BUY,A,1,1,,,,,,": "date",
		"2024-01-02,SWAP,A,1,1,,,,,,": "type", "2024-01-02,BUY,,1,1,,,,,,": "symbol", "2024-01-02,BUY,A\x00,1,1,,,,,,": "symbol",
		"2024-01-02,BUY,A,0,1,,,,,,": "quantity", "2024-01-02,SELL,A,-1,1,,,,,,": "quantity", "2024-01-02,BUY,A,ten,1,,,,,,": "quantity",
		"2024-01-02,BUY,A,1,,,,,,,": "price", "2024-01-02,BUY,A,10,100,5000,,,,,": "amount", "2024-01-02,DIVIDEND,A,,,,,,,,": "amount",
		"2024-01-02,SPLIT,A,,,,,,,,": "ratio", "2024-01-02,BONUS,A,,,,1:0,,,,": "ratio", "2024-01-02,MERGER,A,,,,1:1,,,,": "to_symbol",
		"2024-01-02,BUY,A,1,1,,,maybe,,,": "stt_paid", "2024-01-02,BUY,A,1,1,,,no,5,,": "stt_paid",
		"2024-01-02,BUY,A,1,1,,,,,market,": "acquisition", "2024-01-02,BUY,A,1,1,,,,,,INE123": "isin",
	} {
		assert.Contains(t, g.Fail("import", good, g.File("bad.csv", header+row+"\n")), "bad.csv, row 3, column "+column+":", row)
	}
	assert.Contains(t, g.Fail("import", g.File("t.csv", strings.Replace(tradebook(1, 2), ",2,77", ",7.39892E+07,77", 1))), "t.csv, row 3, column trade_id")
	assert.Empty(t, held(g))
}

func TestIdenticalRowsAreSeparateEventsAndRepeatsAreNot(t *testing.T) {
	g := gatewaytest.New(t)
	const header, row = "date,type,symbol,quantity,price\n", "2024-01-02,BUY,ACME,5,100\n"
	assert.Contains(t, g.Import(header+row+row), "2 added")
	assert.Contains(t, g.Import("Price;Quantity;Symbol;Type;Date\r\n100,00;5;acme;buy;02-Jan-2024\r\n"), "0 added, 1 already known")
	assert.Contains(t, g.Import(header+row+row+row+"Total,,,15,\n"), "1 added, 2 already known, 1 ignored")
	assert.Equal(t, []string{"ACME 15 [ledger]"}, held(g))
}

func TestAContradictionIsRefusedWithItsRemedy(t *testing.T) {
	g := gatewaytest.New(t)
	g.Import("id,date,type,symbol,quantity,price\nx,2024-01-02,BUY,ACME,5,100\n")
	message := g.Fail("import", g.File("again.csv", "id,date,type,symbol,quantity,price\nx,2024-01-02,BUY,ACME,6,100\n"))
	assert.Contains(t, message, "again.csv, row 2, column quantity")
	assert.Contains(t, message, "imports undo 1")
}

func TestATradeLivesInOneAccount(t *testing.T) {
	g := gatewaytest.New(t)
	g.Run("import", g.File("tradebook-AB1234-EQ.csv", tradebook(1)), "--taxpayer", "spouse")
	assert.Contains(t, g.Fail("import", g.File("copy.csv", tradebook(1))), "already in the account zerodha-AB1234")
	assert.Contains(t, g.Run("import", g.File("tradebook-AB1234-EQ.csv", tradebook(2))), "taxpayer spouse", "a client id keeps its owner")
	assert.Contains(t, g.Fail("import", g.File("tradebook-AB1234-EQ.csv", tradebook(3)), "--taxpayer", "self"), "belongs to the taxpayer spouse")
	assert.Contains(t, g.Run("import", g.File("tradebook-FY2024.csv", tradebook(4))), "account zerodha, taxpayer self")
	assert.Equal(t, []string{"ACME 18 [zerodha-AB1234]"}, held(g, `{"taxpayer":"spouse"}`))
}

func TestAnAccountThatOnlyReceivesOutlastsAnotherUndo(t *testing.T) {
	g := gatewaytest.New(t)
	g.Import("date,type,symbol,quantity,price,account,to_account\n2024-01-02,BUY,ACME,5,100,a,\n2024-02-01,TRANSFER,ACME,5,,a,b\n")
	g.Import("date,type,symbol,price\n2024-03-01,PRICE,ACME,1\n")
	g.Run("imports", "undo", "2")
	require.Equal(t, []string{"ACME 5 [b]"}, held(g))
}

func TestHoldingsNeverPriceNewUnitsAtAnOldPrice(t *testing.T) {
	g := gatewaytest.New(t)
	g.Import("date,type,symbol,quantity,price,ratio\n2024-01-02,BUY,ACME,5,100,\n2024-02-01,PRICE,ACME,,120,\n2024-03-01,SPLIT,ACME,,,10:1\n")
	on := func(day string) portfolio.Holdings {
		return gatewaytest.Decode[portfolio.Holdings](g, "call", "portfolio_get_holdings", `{"as_of":"`+day+`"}`)
	}
	assert.Equal(t, "600.00", on("2024-02-29").Totals.Value.String())
	assert.Equal(t, "50", on("2024-03-01").Holdings[0].Quantity.String())
	assert.Nil(t, on("2024-03-01").Totals.Value)
}
