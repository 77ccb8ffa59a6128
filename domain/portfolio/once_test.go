package portfolio_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"agent-gateway/domain/portfolio"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
)

var twoSourcesBegin = calendar.MustDate("2024-01-01")

var origins = map[string]ledger.Origin{
	"dhan-trade-history": {Institution: "dhan", Kind: ledger.Tradebook},
	"dhan-transactions":  {Institution: "dhan", Kind: ledger.Tradebook},
	"dhan-lots":          {Institution: "dhan", Kind: ledger.TaxStatement},
	"groww-stock-orders": {Institution: "groww", Kind: ledger.Tradebook},
	"groww-fund-orders":  {Institution: "groww", Kind: ledger.Tradebook},
	"zerodha-tradebook":  {Institution: "zerodha", Kind: ledger.Tradebook},
	"cas-pdf":            {Kind: ledger.RegistrarStatement},
	"ledger-csv":         {Kind: ledger.OwnLedger},
}

func sourceFile(format string, account ledger.AccountID, events ...ledger.Event) ledger.Batch {
	batch := ledger.Batch{Import: ledger.Import{Format: format, Origin: origins[format]}, Events: slices.Clone(events)}
	for i := range batch.Events {
		batch.Events[i].Account, batch.Events[i].Key = account, fmt.Sprint(format, i)
	}
	return batch
}

func fromSources(files ...ledger.Batch) *portfolio.Portfolio {
	records := ledger.Records{Accounts: []ledger.Account{{ID: 1, Taxpayer: "self"}, {ID: 2, Taxpayer: "self"}, {ID: 3, Taxpayer: "spouse"}}}
	for i, file := range files {
		file.ID, file.Events = ledger.ImportID(i+1), slices.Clone(file.Events)
		for j := range file.Events {
			file.Events[j].Import = file.ID
		}
		records.Batches = append(records.Batches, file)
	}
	return portfolio.Build(records, market.Data{}, 0)
}

// keptByDay totals what the ledger kept, by account and day.
func keptByDay(l *portfolio.Portfolio) map[string]string {
	quantities, costs, kept := map[string]money.Decimal{}, map[string]money.Decimal{}, map[string]string{}
	for _, e := range l.Events {
		at := fmt.Sprint(e.Account, " ", e.Date, " ", e.Type)
		quantities[at], costs[at] = quantities[at].Add(e.Quantity), costs[at].Add(e.Amount).Add(e.Charges)
		kept[at] = quantities[at].String() + " for " + costs[at].String()
	}
	return kept
}

func shareFill(day int, kind ledger.Type, quantity, price int64) ledger.Event {
	return ledger.Event{Date: twoSourcesBegin.AddDays(day), Type: kind, ISIN: "INEZ01Z01011", Exchange: "NSE", Quantity: money.Int(quantity), Amount: money.Int(quantity * price)}
}

func TestFillsAndDayTotalsCountOnceInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var fills, totals, want []ledger.Event
		for day := range rapid.IntRange(1, 6).Draw(t, "days") {
			kind := rapid.SampledFrom([]ledger.Type{ledger.Buy, ledger.Sell}).Draw(t, "side")
			total := shareFill(day, kind, 0, 0)
			var own []ledger.Event
			for range rapid.IntRange(1, 4).Draw(t, "fills") {
				fill := shareFill(day, kind, rapid.Int64Range(1, 3).Draw(t, "quantity"), rapid.Int64Range(100, 101).Draw(t, "price"))
				own, total.Quantity, total.Amount = append(own, fill), total.Quantity.Add(fill.Quantity), total.Amount.Add(fill.Amount)
			}
			if rapid.Bool().Draw(t, "the report has the day") {
				total.Charges = money.Int(7)
				// The other file may have been downloaded before the day's last fills.
				totals, own = append(totals, total), own[:rapid.IntRange(0, len(own)).Draw(t, "fills seen")]
			}
			fills, want = append(fills, own...), append(want, total)
		}
		files := rapid.Permutation([]ledger.Batch{sourceFile("dhan-trade-history", 1, fills...), sourceFile("dhan-transactions", 1, totals...)}).Draw(t, "order")
		require.Equal(t, keptByDay(fromSources(sourceFile("dhan-transactions", 1, want...))), keptByDay(fromSources(files...)))
	})
}

