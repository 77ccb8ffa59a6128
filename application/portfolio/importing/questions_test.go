package importing_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/testdb"
)

const (
	typedHeader = "id,date,type,symbol,quantity,price\n"
	fillsHeader = "symbol,isin,trade_date,trade_type,quantity,price,trade_id,exchange,segment\n"
)

// fills writes a tradebook of shares from rows of symbol, ISIN, date, side, quantity, price and trade number.
func fills(g *gatewaytest.Gateway, name string, rows ...string) string {
	return g.File(name, fillsHeader+strings.Join(rows, ",NSE,EQ\n")+",NSE,EQ\n")
}

func TestTheSameEventsCountOnceThroughUndoAndRestore(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		g := gatewaytest.On(t, location)
		withID := func(id string) string { return g.File(id+".csv", typedHeader+id+",2024-01-02,BUY,ACME,5,100\n") }
		once := []string{"ACME 5 [ledger]"}
		g.Run("import", withID("a"))
		refusal := g.Fail("import", withID("b"))
		for _, part := range []string{"b.csv, row 2", "a.csv, row 2", "--same-events", "--further-events"} {
			assert.Contains(t, refusal, part)
		}
		assert.Contains(t, g.Run("import", withID("b"), "--same-events"), "0 added, 1 already known")
		assert.Contains(t, g.Run("import", withID("b")), "the same as import 2")
		g.Run("import", withID("c"), "--same-events")
		assert.Equal(t, once, held(g))

		export := filepath.Join(t.TempDir(), "all.json")
		g.Run("export", export)
		restored := gatewaytest.New(t)
		restored.Run("restore", export)
		assert.Equal(t, once, held(restored))

		g.Run("imports", "undo", "1")
		assert.Equal(t, once, held(g), "b and c were each the same as a")
	})
}

func TestAnAnswerOutlastsItsFileIfALaterOneHasTheRow(t *testing.T) {
	g := gatewaytest.New(t)
	const again = typedHeader + "b,2024-01-02,BUY,ACME,5,100\n"
	g.Import(typedHeader + "a,2024-01-02,BUY,ACME,5,100\n")
	g.Import(again, "--same-events")
	g.Import(again + "c,2024-02-02,BUY,ACME,1,100\n")
	g.Run("imports", "undo", "2")
	assert.Equal(t, []string{"ACME 6 [ledger]"}, held(g))

	g.Run("imports", "undo", "3")
	g.Import(again, "--further-events")
	assert.Equal(t, []string{"ACME 10 [ledger]"}, held(g), "undoing both takes the answer back")
}

func TestSomeRowsMayBeTheSameAndOthersFurther(t *testing.T) {
	g := gatewaytest.New(t)
	g.Import(typedHeader + ",2024-01-02,BUY,ACME,5,100\n,2024-01-03,BUY,ACME,20,100\n")
	g.Import(typedHeader+"1,2024-01-02,BUY,ACME,5,100\n2,2024-01-03,BUY,ACME,20,100\n", "--same-events", "--further-rows", "3")
	assert.Equal(t, []string{"ACME 45 [ledger]"}, held(g))
}

func TestATypedTradeIsAskedAboutInEitherOrder(t *testing.T) {
	for name, typed := range map[string]string{
		"one fill":          ",2024-01-02,BUY,ACME,60,100\n",
		"the day's total":   ",2024-01-02,BUY,ACME,150,100\n",
		"one order":         ",2024-01-02,BUY,ACME,100,100\n",
		"a rounded price":   ",2024-01-02,BUY,ACME,150,101\n",
		"the day it landed": ",2024-01-04,BUY,ACME,150,100\n",
		"late and rounded":  ",2024-01-03,BUY,ACME,150,100.4\n",
		"early and rounded": ",2023-12-30,BUY,ACME,60,99\n",
		"one order, late":   ",2024-01-03,BUY,ACME,100,100.4\n",
	} {
		for _, typedFirst := range []bool{true, false} {
			g := gatewaytest.New(t)
			first := g.File("typed.csv", typedHeader+",2023-01-02,BUY,ACME,7,90\n"+typed)
			second := fills(g, "tradebook-AB1234-EQ.csv", "ACME,INEZ00001011,2024-01-02,buy,60,100,1",
				"ACME,INEZ00001011,2024-01-02,buy,40,100,2", "ACME,INEZ00001011,2024-01-02,buy,50,100,3")
			if !typedFirst {
				first, second = second, first
			}
			assert.Contains(t, g.Fail("import", first, second), "--same-events", name)
			g.Run("import", first, second, "--same-events")
			assert.Equal(t, []string{"ACME 157 [zerodha-AB1234]"}, held(g), name)
		}
	}
}

