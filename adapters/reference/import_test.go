package reference_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/portfolio"
	"agent-gateway/application/portfolio/importing"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/testdb"
)

const (
	closes = "SYMBOL,SERIES,HIGH,CLOSE,TIMESTAMP,ISIN\nACME,EQ,101,100,05-JAN-2024,INEZ01Z01011\nACME,BL,91,90,05-JAN-2024,INEZ01Z01011\n" +
		"ACME,N1,1001,1000,05-JAN-2024,INEZ01Z07AB1\nTOTAL,EQ,8,7,05-JAN-2024,INEZ02Z01019\n"
	actionsHeader = "SYMBOL,SERIES,PURPOSE,EX-DATE,RECORD DATE\n"
)

func imported(g *gatewaytest.Gateway, name, content string, flags ...string) importing.Outcome {
	return gatewaytest.Decode[[]importing.Outcome](g, append([]string{"import", "--json", g.File(name, content)}, flags...)...)[0]
}

func holdings(g *gatewaytest.Gateway, arguments ...string) (rows []string) {
	for _, h := range gatewaytest.Decode[portfolio.Holdings](g, append([]string{"call", "portfolio_get_holdings"}, arguments...)...).Holdings {
		rows = append(rows, fmt.Sprint(h.Symbol, " ", or(h.ISIN), " ", or(h.AssetClass), " ", h.Quantity, " at ", or(h.Price)))
	}
	return rows
}

func or[T any](value *T) any {
	if value == nil {
		return "null"
	}
	return *value
}

func TestFilesAreCountedAndStoredOnce(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		g := gatewaytest.On(t, location)
		for name, content := range map[string]string{
			"closes.csv":                  closes,
			"actions.csv":                 actionsHeader + "ZEST,EQ,Bonus 1:1,05-Jan-2024,-\n",
			"symbolchange.csv":            "Acme Limited,OLDACME,ACME,23-JAN-2020\n",
			"SBI_REFERENCE_RATES_USD.csv": "DATE,TT BUY,TT SELL\n2024-01-05 16:00,83,84\n2024-01-05 09:00,82,83\n2024-01-06 09:00,0,0\n",
		} {
			dry := imported(g, name, content, "--dry-run").Counts
			assert.Equal(t, dry, imported(g, name, content).Counts, name)
			assert.Equal(t, ledger.Counts{Known: dry.Added, Ignored: dry.Ignored}, imported(g, name, content).Counts, name)
			assert.Positive(t, dry.Added, name)
		}
		g.Import("date,type,account,symbol,currency,quantity,price\n2019-01-04,BUY,a,OLDACME,,3,50\n2024-01-05,BUY,a,TOTAL,,1,5\n2024-01-06,BUY,b,WIDG,USD,1,2\n")
		assert.Equal(t, []string{"ACME INEZ01Z01011 LISTED_EQUITY 3 at 100", "TOTAL INEZ02Z01019 LISTED_EQUITY 1 at 7", "WIDG null null 1 at null"}, holdings(g))
		assert.Contains(t, g.Run("call", "portfolio_get_holdings"), `"cost_inr":"164.00"`)

		assert.Equal(t, 1, imported(g, "closes.csv", strings.Replace(closes, "101,100", "101,99", 1)).Amended)
		assert.Contains(t, holdings(g)[0], "at 99")
		g.Import("date,type,symbol,price\n2024-01-05,PRICE,ACME,98\n2024-01-04,PRICE,TOTAL,6\n")
		assert.Equal(t, []string{"ACME INEZ01Z01011 LISTED_EQUITY 3 at 98", "TOTAL INEZ02Z01019 LISTED_EQUITY 1 at 7"}, holdings(g)[:2])
	})
}

