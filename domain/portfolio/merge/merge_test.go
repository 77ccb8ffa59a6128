package merge_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/merge"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
	"agent-gateway/internal/ledgertest"
)

type files = []ledgertest.File

func merged(imported ...ledgertest.File) merge.Result {
	return merge.Sources(ledgertest.Identified(market.Data{}, imported...))
}

// assertKept checks both orders of import.
func assertKept(t *testing.T, want []string, first, second ledgertest.File, name string) {
	t.Helper()
	assert.ElementsMatch(t, want, ledgertest.Rows(merged(first, second).Ledger.Events), name)
	assert.ElementsMatch(t, want, ledgertest.Rows(merged(second, first).Ledger.Events), name)
}

func TestWhichSourcesCanRepeatATrade(t *testing.T) {
	const trade = "2024-01-01 BUY 10 ACME for 1000"
	const other = "2024-01-01 BUY 5 ACME for 500"
	const elsewhere = trade + " account=second"
	for name, c := range map[string]struct {
		second ledgertest.File
		want   []string
	}{
		"another broker in the same account": {ledgertest.Tradebook("groww", trade), []string{trade, trade}},
		"the same row by hand":               {ledgertest.Typed(trade), []string{trade}},
		"the same row and one more by hand":  {ledgertest.Typed(trade, other), []string{trade, other}},
		"the same row twice by hand":         {ledgertest.Typed(trade, trade), []string{trade, trade}},
		"another trade by hand":              {ledgertest.Typed(other), []string{trade, other}},
		"the same row in another account":    {ledgertest.Typed(elsewhere), []string{trade, elsewhere}},
		"the same row through a mapping":     {ledgertest.Issued("", ledger.MappedFile, trade), []string{trade}},
		"a row that reconciliation proposed": {ledgertest.Typed(other + " id=check-1"), []string{trade}},
	} {
		assertKept(t, c.want, ledgertest.Tradebook("zerodha", trade), c.second, name)
	}
}

func TestBrokersAreToldApartByOriginAndNotByTheirFormatsNames(t *testing.T) {
	const trade = "2024-01-01 BUY 10 ACME for 1000"
	sky := ledgertest.Tradebook("hdfc-sky", trade).InFormat("hdfc-sky-trades")
	securities := ledgertest.Tradebook("hdfc-securities", trade).InFormat("hdfc-securities-trades")

	assertKept(t, []string{trade, trade}, sky, securities, "two brokers with like names")
	assertKept(t, []string{trade}, sky, sky.InFormat("orders"), "one broker with unlike names")
}

func TestOfOneBrokersTwoTotalsForADayTheGreaterStands(t *testing.T) {
	const morning = "2024-01-01 BUY 4 ACME for 400"
	const wholeDay = "2024-01-01 BUY 10 ACME for 1000"
	early := ledgertest.Tradebook("dhan", morning+" charges=3")
	late := ledgertest.Issued("dhan", ledger.AccountStatement, wholeDay)
	assertKept(t, []string{wholeDay}, early, late, "though only the lesser has charges")
}

func TestTheRowThatStaysHasChargesElseSTTElseAnISIN(t *testing.T) {
	const trade = "2024-01-01 BUY 10 ACME for 1000 "
	for better, lesser := range map[string]string{"charges=3": "stt=1", "stt=1": "INEZ01Z01011", "INEZ01Z01011": ""} {
		events := merged(ledgertest.Tradebook("dhan", trade+lesser), ledgertest.Typed(trade+better)).Ledger.Events
		require.Len(t, events, 1)
		assert.EqualValues(t, 2, events[0].Import, better)
	}
}

func TestTheRowThatStaysTakesWhatOnlyTheOtherShows(t *testing.T) {
	result := merged(
		ledgertest.Tradebook("dhan", "2024-01-01 BUY 10 ACME for 1000 charges=3"),
		ledgertest.Typed("2024-01-01 BUY 10 ACME for 1000 acquisition=IPO stt_paid=no"),
	)
	assert.True(t, result.Changed)
	assert.Equal(t, map[ledger.ImportID]int{2: 1}, result.Repeated)
	assert.EqualValues(t, "IPO", result.Ledger.Events[0].Details().Acquisition)
	assert.Equal(t, ledger.No, result.Ledger.Events[0].STTPaid)
}

func TestADividendCountsOnceWithOrWithoutItsQuantity(t *testing.T) {
	const dividend = "2024-01-01 DIVIDEND 10 ACME for 50"
	statement := ledgertest.Issued("dhan", ledger.IncomeStatement, dividend+" tax_withheld=5")
	assertKept(t, []string{dividend}, statement, ledgertest.Typed("2024-01-01 DIVIDEND ACME for 50"), "")
}

