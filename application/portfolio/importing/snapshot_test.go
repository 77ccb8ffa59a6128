package importing_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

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
	} {
		g := gatewaytest.New(t)
		command := []string{"import", g.File(c.name, summary)}
		if c.asOf != "" {
			command = append(command, "--as-of", c.asOf)
		}
		g.Run(command...)
		assert.Equal(t, c.want, dayOf(g), c.name)
	}

	g := gatewaytest.New(t)
	for _, name := range []string{"holdings.csv", "20250304_holdings-31-02-2025.csv", "holdings-2099-01-01.csv"} {
		assert.Contains(t, g.Fail("import", g.File(name, summary)), "--as-of", name)
	}
	path := g.File("holdings.csv", summary)
	assert.Contains(t, g.Fail("import", path, "--as-of", "2099-01-01"), "after today")
	g.Run("import", path, "--as-of", "2025-03-04")
	assert.Contains(t, g.Run("import", path, "--as-of", "2025-03-05"), "already in the ledger, as of 2025-03-04")
	assert.Contains(t, g.Run("import", path), "already in the ledger, as of 2025-03-04")
	assert.Equal(t, "2025-03-04", dayOf(g))
}