func TestWhichSourcesCanRepeatATrade(t *testing.T) {
	trade, other := shareFill(0, ledger.Buy, 10, 100), shareFill(0, ledger.Buy, 5, 100)
	for name, c := range map[string]struct {
		second ledger.Batch
		want   int
	}{
		"another broker in the same account": {sourceFile("groww-stock-orders", 1, trade), 2},
		"the same row by hand":               {sourceFile("ledger-csv", 1, trade), 1},
		"the same row and one more by hand":  {sourceFile("ledger-csv", 1, trade, other), 2},
		"the same row twice by hand":         {sourceFile("ledger-csv", 1, trade, trade), 2},
		"another trade by hand":              {sourceFile("ledger-csv", 1, other), 2},
		"the same row in another account":    {sourceFile("ledger-csv", 2, trade), 2},
	} {
		first := sourceFile("zerodha-tradebook", 1, trade)
		assert.Len(t, fromSources(first, c.second).Events, c.want, name)
		assert.Len(t, fromSources(c.second, first).Events, c.want, name)
	}
}

func TestAPlatformsOrdersJoinTheirFolioInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var orders, registered, want []ledger.Event
		months := rapid.IntRange(1, 8).Draw(t, "months")
		from := rapid.IntRange(0, months-1).Draw(t, "the statement's first month")
		for month := range months {
			// Two instalments of one day are alike in everything.
			for range rapid.IntRange(1, 2).Draw(t, "instalments") {
				nav := money.Int(int64(50 + month))
				order := ledger.Event{
					Date: twoSourcesBegin.AddMonths(month), Type: ledger.Buy, ISIN: "INFZ10Z01AB7", Exchange: "BSE",
					Quantity: money.Scale(money.Int(5000), money.Int(1), nav).Trunc(3), Price: nav, Amount: money.Int(5000),
				}
				order.SetDetails(ledger.Details{Listed: ledger.No})
				if orders = append(orders, order); month >= from {
					order.Date, order.Exchange, order.Charges = order.Date.AddDays(rapid.IntRange(0, 3).Draw(t, "delay")), "", money.Must("0.25")
					registered = append(registered, order)
				}
				want = append(want, order)
			}
		}
		spouse := sourceFile("groww-fund-orders", 3, orders...)
		files := rapid.Permutation([]ledger.Batch{sourceFile("zerodha-tradebook", 1, orders...), sourceFile("cas-pdf", 2, registered...), spouse}).Draw(t, "order")
		expected := keptByDay(fromSources(sourceFile("cas-pdf", 2, want...)))
		for at, kept := range keptByDay(fromSources(spouse)) {
			expected[at] = kept
		}
		require.Equal(t, expected, keptByDay(fromSources(files...)))
	})
}

func BenchmarkTwoSourcesAndChecks(b *testing.B) {
	for _, size := range []int{10_000, 100_000} {
		var fills, checks []ledger.Event
		for i := range size {
			fill := shareFill(i*2000/size, ledger.Buy, 1, 100)
			fill.ISIN, fill.Symbol = "", fmt.Sprint("S", i%500)
			if fills = append(fills, fill); i%10 == 0 {
				fill.Type = ledger.BrokerLot
				checks = append(checks, fill)
			}
		}
		files := []ledger.Batch{sourceFile("dhan-trade-history", 1, fills...), sourceFile("dhan-transactions", 1, fills...), sourceFile("dhan-lots", 1, checks...)}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				fromSources(files...).Reconciliation()
			}
		})
	}
}
