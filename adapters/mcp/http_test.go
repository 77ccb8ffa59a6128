package mcp_test

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/audit"
	"agent-gateway/adapters/mcp"
	"agent-gateway/application/registry"
	"agent-gateway/application/users/authentication"
	"agent-gateway/domain/shared/access"
	"agent-gateway/ports"
)

type words struct {
	Text string `json:"text"`
}

// post calls a tool that reports progress and gives its argument back.
func post(t *testing.T, id, params string) *httptest.ResponseRecorder {
	echo := registry.Define(registry.Spec{Name: "echo", Scope: access.PortfolioRead}, func(ctx context.Context, _ access.Caller, in words) (words, error) {
		ports.ReportProgress(ctx, "echoing", 0, 0)
		return in, nil
	})
	tools, err := registry.New([]registry.Capability{echo}, audit.NewLog(slog.New(slog.DiscardHandler)), time.Now)
	require.NoError(t, err)
	handler, err := mcp.NewHandler(tools, "test", mcp.HTTPOptions{PublicHost: "example.com", MaxBodyBytes: 1 << 20})
	require.NoError(t, err)
	ctx := authentication.WithCaller(t.Context(), access.Caller{Scopes: access.Scopes})
	request := httptest.NewRequestWithContext(ctx, http.MethodPost, "/mcp", strings.NewReader(`{"jsonrpc":"2.0","id":`+id+`,"method":"tools/call","params":{"name":"echo",`+params+`}}`))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	reply := httptest.NewRecorder()
	handler.ServeHTTP(reply, request)
	require.Equal(t, http.StatusOK, reply.Code)
	return reply
}

func assertEchoed(t *testing.T, message, id, text string) {
	var reply struct {
		ID     string
		Result struct {
			Content           []words
			StructuredContent words
		}
	}
	require.NoError(t, json.Unmarshal([]byte(message), &reply), message)
	var inText words
	require.NoError(t, json.Unmarshal([]byte(reply.Result.Content[0].Text), &inText))
	assert.Equal(t, []string{id, text, text}, []string{reply.ID, reply.Result.StructuredContent.Text, inText.Text})
}

func TestNoTextThatACallerSendsCanDisturbTheSplicedReply(t *testing.T) {
	for _, text := range []string{"@", `"text":"@"`, `"structuredContent":"@"`, "M&M <b>\n\u2028 ₹ \\", strings.Repeat("long ", 9000)} {
		quoted, err := json.Marshal(text)
		require.NoError(t, err)
		reply := post(t, string(quoted), `"arguments":{"text":`+string(quoted)+`}`)
		assertEchoed(t, reply.Body.String(), text, text)
		assert.Equal(t, strconv.Itoa(reply.Body.Len()), reply.Header().Get("Content-Length"))
	}
}

func TestProgressTurnsTheReplyIntoEvents(t *testing.T) {
	reply := post(t, `"1"`, `"arguments":{"text":"two\nlines"},"_meta":{"progressToken":"p"}`)
	assert.Equal(t, "text/event-stream", reply.Header().Get("Content-Type"))
	events := strings.Split(reply.Body.String(), "data: ")
	require.Len(t, events, 3)
	assert.Contains(t, events[1], `"message":"echoing"`)
	assertEchoed(t, events[2], "1", "two\nlines")
}