func TestWhatIsPlainlyTwoEventsIsNotAskedAbout(t *testing.T) {
	g := gatewaytest.New(t)
	const timed = "date,time,type,symbol,quantity,price\n2024-03-01,%s,BUY,ACME,1,100\n"
	g.Import(typedHeader + ",2024-01-02,BUY,ACME,1,100\n")
	g.Import(typedHeader+",2024-01-02,BUY,ACME,1,100\n", "--taxpayer", "Asha")
	g.Import(typedHeader + ",2024-02-02,BUY,ACME,1,100\n")
	g.Import(fmt.Sprintf(timed, "10:00"))
	g.Import(fmt.Sprintf(timed, "11:00"))
	g.Run("import", fills(g, "tradebook-AB1234-EQ.csv", "ACME,INEZ00001011,2024-04-02,buy,1,100,1"))
	g.Run("import", fills(g, "tradebook-AB1234-EQ.csv", "ACME,INEZ00001011,2024-04-02,buy,1,100,2"))
	assert.Contains(t, held(g)[0], "ACME 7 ")
}

func TestANewSymbolIsNoNewTrade(t *testing.T) {
	for _, isin := range []string{"INEZ00001011", ""} {
		g := gatewaytest.New(t)
		g.Run("import", fills(g, "tradebook-AB1234-EQ.csv", "ACME,"+isin+",2024-01-02,buy,5,100,1"))
		renamed := fills(g, "tradebook-AB1234-EQ.csv",
			"ZENITH,"+isin+",2024-01-02,buy,5,100,1", "ZENITH,"+isin+",2024-02-02,buy,1,100,2")
		assert.Contains(t, g.Run("import", renamed), "1 added, 1 already known")
		assert.Len(t, held(g), 1)
		assert.Contains(t, held(g)[0], " 6 ")
	}
	g := gatewaytest.New(t)
	const typed = "date,type,symbol,isin,quantity,price\n2024-01-02,BUY,%s,INEZ00001011,5,100\n"
	g.Import(fmt.Sprintf(typed, "ACME"))
	assert.Contains(t, g.Import(fmt.Sprintf(typed, "ZENITH")), "0 added")
}

func TestADividendCountsOnTheDayItWasPaid(t *testing.T) {
	const statement = "Symbol,Ex-date,Qty,Dividend per share,Total dividend\nACME,2024-03-25,100,6,600\nACME,2024-03-25,100,4,400\n"
	income := func(g *gatewaytest.Gateway, year string) string {
		arguments := `{"financial_year":"` + year + `"}`
		result := gatewaytest.Decode[map[string]any](g, "call", "portfolio_get_income", arguments)
		return fmt.Sprint(result["totals"].(map[string]any)["gross"])
	}
	typed := func(g *gatewaytest.Gateway, day string, amount int) string {
		return g.File("typed.csv", fmt.Sprintf("date,type,account,symbol,amount\n%s,DIVIDEND,zerodha-AB1234,ACME,%d\n", day, amount))
	}
	g := gatewaytest.New(t)
	g.Run("import", typed(g, "2024-04-12", 1000), g.File("dividends-AB1234.csv", statement))
	assert.Equal(t, "0.00", income(g, "2023-24"))
	assert.Equal(t, "1000.00", income(g, "2024-25"))
	g.Run("import", typed(g, "2024-07-12", 1000))
	assert.Equal(t, "2000.00", income(g, "2024-25"), "the next quarter's is another")

	net := gatewaytest.New(t)
	net.Run("import", net.File("dividends-AB1234.csv", statement))
	assert.Contains(t, net.Fail("import", typed(net, "2024-03-30", 900)), "--same-events")
	net.Run("import", typed(net, "2024-03-30", 900), "--same-events")
	assert.Equal(t, "1000.00", income(net, "2023-24"))
}

