package mcp

import (
	"bytes"
	"context"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// writeLog keeps each write apart.
type writeLog struct {
	*httptest.ResponseRecorder
	writes [][]byte
}

func (w *writeLog) Write(piece []byte) (int, error) {
	w.writes = append(w.writes, slices.Clone(piece))
	return len(piece), nil
}

// callStandIn returns how mcp-go alone writes the reply of a tool that reports progress and answers with the stand-in.
func callStandIn(t *testing.T, meta string) *writeLog {
	s := server.NewMCPServer("test", "test")
	tool := func(ctx context.Context, request mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		if request.Params.Meta.ProgressToken != nil {
			progress := map[string]any{"progressToken": "p", "progress": 1}
			assert.NoError(t, s.SendNotificationToClient(ctx, "notifications/progress", progress))
		}
		return mcp.NewToolResultStructured(standIn, standIn), nil
	}
	s.AddTool(mcp.NewTool("echo"), tool)
	body := `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"echo","_meta":` + meta + `}}`
	request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/mcp", strings.NewReader(body))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	log := &writeLog{ResponseRecorder: httptest.NewRecorder()}
	transport := server.NewStreamableHTTPServer(s, server.WithStateLess(true), server.WithDisableStreaming(true))
	transport.ServeHTTP(log, request)
	require.Equal(t, http.StatusOK, log.Code)
	return log
}

// assertSpliceable sees that one write holds each mark once, the text first.
func assertSpliceable(t *testing.T, log *writeLog) {
	whole := bytes.Join(log.writes, nil)
	require.Equal(t, 1, bytes.Count(whole, textMark), "mcp-go spells the text differently: %s", whole)
	require.Equal(t, 1, bytes.Count(whole, structuredMark), "mcp-go spells the structure differently: %s", whole)
	inOneWrite := slices.ContainsFunc(log.writes, func(piece []byte) bool {
		_, rest, _ := bytes.Cut(piece, textMark)
		return bytes.Contains(rest, structuredMark)
	})
	assert.True(t, inOneWrite, "mcp-go splits or reorders the result: %q", log.writes)
}

// The splicer stands on how mcp-go writes, which mcp-go does not promise. If an upgrade fails here, mend splice.go.
func TestMCPGoStillWritesAsTheSplicerExpects(t *testing.T) {
	t.Run("as JSON", func(t *testing.T) {
		log := callStandIn(t, `{}`)
		assert.Equal(t, "application/json", log.Header().Get("Content-Type"))
		assertSpliceable(t, log)
		assert.Len(t, log.writes, 1, "the splicer states the length of one write as that of the whole reply")
		assert.Empty(t, log.Header().Get("Content-Length"), "a length set by mcp-go would be the stand-in's")
	})
	t.Run("as events", func(t *testing.T) {
		log := callStandIn(t, `{"progressToken":"p"}`)
		assert.Equal(t, "text/event-stream", log.Header().Get("Content-Type"))
		assertSpliceable(t, log)
	})
}
