package ledgercsv_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"agent-gateway/adapters/statements/ledgercsv"
	"agent-gateway/application/fixes"
	"agent-gateway/domain/portfolio"
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/portable"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax"
	"agent-gateway/internal/ledgertest"
)

var today = calendar.MustDate("2025-03-20")

func exported(t require.TestingT, p *portfolio.Portfolio) string {
	var text strings.Builder
	l := portable.Ledger(p, nil, today, func(g *gap.Gap) string { return string(g.Code) })
	_, err := ledgercsv.Write(&text, l)
	require.NoError(t, err)
	return text.String()
}

// figures writes the open lots, and each year's gains, income and what is known of its tax.
func figures(t require.TestingT, p *portfolio.Portfolio) (lines []string) {
	for position := range p.Latest().Positions() {
		quantity, cost := position.Totals()
		lines = append(lines, fmt.Sprint(p.Account(position.Account).Name, " holds ", quantity, " for ", cost))
	}
	slices.Sort(lines)
	accounts, err := p.Select(ledger.Self, "")
	require.NoError(t, err)
	taxpayer := tax.Case{Portfolio: p, Snapshot: p.Latest(), Accounts: accounts}
	for year := calendar.FinancialYear(2021); year <= today.FinancialYear(); year++ {
		y, err := taxpayer.Assess(year)
		require.NoError(t, err)
		lines = append(lines, fmt.Sprint(year, " ", gap.StatusOf(y.Gaps), " ", y.Income.Dividends))
		for i := range y.Gains {
			g := &y.Gains[i]
			lines = append(lines, fmt.Sprint(g.Sale.Event.Date, g.Term, g.Section, " ", g.Cost, " ", g.Proceeds))
		}
	}
	return lines
}

// some returns any of the items.
func some[T any](t *rapid.T, label string, items ...T) []T {
	return slices.DeleteFunc(items, func(T) bool { return rapid.Bool().Draw(t, "leave out of "+label) })
}

func drawLists(t *rapid.T) market.Data {
	data := ledgertest.Notices(some(t, "notices",
		"2021-10-01 Split Rs 10 To Rs 2", "2022-06-01 Bonus 1:1", "2023-06-01 Demerger", "2023-09-01 Repayment Of Debt",
	)...)
	if rapid.Bool().Draw(t, "the list covers every day") {
		data.Coverage[0].Span = ledgertest.Days("2015-01-01", "2025-03-20")
	}
	seen := calendar.MustDate("2018-01-31")
	data.Listings = []market.Listing{
		{ISIN: "INEZ01Z01011", Symbol: "ACME", SeenOn: seen},
		{ISIN: "INEZ02Z01011", Symbol: "ZEN", SeenOn: seen},
		{ISIN: "INEZ03Z01011", Symbol: "OLD", SeenOn: seen},
		{ISIN: "INFZ10Z01AB7", Category: "Open Ended Schemes(Equity Scheme - ELSS)", SeenOn: seen},
	}
	data.Values2018 = []market.Value2018{{ISIN: "INEZ03Z01011", Value: money.Int(150)}}
	for day := calendar.MustDate("2021-01-01"); day < today; day += 3 {
		data.Rates = append(data.Rates, market.Rate{Currency: "USD", Date: day, Rupees: money.Int(70 + int64(day%17))})
	}
	return data
}

func drawFiles(t *rapid.T) []ledgertest.File {
	trades := ledgertest.Tradebook("zerodha", ledgertest.Trading(rapid.Uint64().Draw(t, "seed"))...)
	const balance = "2021-12-31 HOLDING 10 OLD"
	return append(some(t, "files",
		ledgertest.Tradebook("icici", "2021-03-01 BUY 50 ACME for 900 restated_through=2024-01-01"),
		ledgertest.Tradebook("groww",
			"2017-03-01 BUY 10 OLD at 90 exchange=NSE", "2022-08-01 SELL 4 OLD at 200 exchange=NSE"),
		ledgertest.Issued("zerodha", ledger.HoldingsStatement, balance),
		ledgertest.Issued("groww", ledger.HoldingsStatement, balance),
		ledgertest.Issued("zerodha", ledger.TaxStatement,
			"2022-08-02 BROKER_LOT 5 ZEN for 600 cost=500 acquired_on=2021-01-04"),
		ledgertest.CAS(
			"2021-01-11 BUY 100 INFZ10Z01AB7 at 50 account=second",
			"2024-05-10 SELL 60 INFZ10Z01AB7 at 70 stt=0.04 account=second",
		),
		ledgertest.Typed(
			"2021-02-10 BUY 10 FAR at 300 currency=USD asset_class=FOREIGN_EQUITY",
			"2022-02-10 DIVIDEND FAR for 20",
			"2023-05-10 SELL 4 FAR at 350",
		),
		ledgertest.Typed("2023-09-08 RETURN_OF_CAPITAL ACME at 2"),
	), trades)
}

func TestAnExportGivesTheSameFiguresWithOrWithoutTheLists(t *testing.T) {
	ledgertest.Check(t, func(t *rapid.T) {
		lists := drawLists(t)
		original := portfolio.Build(ledgertest.Stored(drawFiles(t)...), lists, today)
		text := exported(t, original)
		want := figures(t, original)

		alone := portfolio.Build(ledgertest.Records(t, text), market.Data{}, today)
		require.Equal(t, want, figures(t, alone), "without the lists")
		require.Equal(t, want, figures(t, portfolio.Build(ledgertest.Records(t, text), lists, today)), "with them")

		again := portfolio.Build(ledgertest.Records(t, exported(t, alone)), market.Data{}, today)
		require.Equal(t, want, figures(t, again), "exported once more")
	})
}

func TestACarriedGapClosesWithItsFix(t *testing.T) {
	oneYear := ledgertest.Tradebook("zerodha", "2022-05-10 BUY 10 ACME at 90 exchange=NSE")
	text := exported(t, portfolio.Build(ledgertest.Stored(oneYear), market.Data{}, today))
	p := portfolio.Build(ledgertest.Records(t, text), market.Data{}, today)
	groups := gap.Grouped(p.Ledger, p.Latest().Gaps)
	require.Len(t, groups, 1)

	rows := fixes.For(p.Ledger, groups[0], ledger.Self).Rows
	answer := strings.ReplaceAll(fixes.CSV(rows[0].FilledColumns(), rows), "<no once the ledger is right>", "no")
	assert.Empty(t, portfolio.Build(ledgertest.Records(t, text, answer), market.Data{}, today).Latest().Gaps)
}
