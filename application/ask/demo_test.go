package ask_test

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/cli"
	"agent-gateway/application/ask"
	"agent-gateway/bootstrap"
	"agent-gateway/internal/gatewaytest"
)

// client asks one server as one token.
type client struct {
	*gatewaytest.Server
	token string
}

// demo serves the demo, which has data for every tool, until the test ends.
func demo(t testing.TB) client {
	ctx, stop := context.WithCancel(t.Context())
	ready, out := io.Pipe()
	var log gatewaytest.Log
	var running sync.WaitGroup
	running.Go(func() {
		bootstrap.Run(ctx, []string{"demo", "--json"}, map[string]string{"AGENT_RATE_LIMIT_PER_SECOND": "0"}, &cli.Console{In: strings.NewReader(""), Out: out, Err: &log})
		_ = out.Close()
	})
	t.Cleanup(func() { stop(); running.Wait() })
	var served struct {
		URL   string `json:"mcp_url"`
		Token string
	}
	require.NoError(t, json.NewDecoder(ready).Decode(&served), log.String())
	return client{&gatewaytest.Server{Gateway: &gatewaytest.Gateway{T: t}, URL: strings.TrimSuffix(served.URL, "/mcp")}, served.Token}
}

// furnished serves the demo's files from a store and settings of the test's own.
func furnished(g *gatewaytest.Gateway) client {
	files, err := filepath.Glob(filepath.Join("..", "..", "adapters", "demo", "files", "*.*"))
	require.NoError(g.T, err)
	g.Env["AGENT_RATE_LIMIT_PER_SECOND"] = "0"
	g.Offline().Run(append([]string{"import"}, files...)...)
	s := g.Serve()
	return client{s, s.Token("local")}
}

// keeping serves a store that has only the ledger.
func keeping(t *testing.T, ledger string) client {
	s := gatewaytest.New(t).Offline().Serve()
	s.Import(ledger)
	return client{s, s.Token("local")}
}

func encoded(t testing.TB, value any) string {
	text, err := json.Marshal(value)
	require.NoError(t, err)
	return string(text)
}

func (c client) ask(question string) (answer ask.Answer) {
	c.T.Helper()
	reply := c.REST(c.token, ask.ToolName, encoded(c.T, ask.Question{Question: question}))
	require.Equal(c.T, http.StatusOK, reply.Status, "%s: %s", question, reply.Body)
	require.NoError(c.T, json.Unmarshal([]byte(reply.Body), &answer))
	return answer
}
