package importing_test

import (
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/portfolio"
	"agent-gateway/internal/gatewaytest"
)

func TestUndatedHoldingsTakeTheDayGivenOrNamed(t *testing.T) {
	const summary = "ISIN Code,Qty,Average Cost Price,Current Market Price,Value At Cost\nINE000A01011,3,10,12,30\n"
	dayOf := func(g *gatewaytest.Gateway) string {
		return gatewaytest.Decode[portfolio.Holdings](g, "call", "portfolio_get_holdings").Holdings[0].PriceAsOf.String()
	}
	for _, c := range []struct{ name, asOf, want string }{
		{"holdings-2025-03-04.csv", "", "2025-03-04"},
		{"8500123456_01-04-2024_04-03-2025 (1).csv", "", "2025-03-04"},
		{"holdings-2025-03-04.csv", "2025-02-28", "2025-02-28"},
		{"20250304_holdings-31-02-2025.csv", "", "2025-06-10"},
		{"holdings-2099-01-01.csv", "", "2025-06-10"},
	} {
		g := gatewaytest.New(t)
		path, saved := g.File(c.name, summary), time.Date(2025, time.June, 10, 6, 0, 0, 0, time.UTC)
		require.NoError(t, os.Chtimes(path, saved, saved))
		command := []string{"import", path}
		if c.asOf != "" {
			command = append(command, "--as-of", c.asOf)
		}
		g.Run(command...)
		assert.Equal(t, c.want, dayOf(g), c.name)
	}

	g := gatewaytest.New(t)
	path := g.File("holdings.csv", summary)
	assert.Contains(t, g.Fail("import", path, "--as-of", "2099-01-01"), "after today")
	g.Run("import", path, "--as-of", "2025-03-04")
	assert.Contains(t, g.Run("import", path, "--as-of", "2025-03-05"), "already in the ledger, as of 2025-03-04")
	assert.Equal(t, "2025-03-04", dayOf(g))
}
