package ledgers_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/store"
	"agent-gateway/application/portfolio/ledgers"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/ledgertest"
)

const boundsHeader = "date,type,account,symbol,quantity,price,ratio,to_symbol,cost_share,to_account\n"

// daily repeats the rows in turn, one a day.
func daily(from string, count int, rows ...string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, "%s,%s\n", calendar.MustDate(from).AddDays(i), rows[i%len(rows)])
	}
	return text.String()
}

func bought(lots int) string {
	return boundsHeader + daily("2010-01-01", lots, "BUY,a,PUMPS,1,100,,,,")
}

func demergers(count int) string {
	return bought(1) + daily("2021-01-01", count, "DEMERGER,a,PUMPS,,,1:1,VALVES,20,", "DEMERGER,a,VALVES,,,1:1,PUMPS,20,")
}

func TestAFileThatPassesABoundIsRefused(t *testing.T) {
	for _, c := range []struct{ why, file string }{
		{"multiplied the lots", demergers(50)},
		{"limit of work", bought(3000) + daily("2021-01-01", 1000, "RETURN_OF_CAPITAL,a,PUMPS,,0.01,,,,")},
		{"limit of work", bought(3000) + daily("2021-01-01", 1500, "TRANSFER,a,PUMPS,3000,,,,,b", "TRANSFER,b,PUMPS,3000,,,,,a")},
		{"more than 200 days", bought(1) + daily("2021-01-01", 201, "SPLIT,a,PUMPS,,,2:1,,,", "SPLIT,a,PUMPS,,,1:2,,,")},
		{"no real holding", bought(1) + daily("2021-01-01", 2, "BONUS,a,PUMPS,,,900000000:1,,,")},
		{"no real holding", bought(1) + daily("2021-01-01", 2, "SPLIT,a,PUMPS,,,1:900000000,,,")},
	} {
		g := gatewaytest.New(t)
		assert.Contains(t, g.Fail("import", g.File("rows.csv", c.file)), c.why)
		assert.Contains(t, g.Run("imports", "list"), "No imports yet")
	}
}

func TestALongAndBusyHoldingIsWithinTheBounds(t *testing.T) {
	g := gatewaytest.New(t)
	g.Import(bought(3000) + daily("2019-01-01", 365, "DIVIDEND,a,PUMPS,3000,1,,,,") +
		daily("2021-01-01", 60, "RETURN_OF_CAPITAL,a,PUMPS,,0.01,,,,") +
		daily("2022-01-01", 5, "DEMERGER,a,PUMPS,,,1:1,VALVES,10,"))
	assert.Contains(t, g.Run("call", "portfolio_get_holdings"), `"quantity":"15000"`)
}

func TestAStoreThatHoldsSuchRowsSaysWhichImportToUndo(t *testing.T) {
	g := gatewaytest.New(t).Offline()
	s, closeStore, err := store.Open(t.Context(), store.Location(g.Env["AGENT_DATABASE_URL"]))
	require.NoError(t, err)
	defer closeStore()
	require.NoError(t, s.Append(t.Context(), 1, func(ledger.Records) (ledger.Records, error) {
		return ledgertest.Records(t, demergers(50)), nil
	}))

	server := g.Serve()
	reply := server.REST(server.Token("local"), "portfolio_get_holdings", "{}")
	assert.Contains(t, reply.Body, ledgers.CodeBeyondLimits)
	assert.Contains(t, reply.Body, "imports undo 1")
	_, refreshed, _ := g.Try("refresh")
	assert.NotContains(t, refreshed, "imports undo", "the other users still get their prices")

	g.Run("imports", "undo", "1")
	assert.Contains(t, g.Run("call", "portfolio_get_holdings"), `"total":0`)
}