func TestAFileWithoutItsClientIDIsAskedAboutOnce(t *testing.T) {
	files := func(g *gatewaytest.Gateway) (plain, numbered string) {
		return fills(g, "old trades.csv", "ACME,INEZ00001011,2021-01-04,buy,5,100,1"),
			fills(g, "tradebook-AB1234-EQ.csv", "ACME,INEZ00001011,2024-01-02,buy,2,100,2")
	}
	g := gatewaytest.New(t)
	plain, numbered := files(g)
	g.Run("import", numbered)
	assert.Contains(t, g.Fail("import", plain), `old trades.csv, row 2: the file prints no client id`)
	g.Run("import", plain, "--account", "zerodha-AB1234")
	g.Run("import", plain)
	assert.Equal(t, []string{"ACME 7 [zerodha-AB1234]"}, held(g))

	g = gatewaytest.New(t)
	plain, numbered = files(g)
	g.Run("import", plain)
	assert.Contains(t, g.Fail("import", numbered), `--account "zerodha" or --account "zerodha-AB1234" (a separate account)`)
	g.Run("import", numbered, "--account", "zerodha")
	g.Run("import", fills(g, "tradebook-AB1234-EQ.csv", "ACME,INEZ00001011,2025-01-02,buy,1,100,3"))
	assert.Equal(t, []string{"ACME 8 [zerodha]"}, held(g))
	g.Run("import", fills(g, "tradebook-CD5678-EQ.csv", "ACME,INEZ00001011,2025-02-03,buy,1,100,4"))
	assert.Equal(t, []string{"ACME 9 [zerodha zerodha-CD5678]"}, held(g), "another client id is another account")
}

func TestASharedTradeNumberSettlesTheAccount(t *testing.T) {
	g := gatewaytest.New(t)
	const shared = "ACME,INEZ00001011,2024-01-02,buy,2,100,2"
	g.Run("import", fills(g, "tradebook-AB1234-EQ.csv", shared))
	g.Run("import", fills(g, "renamed.csv", shared, "ACME,INEZ00001011,2024-02-02,buy,1,100,3"))
	assert.Equal(t, []string{"ACME 3 [zerodha-AB1234]"}, held(g))
}

func TestFundsWithoutAClientIDAreNoRivalToShares(t *testing.T) {
	g := gatewaytest.New(t)
	g.Run("import", fills(g, "tradebook-AB1234-EQ.csv", "ACME,INEZ00001011,2024-01-02,buy,2,100,2"))
	funds := g.File("funds.csv", fillsHeader+"FUND,INFZ20Z01AB5,2024-05-10,buy,25,40,1,BSE,MF\n")
	assert.Contains(t, g.Run("import", funds), "account zerodha,")
	later := g.File("tradebook-AB1234-MF.csv", fillsHeader+"FUND,INFZ20Z01AB5,2024-06-10,sell,25,41,3,BSE,MF\n")
	assert.Contains(t, g.Fail("import", later), `--account "zerodha"`)
}

func TestHoldingsCalledSeparateDoNotJoinTheTradebook(t *testing.T) {
	g := gatewaytest.New(t)
	g.Run("import", fills(g, "tradebook-AB1234-EQ.csv", "ACME,INEZ00001011,2024-01-02,buy,2,100,2"))
	holdings := g.File("holdings-2024-06-03.csv", "Instrument,Qty.,Avg. cost,LTP\nACME,3,10,12\nPUMPS,1,10,11\n")
	assert.Contains(t, g.Fail("import", holdings), "--account")
	g.Run("import", holdings, "--account", "zerodha")
	g.Run("import", holdings)
	assert.Contains(t, held(g), "PUMPS 1 [zerodha]")
}

func folio(g *gatewaytest.Gateway, scheme, rows, closing string) string {
	return g.File("cas.txt", "Consolidated Account Statement\n01-Jan-2020 To 31-Dec-2024\nFolio No: 7001\n"+
		"S1-"+scheme+" Registrar: CAMS\nOpening Unit Balance: 0.000\n"+rows+"Closing Unit Balance: "+closing+"\n")
}

