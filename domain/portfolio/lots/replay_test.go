package lots_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/internal/ledgertest"
)

var day = calendar.MustDate

// replayCase is some rows, and all that the replay should make of them. A list that is left out must be empty.
type replayCase struct{ rows, open, sold, gaps []string }

func replay(rows ...string) *lots.Book { return lots.Replay(ledgertest.Ledger(rows...)) }

func checkReplays(t *testing.T, cases map[string]replayCase) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			book := replay(c.rows...)
			assert.Equal(t, c.open, ledgertest.OpenLots(book), "open lots")
			assert.Equal(t, c.sold, written(book.Disposals), "disposals")
			assert.Equal(t, c.gaps, ledgertest.Gaps(book.Raised), "gaps")
		})
	}
}

func written(disposals []lots.Disposal) (sold []string) {
	for _, d := range disposals {
		lot := d.Lot
		text := fmt.Sprintf("%s of %s: cost %s, proceeds %s", lot.Quantity, lot.AcquiredOn, lot.Cost, d.Proceeds())
		if d.Intraday {
			text += ", intraday"
		}
		sold = append(sold, text)
	}
	return sold
}

func TestSalesTakeLotsFirstInFirstOut(t *testing.T) {
	checkReplays(t, map[string]replayCase{
		"charges are shared by units, and STT counts on neither side": {
			rows: []string{
				"2024-01-10 BUY 10 ACME for 1000 charges=10 stt=1",
				"2024-02-10 BUY 10 ACME for 1200",
				"2024-03-10 SELL 15 ACME for 2250 charges=30 stt=2",
			},
			sold: []string{"10 of 2024-01-10: cost 1010, proceeds 1480", "5 of 2024-02-10: cost 600, proceeds 740"},
			open: []string{"5 ACME for 600 on 2024-02-10"},
		},
		"within one account": {
			rows: []string{
				"2024-01-10 BUY 10 ACME for 1000 account=second",
				"2024-02-10 BUY 4 ACME for 480",
				"2024-03-10 SELL 10 ACME for 1500",
			},
			sold: []string{"4 of 2024-02-10: cost 480, proceeds 600"},
			open: []string{"10 ACME for 1000 on 2024-01-10 account=second"},
			gaps: []string{"SALE_WITHOUT_PURCHASE 6 ACME from 2024-03-10"},
		},
		"a lot from outside keeps its date, but joins the back of the queue": {
			rows: []string{
				"2024-01-10 BUY 10 ACME for 1000",
				"2024-02-10 TRANSFER_IN 10 ACME for 200 acquired_on=2015-05-05",
				"2024-03-10 SELL 10 ACME for 1500",
			},
			sold: []string{"10 of 2024-01-10: cost 1000, proceeds 1500"},
			open: []string{"10 ACME for 200 on 2015-05-05"},
		},
		"a vest comes before that day's sale": {
			rows: []string{"2024-01-10 SELL 3 ZEN for 300", "2024-01-10 BUY 10 ZEN for 1000 acquisition=ESOP"},
			sold: []string{"3 of 2024-01-10: cost 300, proceeds 300"},
			open: []string{"7 ZEN for 700 on 2024-01-10"},
		},
		"a future has no lots": {rows: []string{"2024-01-10 SELL 50 ACME24JANFUT for 5000 derivative=yes"}},
	})
}

func TestTransfersAndGiftsAreNoSale(t *testing.T) {
	const bought = "2024-01-10 BUY 10 ACME for 1000"
	checkReplays(t, map[string]replayCase{
		"a transfer keeps date and cost": {
			rows: []string{bought, "2024-02-10 TRANSFER 4 ACME to_account=second"},
			open: []string{"6 ACME for 600 on 2024-01-10", "4 ACME for 400 on 2024-01-10 account=second"},
		},
		"a gift takes its cost along": {
			rows: []string{bought, "2024-02-10 GIFT_OUT 4 ACME"},
			open: []string{"6 ACME for 600 on 2024-01-10"},
		},
		"a transfer of too many leaves both accounts short": {
			rows: []string{bought, "2024-02-10 TRANSFER 12 ACME to_account=second"},
			open: []string{"10 ACME for 1000 on 2024-01-10 account=second"},
			gaps: []string{
				"TRANSFER_WITHOUT_UNITS 2 ACME from 2024-02-10",
				"TRANSFER_WITHOUT_UNITS 2 ACME from 2024-02-10 account=second",
			},
		},
	})
}

