package importing_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/portfolio/importing"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/testdb"
)

func imported(g *gatewaytest.Gateway, path string, flags ...string) importing.Outcome {
	g.T.Helper()
	return gatewaytest.Decode[[]importing.Outcome](g, append([]string{"import", "--json", path}, flags...)...)[0]
}

func upstoxFile(g *gatewaytest.Gateway, client, pan string, quantity int) string {
	return g.File("trades.csv", fmt.Sprintf("UCC,%s\nPAN,%s\nDate,Company,Exchange,Segment,Scrip Code,Trade Num,Side,Quantity,Price\n"+
		"02-06-2025,ALPHA LTD,NSE,EQ,1,1,Buy,%d,10\n", client, pan, quantity))
}

func TestAPANThatIsNotTheTaxpayersIsRefused(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		g := gatewaytest.On(t, location)
		mine, hers := upstoxFile(g, "AB1", "AAAPA1111A", 1), upstoxFile(g, "AB2", "bbbpb2222b", 2)
		assert.Contains(t, g.Fail("import", mine, hers), "the PAN ending 222B is not that of the taxpayer self, which ends 111A")

		imported(g, hers)
		assert.Contains(t, g.Fail("import", mine), "--taxpayer NAME")
		g.Run("imports", "undo", "1")
		assert.Equal(t, []importing.AccountName{{Account: "upstox-AB1", Taxpayer: "self"}}, imported(g, mine).Accounts, "undoing forgets the PAN")
		imported(g, hers, "--taxpayer", "Asha")

		assert.Contains(t, g.Fail("import", upstoxFile(g, "AB3", "BBBPB2222B", 3), "--taxpayer", "Ravi"), "is that of the taxpayer Asha, not Ravi")
		assert.Equal(t, 1, imported(g, upstoxFile(g, "AB1", "XXXXX1111A", 4)).Added, "a masked PAN proves nothing")
	})
}

func TestAFamilysStatementGoesToEachHolder(t *testing.T) {
	g := gatewaytest.New(t)
	const row = "Alpha,%s,%s,Alpha Fund,,INF000A01011,1,2024-01-05,Purchase,100,10,10,10,PURCHASE,\n"
	family := g.File("cas.csv", "amc,folio,pan,scheme,advisor,isin,amfi,date,description,amount,units,nav,balance,type,dividend\n"+
		fmt.Sprintf(row, "11", "AAAPA1111A")+fmt.Sprintf(row, "22", "BBBPB2222B"))
	assert.Contains(t, g.Fail("import", family), "--holder PAN=NAME")

	want := []importing.AccountName{{Account: "folio-11", Taxpayer: "self"}, {Account: "folio-22", Taxpayer: "Asha"}}
	assert.Equal(t, want, imported(g, family, "--holder", "bbbpb2222b=Asha").Accounts)
	assert.Equal(t, want, imported(g, family).Accounts, "the holders are remembered")
	assert.Contains(t, g.Fail("import", family, "--taxpayer", "Ravi"), "is that of the taxpayer self, not Ravi")
}

const (
	dhanHistory = "Date,Time,Name,Buy/Sell,Exchange,Segment,Quantity/Lot,Trade Value,Status\n2024-06-03,09:20:11,Alpha,BUY,NSE,Equity,6,602,Traded\n"
	dhanReport  = "UCC,%s\nDate,Scrip Name,Exchange,Bill No.,Buy Qty.,Buy Value,Sell Qty.,Sell Value,Brokerage,STT,Gross Amount\n03 Jun 2024,Alpha,NSE,1,6,602,0,0,0,1,-603\n"
)