func TestTwoSIPsOfOneDayAndAmountAreAskedAboutOnce(t *testing.T) {
	const registered = "04-Jan-2021 Purchase 500.00 50.000 10.00 50.000\n" +
		"10-May-2024 Purchase 1,000.00 25.000 40.00 75.000\n10-Jun-2024 Purchase 1,000.00 20.000 50.00 95.000\n"
	order := func(g *gatewaytest.Gateway, row string) string {
		return g.File("tradebook-AB1234-MF.csv", fillsHeader+"FUND,INFZ20Z01AB5,"+row+",BSE,MF\n")
	}
	for flag, want := range map[string]string{
		"--same-events":    " 95 [folio-7001]",
		"--further-events": " 140 [",
	} {
		g := gatewaytest.New(t)
		g.Run("import", folio(g, "Vindhya Fund - ISIN: INFZ20Z01AB5", registered, "95.000"))
		assert.Contains(t, g.Fail("import", order(g, "2024-05-10,buy,25,40,1")), flag)
		g.Run("import", order(g, "2024-05-10,buy,25,40,1"), flag)
		g.Run("import", order(g, "2024-06-10,buy,20,50,2"))
		assert.Contains(t, held(g)[0], want)
	}
}

func TestOneOrderInAFolioMovesNoOther(t *testing.T) {
	g := gatewaytest.New(t)
	cas := folio(g, "Vindhya Fund - ISIN: INFZ20Z01AB5", "10-May-2024 Purchase 1,000.00 25.000 40.00 25.000\n", "25.000")
	coin := g.File("tradebook-AB1234-MF.csv", fillsHeader+
		"FUND,INFZ20Z01AB5,2024-05-10,buy,25,40,1,BSE,MF\nFUND,INFZ20Z01AB5,2024-07-10,buy,300,41,2,BSE,MF\n")
	assert.Contains(t, g.Fail("import", coin, cas), "cas.txt, row")
	g.Run("import", coin, cas, "--same-events")
	assert.Contains(t, held(g, `{"account":"zerodha-AB1234"}`)[0], " 300 ")
	assert.Contains(t, held(g, `{"account":"folio-7001"}`)[0], " 25 ")
}

func TestALaterOrderCastsDoubtOnAnEarlierMatch(t *testing.T) {
	g := gatewaytest.New(t)
	cas := folio(g, "Vindhya Fund - ISIN: INFZ20Z01AB5", "10-May-2024 Purchase 1,000.00 25.000 40.00 25.000\n", "25.000")
	g.Run("import", cas, g.File("tradebook-AB1234-MF.csv", fillsHeader+"FUND,INFZ20Z01AB5,2024-05-10,buy,25,40,1,BSE,MF\n"))
	later := g.File("tradebook-AB1234-MF.csv", fillsHeader+"FUND,INFZ20Z01AB5,2024-07-10,buy,300,41,2,BSE,MF\n")
	assert.Contains(t, g.Fail("import", later), "--further-events")
	g.Run("import", later, "--further-events")
	assert.Contains(t, held(g, `{"account":"zerodha-AB1234"}`)[0], " 325 ")
}

func TestASchemeWithNoISINIsOneHoldingUnderTwoNames(t *testing.T) {
	g := gatewaytest.New(t)
	const bought = "10-May-2024 Purchase 1,000.00 25.000 40.00 25.000\n"
	g.Run("import", folio(g, "Vindhya Unclaimed Plan", bought, "25.000"))
	g.Run("import", folio(g, "Vindhya Unclaimed Amounts Plan", bought, "25.000"))
	assert.Equal(t, []string{"VINDHYA UNCLAIMED AMOUNTS PLAN 25 [folio-7001]"}, held(g))
}

func TestThousandsOfEqualFillsOverlapQuickly(t *testing.T) {
	const count = 20_000
	var numbered, typed, timed strings.Builder
	for i := range count {
		fmt.Fprintf(&numbered, "ACME,INEZ00001011,2024-01-02,buy,1,100,%d,NSE,EQ\n", i+1)
		fmt.Fprintf(&typed, "2024-01-02,,BUY,ACME,1,100,zerodha-AB1234\n")
		fmt.Fprintf(&timed, "2024-01-02,%s,BUY,ACME,1,100,other\n", time.Unix(int64(i+1), 0).UTC().Format(time.TimeOnly))
	}
	const header = "date,time,type,symbol,quantity,price,account\n"
	g := gatewaytest.New(t)
	g.Run("import", g.File("tradebook-AB1234-EQ.csv", fillsHeader+numbered.String()))
	g.Import(header + typed.String() + "2024-01-02,,BUY,ACME,7,200,zerodha-AB1234\n")
	g.Import(header+timed.String(), "--same-events")
	assert.Equal(t, []string{"ACME 20007 [zerodha-AB1234]"}, held(g))
}
