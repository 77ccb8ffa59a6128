//go:build bench

package bench

import (
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/keycloak/issuer"
	"agent-gateway/domain/shared/access"
	"agent-gateway/internal/gatewaytest"
)

const audience = "bench"

// server is a running program that takes the token.
type server struct {
	*testing.B
	url, realm, token string
	process           *os.Process
}

func freeAddress(b *testing.B) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(b, err)
	defer listener.Close()
	return listener.Addr().String()
}

// start runs the command with its log in a file, as a deployment would, until the benchmark ends.
func (s server) start(command *exec.Cmd, address string) server {
	log, err := os.Create(filepath.Join(s.TempDir(), "log"))
	require.NoError(s, err)
	command.Stderr = log
	require.NoError(s, command.Start())
	s.Cleanup(func() { _, _, _ = command.Process.Kill(), command.Wait(), log.Close() })
	require.Eventually(s, func() bool {
		connection, err := net.Dial("tcp", address)
		return err == nil && connection.Close() == nil
	}, time.Minute, 5*time.Millisecond)
	s.url, s.process = "http://"+address, command.Process
	return s
}

// serve runs the gateway with everything on but the rate limit and scheduled refreshes.
func (g gateway) serve() server {
	keys := httptest.NewServer(gatewaytest.Issuer())
	g.Cleanup(keys.Close)
	g.run("user", "link", "local", "--subject", "bench")
	command, address := g.command("serve"), freeAddress(g.B)
	command.Env = append(command.Env, "AGENT_LISTEN="+address, "AGENT_OAUTH_ISSUER="+keys.URL, "AGENT_OAUTH_AUDIENCE="+audience,
		"AGENT_OAUTH_ALLOWED_CLIENT_IDS=bench", "AGENT_RATE_LIMIT_PER_SECOND=0", "AGENT_REFRESH_INTERVAL=0")
	return server{B: g.B, realm: keys.URL}.as("bench").start(command, address)
}

// as returns the server with a token for the subject.
func (s server) as(subject string) server {
	var err error
	s.token, err = gatewaytest.Issuer().Sign(issuer.AccessClaims(access.Token{Issuer: s.realm, Subject: subject, ClientID: "bench", Scopes: access.Scopes}, audience, time.Now(), time.Hour))
	require.NoError(s, err)
	return s
}

func toolCall(name, arguments string) string {
	return `{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"` + name + `","arguments":` + arguments + `}}`
}

func (s server) post(url, body string) string {
	request, err := http.NewRequest(http.MethodPost, url, strings.NewReader(body))
	require.NoError(s, err)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	request.Header.Set("Authorization", "Bearer "+s.token)
	response, err := http.DefaultClient.Do(request)
	require.NoError(s, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(s, err)
	require.Equal(s, http.StatusOK, response.StatusCode, string(text))
	require.NotContains(s, string(text), `"isError":true`)
	return string(text)
}

// megabytes reads one of Linux's memory figures for the process: VmRSS now, or VmHWM at its peak.
func (s server) megabytes(figure string) float64 {
	status, err := os.ReadFile("/proc/" + strconv.Itoa(s.process.Pid) + "/status")
	require.NoError(s, err)
	kilobytes, err := strconv.ParseFloat(string(regexp.MustCompile(figure + `:\s+(\d+)`).FindSubmatch(status)[1]), 64)
	require.NoError(s, err)
	return kilobytes / 1024
}
