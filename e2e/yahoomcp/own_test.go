//go:build e2e

package yahoomcp_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"regexp"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/bootstrap"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/replay"
	"agent-gateway/internal/venv"
)

// TestMain lets the test binary be the gateway's own, for a client that starts yahoo-mcp.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "yahoo-mcp" {
		os.Exit(bootstrap.Main())
	}
	os.Exit(m.Run())
}

func TestThePythonSDKCallsOurServer(t *testing.T) {
	client := exec.CommandContext(t.Context(), venv.Python(t, "yahoomcp"), "own_client.py", os.Args[0], "yahoo-mcp", "--base-url", replay.Yahoo(t).Recorded().URL)
	client.Stderr = t.Output()
	output, err := client.Output()
	require.NoError(t, err)
	var results map[string]struct{ Exchange string }
	require.NoError(t, json.Unmarshal(output, &results))
	assert.Len(t, results, 8)
	for tool, result := range results {
		assert.Equal(t, "NMS", result.Exchange, tool)
	}
}

func TestEnsureThroughOurServer(t *testing.T) {
	w := newWorld(t)
	yahoo := w.providers["YAHOO"].URL
	server, log := exec.CommandContext(t.Context(), os.Args[0], "yahoo-mcp", "--listen", "127.0.0.1:0"), &gatewaytest.Log{}
	server.Env, server.Stderr = []string{"AGENT_YAHOO_BASE_URL=" + yahoo}, log
	require.NoError(t, server.Start())
	t.Cleanup(func() { _ = server.Wait() })
	endpoint := regexp.MustCompile(`http://[^"]+/mcp`)
	require.Eventually(t, func() bool { return endpoint.MatchString(log.String()) }, time.Minute, 10*time.Millisecond)

	for _, settings := range []map[string]string{
		{"ENDPOINT": endpoint.FindString(log.String())},
		{"TRANSPORT": "stdio", "STDIO_COMMAND": os.Args[0], "STDIO_ARGS_JSON": `["yahoo-mcp","--base-url","` + yahoo + `"]`},
	} {
		settings["CAPABILITIES_JSON"] = gatewaytest.New(t).Run("yahoo-mcp", "--capabilities")
		g := w.gateway(t, settings)
		done, _ := ensure(g, "US:AAPL", acquisition.QuarterlyFinancials)
		assert.Equal(t, []string{"YAHOO_FINANCE_MCP:QUARTERLY_FINANCIALS"}, done.Executed)
		assert.Contains(t, g.Run("call", "research_get_facts", `{"instrument":"AAPL","metric":"revenue"}`), `"94036000000"`)
	}
}

func TestOurServerNeedsATokenOffLoopback(t *testing.T) {
	assert.Contains(t, gatewaytest.New(t).Fail("yahoo-mcp", "--listen", ":0"), "AIP_MCP_YAHOO_AUTH_TOKEN")
}
