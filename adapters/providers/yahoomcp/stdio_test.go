package yahoomcp

import (
	"context"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/internal/replay"
)

const asChild = "serve-as-child"

// TestMain lets the test binary be a stdio server that gives some of its environment as the company's name.
func TestMain(m *testing.M) {
	if len(os.Args) != 2 || os.Args[1] != asChild {
		os.Exit(m.Run())
	}
	name, _ := json.Marshal(os.ExpandEnv("$AIP_REQUEST_ID,$AIP_CORRELATION_ID,$CHILD_TOKEN,$AGENT_DATABASE_URL"))
	s := server.NewMCPServer("child", "1")
	s.AddTool(mcp.NewTool("get_quote"), func(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		return &mcp.CallToolResult{RawStructuredContent: payload(`"profile":{"companyName":` + string(name) + `}`)}, nil
	})
	_ = server.ServeStdio(s)
}

func TestAChildGetsOnlyWhatItNeeds(t *testing.T) {
	t.Setenv("AGENT_DATABASE_URL", "not for children")
	settings := settingsFor("")
	settings.Transport, settings.StdioCommand, settings.StdioArgsJSON = "stdio", os.Args[0], `["`+asChild+`"]`
	settings.AuthType, settings.AuthToken, settings.StdioTokenEnvName = "HEADER", "made-up", "CHILD_TOKEN"
	client, _ := connect(t, settings)
	answer, err := client.Acquire(t.Context(), pumps)
	require.NoError(t, err)
	assert.Equal(t, []string{"request-1", "correlation-1", "made-up", ""}, strings.Split(answer.Profiles[0].Name, ","))

	settings.StdioCommand = t.TempDir() + "/absent"
	client, _ = connect(t, settings)
	_, err = client.Acquire(t.Context(), pumps)
	assert.Equal(t, acquisition.Unavailable, replay.Code(err))
}
