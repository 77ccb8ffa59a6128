package taxes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/application/taxes"
	"agent-gateway/internal/gatewaytest"
)

func TestInterestOfAnUnknownClassLeavesOnlyTheTotalTaxOpen(t *testing.T) {
	g := with(t, "2026-01-31 INTEREST amount=50000 symbol=SAVER")
	profile(g, "2025-26", "--regime new --salary 3000000 --other-income 0")
	before := lots(g, "2025-26")
	assert.Equal(t, "PARTIAL 0.00", shown(before.Status, before.EstTax))
	assert.Nil(t, before.Liability)
	assert.Contains(t, before.Unresolved[0].Fix, "2026-01-31,DECLARE,SAVER,<yes or no>")

	g.Import("date,type,symbol,exempt\n2026-01-31,DECLARE,SAVER,yes\n")
	assert.Equal(t, "499200.00", shown(lots(g, "2025-26").Liability.TotalTax))
}

func TestASupposedSaleAbroadNamesThePricesCurrency(t *testing.T) {
	g := with(t,
		"2024-01-10 BUY 10 300 currency=USD fx_rate=80 asset_class=FOREIGN_EQUITY",
		"2025-01-10 PRICE - 410",
		"2025-01-10 SELL 1 410",
	)
	sale := gatewaytest.Decode[taxes.Simulation](g, "call", "portfolio_simulate_sale", `{"instrument":"ACME"}`)
	assert.Equal(t, "USD 410", shown(sale.PriceCurrency, sale.Price))
	assert.Contains(t, g.Run("ask", "what if I sell 5 ACME"), "at USD 410")
	assert.Contains(t, g.Run("call", "portfolio_get_transactions", `{"type":"PRICE"}`), "USD")
}