func TestASymbolIsNotTiedToAnotherCompany(t *testing.T) {
	g := gatewaytest.New(t)
	imported(g, "closes.csv", closes)
	imported(g, "symbolchange.csv", "Zest Limited,TOTAL,ZEST,23-JAN-2020\n")
	imported(g, "actions.csv", actionsHeader+"ACME,EQ,Bonus 1:1,05-Jan-2023,-\nTOTAL,EQ,Bonus 1:1,05-Jan-2023,-\n")
	g.Import("date,type,account,symbol,isin,currency,quantity,price\n2019-01-04,BUY,a,TOTAL,,,1,9\n2019-01-04,BUY,a,ACME,INEZ77Z01015,,1,8\n")
	assert.Equal(t, []string{"TOTAL null null 1 at null", "ACME INEZ77Z01015 LISTED_EQUITY 1 at null"}, holdings(g))

	g.Run("user", "add", "abroad")
	g.Import("date,type,account,symbol,currency,quantity,price\n2019-01-04,BUY,a,ACME,USD,1,9\n", "--user", "abroad")
	assert.Equal(t, []string{"ACME null null 1 at null"}, holdings(g, "--user", "abroad"))
}

func TestANewISINThatNothingExplainsStopsThePrice(t *testing.T) {
	g := gatewaytest.New(t)
	imported(g, "closes.csv", closes+"ACME,EQ,21,20,05-JAN-2025,INEZ01Z01029\n")
	g.Import("date,type,account,symbol,isin,quantity,price\n2023-01-04,BUY,a,ACME,INEZ01Z01011,3,50\n")
	assert.Equal(t, []string{"ACME INEZ01Z01011 LISTED_EQUITY 3 at 100"}, holdings(g))
	assert.Contains(t, g.Run("call", "portfolio_get_holdings"), "seem to have been split")
	imported(g, "actions.csv", actionsHeader+"ACME,EQ,Fv Splt Frm Rs 10 To Rs 2,05-Jun-2024,-\n")
	assert.Equal(t, []string{"ACME INEZ01Z01029 LISTED_EQUITY 15 at 20"}, holdings(g))
	assert.Equal(t, []string{"ACME INEZ01Z01029 LISTED_EQUITY 15 at null"}, holdings(g, `{"as_of":"2024-06-05"}`))
}

func TestAFilteredListVouchesForNoDays(t *testing.T) {
	list := func(purposes ...string) string {
		text := actionsHeader
		for i := range 28 {
			text += fmt.Sprintf("CO%d,EQ,%s,%02d-Jan-2024,-\n", i, purposes[i%len(purposes)], i+1)
		}
		return text
	}
	g := gatewaytest.New(t)
	for _, purposes := range [][]string{{"Bonus 1:1"}, {"Dividend", "Annual General Meeting/Dividend"}, {"Annual General Meeting"}} {
		assert.Contains(t, imported(g, "a.csv", list(purposes...)).Notices[0], "no days count as checked")
	}
	assert.Equal(t, []string{"covers NSE's equities list from 2024-01-01 through 2024-01-28"}, imported(g, "a.csv", list("Dividend", "Annual General Meeting")).Notices)
}

func TestBadFilesSayWhy(t *testing.T) {
	g := gatewaytest.New(t)
	var bomb bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&bomb, gzip.BestSpeed)
	for range 130 {
		_, _ = packer.Write(make([]byte, 1<<20))
	}
	require.NoError(t, packer.Close())
	for _, c := range []struct{ name, content, want string }{
		{"closes.csv", strings.Replace(closes, "8,7", "8,seven", 1), "closes.csv, row 5, column close"},
		{"actions.csv", actionsHeader + "ACME,EQ,Bonus 1:1,soon,-\n", "row 2, column ex_date"},
		{"actions.csv", actionsHeader + "ACME,EQ.,Bonus 1:1,05-Jan-2024,-\n", "row 2, column series"},
		{"actions.csv", actionsHeader, "has no rows"},
		{"actions.json", `[{"symbol":"ACME","subject":"Bonus 1:1","exDate":"soon"}]`, "record 1"},
		{"rates.csv", "DATE,TT BUY,TT SELL\n2024-01-05,82,83\n", "which currency"},
		{"big.csv.gz", bomb.String(), "limit"},
	} {
		assert.Contains(t, g.Fail("import", g.File(c.name, c.content)), c.want)
	}
	assert.Equal(t, 3, imported(g, "closes.csv", closes).Added, "the bad file stored nothing")
}