func TestADaysPurchasesAndSalesOfAShareNetFirst(t *testing.T) {
	const old = "2023-01-10 BUY 10 ACME for 500 asset_class=LISTED_EQUITY"
	checkReplays(t, map[string]replayCase{
		"leaving older lots alone": {
			rows: []string{old, "2024-01-10 BUY 5 ACME for 500", "2024-01-10 SELL 3 ACME for 330"},
			sold: []string{"3 of 2024-01-10: cost 300, proceeds 330, intraday"},
			open: []string{"10 ACME for 500 on 2023-01-10", "2 ACME for 200 on 2024-01-10"},
		},
		"even if the sale came first": {
			rows: []string{old, "2024-01-10 SELL 5 ACME for 550", "2024-01-10 BUY 3 ACME for 300"},
			sold: []string{
				"2 of 2023-01-10: cost 100, proceeds 220",
				"3 of 2024-01-10: cost 300, proceeds 330, intraday",
			},
			open: []string{"8 ACME for 400 on 2023-01-10"},
		},
		"unless they settle by delivery": {
			rows: []string{old, "2024-01-10 BUY 5 ACME for 500 delivery=yes", "2024-01-10 SELL 5 ACME for 550"},
			sold: []string{"5 of 2023-01-10: cost 250, proceeds 550"},
			open: []string{"5 ACME for 250 on 2023-01-10", "5 ACME for 500 on 2024-01-10"},
		},
		"but an unlisted fund's do not": {
			rows: []string{"2024-01-10 BUY 5 FUND for 500 asset_class=EQUITY_FUND", "2024-01-10 SELL 5 FUND for 500"},
			sold: []string{"5 of 2024-01-10: cost 500, proceeds 500"},
		},
	})
}

func TestUnitsUnderAnISINThatNoSplitExplainsStayApart(t *testing.T) {
	const bought = "2024-01-10 BUY 10 ACME INEZ01Z01011 for 1000"
	const sold = "2024-06-10 SELL 50 ACME INEZ01Z01029 for 1500"
	const priced = "2024-06-10 PRICE ACME at 30"

	book := replay(bought, sold, priced)
	require.Equal(t, []string{"ISIN_CHANGED 50 ACME from 2024-06-10"}, ledgertest.Gaps(book.Raised))
	assert.EqualValues(t, "INEZ01Z01011", book.Raised[0].OldISIN)
	assert.Equal(t, ledgertest.Days("2024-01-10", "2024-06-10"), book.Raised[0].Days)
	_, hasPrice := book.QuoteFor(slices.Collect(book.Positions())[0], day("2024-06-10"))
	assert.False(t, hasPrice)

	explained := replay(bought, "2024-03-01 SPLIT ACME 5:1", sold)
	assert.Empty(t, explained.Raised)
	assert.Equal(t, []string{"50 of 2024-01-10: cost 1000, proceeds 1500"}, written(explained.Disposals))
}

func TestOnlyATradebooksLotsNeedTheirDaysChecked(t *testing.T) {
	l := ledgertest.Ledger("2023-01-10 BUY 1 ACME", "2024-01-10 BUY 1 ACME exchange=NSE", "2024-01-10 BUY 1 ZEN")
	positions := slices.Collect(lots.Replay(l).Positions())

	days, _ := positions[0].UncheckedDays(l, day("2024-06-10"))
	assert.Equal(t, ledgertest.Days("2024-01-11", "2024-06-09"), days)
	_, unchecked := positions[1].UncheckedDays(l, day("2024-06-10"))
	assert.False(t, unchecked)
}

