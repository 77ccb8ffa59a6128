package holdings_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/portfolio/holdings"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/portfolio/reconcile"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
	"agent-gateway/internal/ledgertest"
)

var day = calendar.MustDate

const bought = "2024-01-10 BUY 10 ACME for 1000"

// valued returns the holdings of the main and second accounts on 30 June 2024.
func valued(data market.Data, rows ...string) []holdings.Holding {
	l := ledgertest.Identified(data, ledgertest.Typed(rows...))
	on := day("2024-06-30")
	book := lots.Start(l, func(*ledger.Security) bool { return true })
	book.Advance(on)
	statements := reconcile.Statements(l, func() *lots.Book { return lots.Replay(l) }, nil)
	accounts := ledger.Selection{ledgertest.Main: true, ledgertest.Second: true}
	return holdings.Value(book, statements, l.Reference, accounts, on)
}

func written(held []holdings.Holding) (lines []string) {
	for _, h := range held {
		line := fmt.Sprint(h.Quantity, " ", h.Security.Name())
		if !h.CostUnknown {
			line += " for " + h.Cost.String()
		}
		if h.Quote != nil {
			line += " worth " + h.Value.String()
		}
		lines = append(lines, line)
	}
	return lines
}

func TestWhatIsHeldAndWhatItIsWorth(t *testing.T) {
	const priced = "2024-06-01 PRICE ACME at 150"
	for name, c := range map[string]struct{ rows, want []string }{
		"the selected accounts add up": {
			rows: []string{bought, bought + " account=second", bought + " account=spouse", priced},
			want: []string{"20 ACME for 2000 worth 3000"},
		},
		"the largest value comes first, and then the largest cost": {
			rows: []string{
				bought,
				"2024-01-10 BUY 1 BIG for 5000",
				"2024-01-10 BUY 1 ZEN",
				"2024-06-01 PRICE ZEN at 9",
			},
			want: []string{"1 ZEN for 0 worth 9", "1 BIG for 5000", "10 ACME for 1000"},
		},
		"a later price is not used": {
			rows: []string{bought, "2024-07-01 PRICE ACME at 150"},
			want: []string{"10 ACME for 1000"},
		},
		"nor is one from before a split": {
			rows: []string{bought, priced, "2024-06-15 SPLIT ACME 2:1"},
			want: []string{"20 ACME for 1000"},
		},
		"nor one of a larger unit than the broker counts": {
			rows: []string{bought + " restated_through=2024-12-31", priced, "2024-09-01 SPLIT ACME 2:1"},
			want: []string{"10 ACME for 1000"},
		},
		"units under an old ISIN stand apart, with no price": {
			rows: []string{bought + " INEZ01Z01011", "2024-05-10 BUY 2 ACME INEZ01Z01029 for 280", priced},
			want: []string{"2 ACME for 280 worth 300", "10 ACME for 1000"},
		},
		"a statement's further units count at its cost and price": {
			rows: []string{bought, "2024-03-31 HOLDING 13 ACME at 120 cost=1400"},
			want: []string{"13 ACME for 1400 worth 1560"},
		},
		"a later price comes before the statement's": {
			rows: []string{"2024-03-31 HOLDING 10 ACME at 120", priced},
			want: []string{"10 ACME worth 1500"},
		},
		"of two statements' prices on one day the lower stands": {
			rows: []string{"2024-03-31 HOLDING 1 ACME at 120", "2024-03-31 HOLDING 1 ACME at 110 account=second"},
			want: []string{"2 ACME worth 220"},
		},
		"a statement that agrees lends only its price": {
			rows: []string{bought, "2024-03-31 HOLDING 10 ACME at 120"},
			want: []string{"10 ACME for 1000 worth 1200"},
		},
		"what was sold is not listed": {
			rows: []string{bought, "2024-03-31 HOLDING 10 ACME", "2024-04-10 SELL 10 ACME for 1200"},
		},
	} {
		assert.Equal(t, c.want, written(valued(market.Data{}, c.rows...)), name)
	}
}

func TestAHoldingSaysWhichOfItsUnitsOnlyAStatementShows(t *testing.T) {
	holding := valued(market.Data{}, bought+" account=second", "2024-03-31 HOLDING 3 ACME")[0]
	assert.Equal(t, "3", holding.StatementOnly.String())
	assert.Equal(t, []ledger.AccountID{ledgertest.Main, ledgertest.Second}, holding.Accounts)
	assert.False(t, holding.Rupees.CostKnown)
}

func TestSplitSharesTakeTheListsNewISIN(t *testing.T) {
	data := market.Data{Listings: []market.Listing{{ISIN: "INEZ01Z01029", Symbol: "ACME", SeenOn: day("2024-06-01")}}}
	assert.EqualValues(t, "INEZ01Z01011", valued(data, bought+" INEZ01Z01011")[0].ISIN)
	assert.EqualValues(t, "INEZ01Z01029", valued(data, bought+" INEZ01Z01011", "2024-03-01 SPLIT ACME 2:1")[0].ISIN)
}

func TestAForeignHoldingCostsItsPurchasesRatesAndIsWorthTheLatest(t *testing.T) {
	data := market.Data{Rates: []market.Rate{
		{Currency: "USD", Date: day("2024-01-10"), Rupees: money.Int(82)},
		{Currency: "USD", Date: day("2024-05-01"), Rupees: money.Int(84)},
	}}
	rows := []string{
		"2024-01-10 BUY 1 ZEN for 100 currency=USD",
		"2024-02-10 BUY 1 ZEN for 100 fx_rate=80",
		"2024-06-01 PRICE ZEN at 150",
	}
	rupees := valued(data, rows...)[0].Rupees
	assert.Equal(t, "16200", rupees.Cost.String(), "100 at 82, and 100 at 80")
	assert.Equal(t, "25200", rupees.Value.String(), "300 at 84")

	withoutRates := valued(market.Data{}, rows...)[0].Rupees
	assert.False(t, withoutRates.CostKnown)
	assert.False(t, withoutRates.ValueKnown)

	withUndatedUnits := valued(data, append(rows, "2024-03-31 HOLDING 3 ZEN cost=300")...)[0].Rupees
	assert.False(t, withUndatedUnits.CostKnown)
}
