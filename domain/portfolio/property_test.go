package portfolio_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"agent-gateway/domain/portfolio"
	"agent-gateway/domain/portfolio/actions"
	"agent-gateway/domain/portfolio/corrections"
	"agent-gateway/domain/portfolio/holdings"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/portfolio/merge"
	"agent-gateway/domain/portfolio/receipts"
	"agent-gateway/domain/portfolio/reconcile"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
	"agent-gateway/internal/ledgertest"
)

// drawFiles returns imports that give every stage something to change.
func drawFiles(t *rapid.T) []ledgertest.File {
	trades := ledgertest.Trading(rapid.Uint64().Draw(t, "seed"))
	downloadedEarly := rapid.IntRange(0, len(trades)).Draw(t, "rows in the earlier download")
	const order = "2022-01-10 BUY 100 SMALL INFZ10Z01AB7 at 50 listed=no"
	const oldPurchase = "2021-03-01 BUY 10 ACME for 900"
	return []ledgertest.File{
		ledgertest.Tradebook("hdfc-sky", trades...),
		ledgertest.Tradebook("hdfc-sky", trades[:downloadedEarly]...),
		ledgertest.Issued("hdfc-sky", ledger.HoldingsStatement, "2023-03-31 HOLDING 70 ACME account=main-AB1234"),
		ledgertest.Issued("hdfc-sky", ledger.TaxStatement,
			"2022-08-01 BROKER_LOT 5 ZEN for 600 cost=500 acquired_on=2021-01-04"),
		ledgertest.Tradebook("hdfc-securities", oldPurchase+" charges=9 restated_through=2024-01-01"),
		ledgertest.Tradebook("groww", order, "2022-02-10 BUY 90 SMALL INFZ10Z01AB7 at 55 listed=no"),
		ledgertest.CAS(
			order+" account=second",
			"2022-09-01 SELL 190 SMALL for 11400 account=second",
			"2022-09-01 BUY 57 BIG for 11400 account=second",
		),
		ledgertest.Typed(
			oldPurchase+" acquisition=IPO",
			"2021-03-01 DECLARE ACME applies_to=BUY stt_paid=no",
			"2021-06-04 BONUS ACME 1:1",
			"2022-09-01 MERGER SMALL 3:10 to_symbol=BIG",
		),
	}
}

func notices() market.Data {
	return ledgertest.Notices("2021-06-01 Bonus 1:1", "2021-10-01 Split Rs 10 To Rs 2", "2023-06-01 Demerger")
}

// contents prints all that a ledger holds, through its pointers.
func contents(l *ledger.Ledger) []string {
	lines := []string{fmt.Sprintf("%v", *l)}
	for _, e := range l.Events {
		lines = append(lines, fmt.Sprintf("%v %v", *e, *e.Details()))
	}
	for _, s := range l.Securities {
		lines = append(lines, fmt.Sprintf("%v", *s))
	}
	return lines
}

func TestNoStageChangesTheLedgerThatItIsGiven(t *testing.T) {
	ledgertest.Check(t, func(t *rapid.T) {
		l := ledgertest.Identified(notices(), drawFiles(t)...)
		for _, stage := range []struct {
			name string
			run  func() *ledger.Ledger
		}{
			{"merge", func() *ledger.Ledger { return merge.Sources(l).Ledger }},
			{"corrections", func() *ledger.Ledger { return corrections.Apply(l) }},
			{"actions", func() *ledger.Ledger { return actions.Apply(l, today).Ledger }},
		} {
			before := contents(l)
			next := stage.run()
			require.Equal(t, before, contents(l), stage.name)
			require.NotEqual(t, before[1:], contents(next)[1:], "%s had nothing to do", stage.name)
			l = next
		}

		before := contents(l)
		book := lots.Replay(l)
		statements := reconcile.Statements(l, func() *lots.Book { return book }, nil)
		holdings.Value(book, statements, l.Reference, mainAccount, today)
		receipts.During(l, book.Repayments, mainAccount, calendar.Always)
		require.Equal(t, before, contents(l))
	})
}

func TestStoredEventsGainOnlyTheirSecurityAndTarget(t *testing.T) {
	ledgertest.Check(t, func(t *rapid.T) {
		files := drawFiles(t)
		records := ledgertest.Stored(files...)

		portfolio.Build(records, notices(), today).Latest()

		for _, batch := range records.Batches {
			for i := range batch.Events {
				batch.Events[i].Security = nil
				batch.Events[i].Target = nil
			}
		}
		require.Equal(t, ledgertest.Stored(files...), records)
	})
}

// outcome writes the events, lots, gains and gaps that the files come to.
func outcome(files []ledgertest.File) []string {
	p := build(notices(), files...)
	latest := p.Latest()
	lines := slices.Concat(ledgertest.Rows(p.Events), ledgertest.OpenLots(latest.Book), ledgertest.Gaps(latest.Gaps))
	for _, d := range latest.Disposals {
		lines = append(lines, fmt.Sprint(d.Lot.AcquiredOn, d.Lot.Cost, d.Sale.Event.Date, d.Proceeds()))
	}
	return lines
}

func TestTheOrderOfImportsDoesNotMatter(t *testing.T) {
	ledgertest.Check(t, func(t *rapid.T) {
		files := drawFiles(t)
		require.Equal(t, outcome(files), outcome(rapid.Permutation(files).Draw(t, "order")))
	})
}

func TestTheNamesOfFormatsDoNotMatter(t *testing.T) {
	misleading := []string{
		"cas-nsdl", "cas-pdf", "ledger-csv", "mapped-trades",
		"hdfc", "hdfc-sky-trades", "hdfc-securities-trades", "groww-fund-orders",
	}
	ledgertest.Check(t, func(t *rapid.T) {
		files := drawFiles(t)
		names := rapid.Permutation(misleading).Draw(t, "names")
		var renamed []ledgertest.File
		for _, file := range files {
			// Files of one layout keep one name between them.
			first := slices.IndexFunc(files, func(f ledgertest.File) bool { return f.Format == file.Format })
			renamed = append(renamed, file.InFormat(names[first]))
		}
		// A name is part of a key, and keys order the rows of two files that tie in everything else.
		require.ElementsMatch(t, outcome(files), outcome(renamed))
	})
}
