package bootstrap_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/bootstrap"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
	"agent-gateway/internal/gatewaytest"
)

func TestEveryRouteAsksYahooMCPFirstAndThenItsRegion(t *testing.T) {
	const regional = "NSE SEC_EDGAR EODHD"
	const yahoo = "YAHOO_FINANCE YAHOO_FINANCE YAHOO_FINANCE"
	fallbacks := map[acquisition.Requirement]string{
		acquisition.LatestPrice: yahoo, acquisition.PriceHistory: yahoo, acquisition.ValuationInputs: regional,
		acquisition.BusinessQuality: regional, acquisition.Growth: regional, acquisition.BalanceSheet: regional,
		acquisition.QuarterlyFinancials: regional, acquisition.CurrentNews: yahoo, acquisition.Catalysts: regional,
		acquisition.Shareholding: "NSE - -", acquisition.SectorMacro: yahoo,
	}
	require.Len(t, acquisition.Routed, 11)
	for _, requirement := range acquisition.Routed {
		for i, region := range instrument.Regions {
			route, fallback := bootstrap.Suppliers().Route(region, requirement, true), "-"
			assert.Equal(t, acquisition.Leg{{Provider: source.YahooMCP}}, route[0])
			if len(route) > 1 {
				fallback = string(route[1][0].Provider)
				assert.Equal(t, route[1:], bootstrap.Suppliers().Route(region, requirement, false))
			}
			assert.Equal(t, strings.Fields(fallbacks[requirement])[i], fallback, "%s in %s", requirement, region)
		}
	}
}

func TestAProvidersSettingsKeepItsDefaultsAndAreNamedWhenWrong(t *testing.T) {
	settings, err := bootstrap.ReadSettings(map[string]string{"AGENT_NSE_DAILY_QUOTA": "0", "AGENT_NSE_REQUESTS_PER_SECOND": "", "AGENT_YAHOO_MCP_DAILY_QUOTA": "7"})
	require.NoError(t, err)
	assert.Equal(t, upstream.Settings{PerSecond: 2.9}, settings.Research.Providers[source.NSE])
	assert.Equal(t, upstream.Settings{PerSecond: 5, PerDay: 10_000}, settings.Research.Providers[source.Yahoo])
	assert.Equal(t, upstream.Settings{PerSecond: 10, PerDay: 7}, settings.Research.Providers[source.YahooMCP])

	for value, message := range map[string]string{"many": " is not a valid float64", "-1": ", unless 0, must be from"} {
		g := gatewaytest.New(t).Offline()
		g.Env["AGENT_SEC_REQUESTS_PER_SECOND"] = value
		assert.Contains(t, g.Fail("research", "providers"), "AGENT_SEC_REQUESTS_PER_SECOND"+message)
	}
}