func TestFilesWithAndWithoutTheClientIDShareAnAccount(t *testing.T) {
	for _, order := range [][2]string{{dhanHistory, fmt.Sprintf(dhanReport, "D1")}, {fmt.Sprintf(dhanReport, "D1"), dhanHistory}} {
		g := gatewaytest.New(t)
		assert.Equal(t, imported(g, g.File("a.csv", order[0])).Accounts, imported(g, g.File("b.csv", order[1])).Accounts)
	}
	g := gatewaytest.New(t)
	g.Run("import", g.File("a.csv", fmt.Sprintf(dhanReport, "D1")), g.File("b.csv", fmt.Sprintf(dhanReport, "D2")))
	assert.Contains(t, g.Fail("import", g.File("c.csv", dhanHistory)), `--account "dhan-D1" or --account "dhan-D2"`)
}

const iciciTransactions = "ISIN Code,Action,Quantity,Transaction Price,Brokerage,Transaction Charges,Remarks,Transaction Date,Exchange\n"

func TestAFamilyMayMakeTheSameTradeButNotImportTheSameFile(t *testing.T) {
	g := gatewaytest.New(t)
	const row = "INE000A01011,Buy,10,100,5,0.03,icicidirect,10-Jan-2023,NSE\n"
	many := g.File("a.csv", iciciTransactions+strings.Repeat(row, 6))
	imported(g, many)
	assert.Equal(t, 1, imported(g, g.File("b.csv", iciciTransactions+row), "--taxpayer", "Asha").Added)
	assert.Contains(t, g.Fail("import", many, "--taxpayer", "Ravi"), "in icicidirect of self (a.csv, row 2)")

	timed := g.File("c.csv", dhanHistory)
	imported(g, timed)
	assert.Contains(t, g.Fail("import", timed, "--account", "other"), "in dhan of self (c.csv, row 2)")
}

func TestALotRestatedSinceTheLastDownloadIsNotBoughtAgain(t *testing.T) {
	g := gatewaytest.New(t)
	imported(g, g.File("old.csv", iciciTransactions+"INE000A01011,Buy,2,500,5,0.03,icicidirect,10-Jan-2023,NSE\n"))
	message := g.Fail("import", g.File("new.csv", iciciTransactions+"INE000A01029,Buy,10,100,5,0.03,icicidirect,10-Jan-2023,NSE\n"))
	assert.Contains(t, message, "quantity is 10 here but 2 there")
	assert.Contains(t, message, "imports undo 1")
}

func TestATradeIsKnownUnderItsNewSymbolAndWithoutItsSeconds(t *testing.T) {
	g := gatewaytest.New(t)
	const orders = "Stock name,Symbol,ISIN,Type,Quantity,Value,Exchange,Execution date and time,Order status\nA,%s,BUY,1,60,NSE,29-08-2022 %s,Executed\n"
	imported(g, g.File("old.csv", fmt.Sprintf(orders, "OLD,INE000A01011", "10:32:07")))
	assert.Equal(t, 1, imported(g, g.File("new.csv", fmt.Sprintf(orders, "NEW,INE000A01029", "10:32"))).Known)
}

func TestAnUndatedSnapshotIsKnownByItsContent(t *testing.T) {
	g := gatewaytest.New(t)
	priced := func(price string) string {
		return g.File("summary.csv", "ISIN Code,Qty,Average Cost Price,Current Market Price,Value At Cost\nINE000A01011,3,10,12,30\nINE000B01012,1,10,"+price+",10\n")
	}
	assert.Equal(t, 2, imported(g, priced("11"), "--as-of", "2025-03-10").Added)
	assert.Equal(t, 2, imported(g, priced("11"), "--as-of", "2025-04-10").Known, "a later copy")
	assert.Equal(t, 2, imported(g, priced("15"), "--as-of", "2025-05-10").Added, "a later download")
}

func TestAnOversizedFileIsRefusedUnread(t *testing.T) {
	g := gatewaytest.New(t)
	path := g.File("huge.csv", "")
	require.NoError(t, os.Truncate(path, importing.MaxFileBytes+1))
	assert.Contains(t, g.Fail("import", path), "huge.csv is over the limit of 256 MB")
}
