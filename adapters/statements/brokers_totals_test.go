package statements_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/statements"
	"agent-gateway/application/portfolio/importing"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/ports"
)

func fixtureEvents(t *testing.T, name string) []ledger.Event {
	file := ports.File{Name: name, Content: []byte(brokerFixture(t, name)), SavedOn: calendar.MustDate("2025-01-31")}
	statement, err := statements.Reader{}.Read(t.Context(), file)
	require.NoError(t, err)
	return statement.Events
}

func TestBrokersFilesImportOnce(t *testing.T) {
	for _, file := range brokerFixtures(t) {
		g := gatewaytest.New(t)
		saved := g.File(file.Name, string(file.Content))
		first := gatewaytest.Decode[[]importing.Outcome](g, "import", "--as-of", "2025-01-31", "--json", saved)[0]
		second := gatewaytest.Decode[[]importing.Outcome](g, "import", "--json", saved)[0]
		events := len(fixtureEvents(t, file.Name))
		assert.Equal(t, events, first.Added, file.Name)
		assert.Equal(t, ledger.Counts{Known: events, Ignored: first.Ignored}, second.Counts, file.Name)
		assert.Zero(t, second.Import, file.Name)
	}
}

func TestGrowwsOrdersAddUpToItsHoldings(t *testing.T) {
	held, _ := replayed(fixtureEvents(t, "groww-orders.csv"))
	assert.Equal(t, statedBalances(fixtureEvents(t, "groww-holdings.csv")), held)
	assert.Equal(t, "2", held["INE000A01011"], "3 + 3 - 4")
}

func TestChargesAddUpToTheBrokersTotals(t *testing.T) {
	// Dhan's total is in its footer. ICICI's is that of its last column.
	for name, want := range map[string]string{"dhan-transactions.csv": "70.4", "icici-orders.csv": "2.4"} {
		var charges money.Decimal
		for _, e := range fixtureEvents(t, name) {
			charges = charges.Add(e.Charges).Add(e.STT)
		}
		assert.Equal(t, want, charges.String(), name)
	}
}

// ICICI shows what was sold before a split as it was, and restates what was still held.
func TestICICIsRestatedLotIsNotSplitAgain(t *testing.T) {
	split := ledger.Event{Key: "split", Type: ledger.Split, Date: calendar.MustDate("2024-03-01"), ISIN: "INE000A01029"}
	split.SetDetails(ledger.Details{Ratio: ledger.Ratio{New: money.Int(5), Old: money.Int(1)}})
	held, _ := replayed(append(fixtureEvents(t, "icici-transactions.csv"), split))
	assert.Equal(t, map[string]string{"INE000A01029": "30", "INE000B01012": "50", "INE000C01013": "10"}, held)
}

func TestInteractiveBrokersAgreesOnPositionsAndDividends(t *testing.T) {
	// The activity statement runs past a split of four for one.
	for name, want := range map[string]string{"ibkr-activity.csv": "4000", "ibkr-flex.xml": "1000"} {
		events := fixtureEvents(t, name)
		held, _ := replayed(events)
		assert.Equal(t, want, statedBalances(events)["US0000000011"], name)
		assert.Equal(t, want, held["US0000000011"], name)

		var dividends []string
		for _, e := range events {
			if e.Type == ledger.Dividend && e.Date == calendar.MustDate("2024-04-03") {
				dividends = append(dividends, e.Amount.String()+" less "+e.Details().TaxWithheld.String())
			}
		}
		assert.Equal(t, []string{"100 less 25"}, dividends, name)
	}
}
