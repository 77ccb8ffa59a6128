//go:build e2e

package yahoomcp_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/providers/yahoomcp"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/internal/replay"
	"agent-gateway/internal/venv"
)

var quote = acquisition.Command{
	RequestID: "request-1", CorrelationID: "correlation-1", Region: instrument.India, Requirement: acquisition.LatestPrice,
	InstrumentID: "0b9f6c1e-52d4-4a77-8e03-c41d7a5be290", Symbol: "PUMPS.NS", Exchange: "NSE", Currency: "INR",
}

func connect(t *testing.T, settings yahoomcp.Settings, scenario string) *yahoomcp.Client {
	settings.CapabilitiesJSON, settings.TimeoutSeconds, settings.MaxRetries, settings.MaxConcurrency = allRoutes(), 60, 1, 4
	if scenario == "timeout" {
		settings.TimeoutSeconds = 0.5
	}
	client, err := yahoomcp.NewClient(settings, &replay.Gate{})
	require.NoError(t, err)
	return client
}

func TestEachScenarioGivesItsCodeOverHTTP(t *testing.T) {
	server := startFake(t)
	over := func(scenario string) *yahoomcp.Client {
		return connect(t, yahoomcp.Settings{Endpoint: server.endpoint(scenario)}, scenario)
	}
	for scenario, code := range failures {
		_, err := over(scenario).Acquire(t.Context(), quote)
		assert.Equal(t, code, replay.Code(err), "%s: %v", scenario, err)
	}
	for scenario, calls := range map[string]int{"upstream_429": 2, "bad_schema": 1, "stale": 1, "tool_missing": 0} {
		assert.Equal(t, calls, server.calls(t, scenario), scenario)
	}
	for scenario, health := range map[string]acquisition.Health{
		"ok":            {State: "UP", Supported: 33, Discovered: 33},
		"tool_missing":  {State: "DEGRADED", Supported: 33},
		"failed_health": {State: "DOWN", Supported: 33},
	} {
		assert.Equal(t, health, over(scenario).Health(t.Context()))
	}
}

func TestStdio(t *testing.T) {
	for scenario, code := range map[string]acquisition.Code{"ok": "", "timeout": acquisition.Timeout, "wrong_identity": acquisition.IdentityConflict} {
		settings := yahoomcp.Settings{Transport: "stdio", StdioCommand: venv.Python(t, "yahoomcp"), StdioArgsJSON: `["fake_server.py","stdio","` + scenario + `"]`}
		answer, err := connect(t, settings, scenario).Acquire(t.Context(), quote)
		require.Equal(t, code, replay.Code(err), "%s: %v", scenario, err)
		if err == nil {
			assert.Equal(t, "812.35", answer.Prices[0].Close.String())
		}
	}
}