func TestLedgerCSVsNeedNoMerging(t *testing.T) {
	l := ledgertest.Identified(market.Data{},
		ledgertest.Typed("2024-01-01 BUY 10 ACME for 1000 id=1"),
		ledgertest.Typed("2024-01-01 BUY 10 ACME for 1000 id=2"))
	assert.Equal(t, merge.Result{Ledger: l}, merge.Sources(l))
}

func TestATradeInCommonTiesANameToItsISIN(t *testing.T) {
	byName := ledgertest.Tradebook("dhan",
		"2024-01-01 BUY 10 ACME TOOLS for 1000 name_only=yes charges=3",
		"2024-02-01 SELL 4 ACME TOOLS for 480 name_only=yes")
	byISIN := ledgertest.Issued("dhan", ledger.AccountStatement, "2024-01-01 BUY 10 ACME INEZ01Z01011 for 1000")

	events := merged(byName, byISIN).Ledger.Events

	want := []string{"2024-01-01 BUY 10 ACME for 1000", "2024-02-01 SELL 4 ACME for 480"}
	assert.Equal(t, want, ledgertest.Rows(events))
	assert.EqualValues(t, "INEZ01Z01011", events[1].ISIN)
}

func TestAFileWithNoClientIDJoinsTheAccountThatHasItsSecurities(t *testing.T) {
	const trade = "2024-01-01 BUY 10 ACME for 1000"
	const balance = "2024-03-31 HOLDING 10 ACME"
	const numbered = " account=main-AB1234"
	for name, c := range map[string]struct{ trades, other, want string }{
		"a balance joins the trades":   {trade + numbered, balance, balance + numbered},
		"whichever has the client id":  {trade, balance + numbered, balance},
		"not with no security in both": {trade + numbered, "2024-03-31 HOLDING 1 ZEN", "2024-03-31 HOLDING 1 ZEN"},
		"nor if both have trades":      {trade + numbered, trade, trade},
	} {
		statement := ledgertest.Issued("zerodha", ledger.AccountStatement, c.other)
		assertKept(t, []string{c.trades, c.want}, ledgertest.Tradebook("zerodha", c.trades), statement, name)
	}
}

func TestFillsAndDayTotalsCountOnceInAnyOrder(t *testing.T) {
	ledgertest.Check(t, func(t *rapid.T) {
		var fills, totals, want []string
		for day := range rapid.IntRange(1, 6).Draw(t, "days") {
			side := rapid.SampledFrom([]string{"BUY", "SELL"}).Draw(t, "side")
			row := func(quantity, amount int) string {
				return fmt.Sprintf("2024-01-0%d %s %d INEZ01Z01011 for %d exchange=NSE", day+1, side, quantity, amount)
			}
			var ofDay []string
			var dayQuantity, dayAmount int
			for range rapid.IntRange(1, 4).Draw(t, "fills") {
				quantity := rapid.IntRange(1, 3).Draw(t, "quantity")
				amount := quantity * rapid.IntRange(100, 101).Draw(t, "price")
				ofDay = append(ofDay, row(quantity, amount))
				dayQuantity += quantity
				dayAmount += amount
			}
			total := row(dayQuantity, dayAmount)
			if rapid.Bool().Draw(t, "the report has the day") {
				total += " charges=7"
				totals = append(totals, total)
				// The other file may have been downloaded before the day's last fills.
				ofDay = ofDay[:rapid.IntRange(0, len(ofDay)).Draw(t, "fills seen")]
			}
			fills = append(fills, ofDay...)
			want = append(want, total)
		}
		byFill := ledgertest.Tradebook("dhan", fills...)
		byDay := ledgertest.Tradebook("dhan", totals...).InFormat("dhan-transactions")
		imported := rapid.Permutation(files{byFill, byDay}).Draw(t, "order")
		require.Equal(t, keptByDay(ledgertest.Typed(want...)), keptByDay(imported...))
	})
}

// keptByDay totals the units and their cost with charges, by account, day and side.
func keptByDay(imported ...ledgertest.File) map[string]string {
	quantities := map[string]money.Decimal{}
	costs := map[string]money.Decimal{}
	kept := map[string]string{}
	for _, e := range merged(imported...).Ledger.Events {
		at := fmt.Sprint(e.Account, " ", e.Date, " ", e.Type)
		quantities[at] = quantities[at].Add(e.Quantity)
		costs[at] = costs[at].Add(e.Amount).Add(e.Charges)
		kept[at] = fmt.Sprint(quantities[at], " for ", costs[at])
	}
	return kept
}