func TestABookFromStartAdvancesThroughTheWantedSecurities(t *testing.T) {
	l := ledgertest.Ledger(
		"2024-01-10 BUY 10 ACME for 1000",
		"2024-01-10 BUY 10 ZEN for 1000",
		"2024-02-10 SELL 4 ACME for 480",
		"2024-03-10 SELL 6 ACME for 900",
	)
	book := lots.Start(l, func(s *ledger.Security) bool { return s.Symbol == "ACME" })
	book.Advance(day("2024-02-10"))
	assert.Equal(t, []string{"6 ACME for 600 on 2024-01-10"}, ledgertest.OpenLots(book))
	assert.Equal(t, []string{"4 of 2024-01-10: cost 400, proceeds 480"}, written(book.Disposals))

	split := ledgertest.Event("2024-03-01 SPLIT ACME 2:1")
	split.Security = l.Securities[0]
	book.Revise(l.On(day("2024-03-10")), []*ledger.Event{&split})
	book.Advance(ledger.Forever)
	assert.Equal(t, []string{"12 ACME for 600 on 2024-01-10"}, ledgertest.OpenLots(book))
	assert.Empty(t, book.Disposals)
}

func TestFurtherEventsLeaveABookAsItWas(t *testing.T) {
	l := ledgertest.Ledger("2024-01-10 BUY 10 ACME for 1000", "2024-02-10 SELL 4 ACME for 480")
	book := lots.Replay(l)
	sale := ledgertest.Event("2024-03-10 SELL 1 ACME for 150")
	sale.Security = l.Securities[0]

	after := book.After([]*ledger.Event{&sale}, book.Disposals)

	assert.Equal(t, []string{"6 ACME for 600 on 2024-01-10"}, ledgertest.OpenLots(book))
	assert.Equal(t, []string{"5 ACME for 500 on 2024-01-10"}, ledgertest.OpenLots(after))
	assert.Len(t, after.Disposals, 2)
	soldThatDay := after.DisposalsIn(sale.Date, sale.Date)
	assert.Equal(t, []string{"1 of 2024-01-10: cost 100, proceeds 150"}, written(soldThatDay))
}

func TestTheReplayConservesUnitsAndCost(t *testing.T) {
	ledgertest.Check(t, func(t *rapid.T) {
		l := ledgertest.Ledger(ledgertest.Trading(rapid.Uint64().Draw(t, "seed"))...)
		held := map[ledger.HoldingID]money.Decimal{}
		var paid, received, unitsSold money.Decimal
		for _, e := range l.Events {
			h := e.HoldingID()
			switch e.Type {
			case ledger.Buy:
				held[h] = held[h].Add(e.Quantity)
				paid = paid.Add(e.Amount).Add(e.Charges)
			case ledger.Sell:
				held[h] = held[h].Sub(e.Quantity)
				unitsSold = unitsSold.Add(e.Quantity)
				received = received.Add(e.Amount).Sub(e.Charges)
			case ledger.Transfer:
				held[h] = held[h].Sub(e.Quantity)
				h.Account = e.Details().ToAccount
				held[h] = held[h].Add(e.Quantity)
			case ledger.Split, ledger.Bonus:
				for _, account := range l.Accounts {
					h.Account = account.ID
					held[h] = held[h].Mul(money.Int(2))
				}
			}
		}

		book := lots.Replay(l)
		require.Empty(t, book.Raised)
		for h, want := range held {
			quantity, cost := book.Totals(h)
			require.Equal(t, want.String(), quantity.String())
			paid = paid.Sub(cost)
		}
		for _, d := range book.Disposals {
			paid = paid.Sub(d.Lot.Cost)
			received = received.Sub(d.Proceeds())
			unitsSold = unitsSold.Sub(d.Lot.Quantity)
		}
		require.Equal(t, "0", paid.String(), "cost that is in no lot and no disposal")
		require.Equal(t, "0", received.String(), "proceeds that are in no disposal")
		require.Equal(t, "0", unitsSold.String(), "units sold that are in no disposal")
	})
}
