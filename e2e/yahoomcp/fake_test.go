//go:build e2e

// Package yahoomcp_test runs the Yahoo MCP client against a server on another SDK, the official Python one.
package yahoomcp_test

import (
	"bufio"
	"encoding/json"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/internal/venv"
)

// fake is the address of a running fake_server.py.
type fake string

func startFake(t *testing.T) fake {
	t.Helper()
	server := exec.CommandContext(t.Context(), venv.Python(t, "yahoomcp"), "fake_server.py", "http")
	server.Stderr = t.Output()
	output, err := server.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	port, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err)
	f := fake("http://127.0.0.1:" + strings.TrimSpace(port))
	f.calls(t, "ok") // returns once it is serving
	return f
}

func (f fake) endpoint(scenario string) string { return string(f) + "/" + scenario + "/mcp" }

// calls counts the tool calls that a scenario has had.
func (f fake) calls(t *testing.T, scenario string) (count int) {
	t.Helper()
	response, err := http.Get(string(f) + "/" + scenario + "/calls")
	require.NoError(t, err)
	defer response.Body.Close()
	require.NoError(t, json.NewDecoder(response.Body).Decode(&count))
	return count
}

// failures gives the code of each scenario that goes wrong.
var failures = map[string]acquisition.Code{
	"timeout":        acquisition.Timeout,
	"http_429":       acquisition.RateLimited,
	"upstream_429":   acquisition.RateLimited,
	"bad_schema":     acquisition.SchemaInvalid,
	"incomplete":     acquisition.Incomplete,
	"stale":          acquisition.Stale,
	"wrong_identity": acquisition.IdentityConflict,
	"failed_health":  acquisition.Unavailable,
	"tool_missing":   acquisition.Unsupported,
}

// allRoutes maps all 33 routes to the fake's tools.
func allRoutes() string {
	var entries []map[string]any
	for requirement, names := range map[acquisition.Requirement][2]string{
		acquisition.LatestPrice:         {"LATEST_PRICE", "get_quote"},
		acquisition.PriceHistory:        {"MARKET_HISTORY", "get_price_history"},
		acquisition.ValuationInputs:     {"VALUATION_INPUTS", "get_financials"},
		acquisition.BusinessQuality:     {"ANNUAL_FINANCIALS", "get_financials"},
		acquisition.Growth:              {"GROWTH_INPUTS", "get_financials"},
		acquisition.BalanceSheet:        {"BALANCE_SHEET", "get_financials"},
		acquisition.QuarterlyFinancials: {"QUARTERLY_FINANCIALS", "get_quarterly_financials"},
		acquisition.CurrentNews:         {"NEWS", "get_news"},
		acquisition.Catalysts:           {"CATALYSTS_EVENTS", "get_events"},
		acquisition.Shareholding:        {"SHAREHOLDING", "get_ownership"},
		acquisition.SectorMacro:         {"SECTOR_INDUSTRY", "get_sector_industry"},
	} {
		for _, region := range instrument.Regions {
			entries = append(entries, map[string]any{
				"region": region, "requirementId": requirement, "capability": names[0], "tool": names[1], "state": "SUPPORTED", "maxAgeSeconds": 300,
			})
		}
	}
	text, _ := json.Marshal(entries)
	return string(text)
}
