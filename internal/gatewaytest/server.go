package gatewaytest

import (
	"context"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/cli"
	"agent-gateway/adapters/keycloak/issuer"
	"agent-gateway/bootstrap"
	"agent-gateway/domain/shared/access"
)

// ClientID is on a Server's allowlist.
const ClientID = "test-client"

// Issuer signs for every Server, since making a key is slow.
var Issuer = sync.OnceValue(func() *issuer.Issuer {
	tokens, err := issuer.New()
	if err != nil {
		panic(err)
	}
	return tokens
})

// Log collects what several goroutines write.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *Log) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(p)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

// Drain returns the text so far, and forgets it.
func (l *Log) Drain() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	defer l.text.Reset()
	return l.text.String()
}

// Server is the serve command, running on a free loopback port.
type Server struct {
	*Gateway
	URL, Realm string
	Log        *Log
}

var listening = regexp.MustCompile(`"msg":"serving","listen":"([^"]+)"`)

// Serve runs serve until the test ends. Settings in g.Env override its own.
func (g *Gateway) Serve() *Server {
	g.T.Helper()
	keys := httptest.NewServer(Issuer())
	g.T.Cleanup(keys.Close)
	s := &Server{Gateway: g, Realm: keys.URL + "/realms/agent-gateway", Log: &Log{}}
	env := map[string]string{
		"AGENT_LISTEN":                   "127.0.0.1:0",
		"AGENT_OAUTH_ISSUER":             s.Realm,
		"AGENT_OAUTH_ALLOWED_CLIENT_IDS": ClientID,
	}
	env["AGENT_REFRESH_INTERVAL"] = "0"
	maps.Copy(env, g.Env)
	ctx, stop := context.WithCancel(context.Background())
	exited := make(chan int, 1)
	go func() {
		exited <- bootstrap.Run(ctx, []string{"serve"}, env, &cli.Console{Out: io.Discard, Err: s.Log})
	}()
	g.T.Cleanup(func() {
		http.DefaultClient.CloseIdleConnections()
		stop()
		assert.Zero(g.T, <-exited, s.Log)
	})
	require.Eventually(g.T, func() bool { return len(exited) > 0 || listening.MatchString(s.Log.String()) },
		time.Minute, 2*time.Millisecond)
	require.Empty(g.T, exited, s.Log)
	s.URL = "http://" + listening.FindStringSubmatch(s.Log.String())[1]
	return s
}

// Claims returns those of a good token for the subject, with every scope.
func (s *Server) Claims(subject string) issuer.Claims {
	token := access.Token{Issuer: s.Realm, Subject: subject, ClientID: ClientID, Scopes: access.Scopes}
	return issuer.AccessClaims(token, s.URL+"/mcp", time.Now(), time.Hour)
}

// Sign returns the token with these claims.
func (s *Server) Sign(claims issuer.Claims) string {
	token, err := Issuer().Sign(claims)
	require.NoError(s.T, err)
	return token
}

// Token links the user to a subject of the same name, and returns a good token for it.
func (s *Server) Token(user string) string {
	s.Run("user", "link", user, "--subject", user)
	return s.Sign(s.Claims(user))
}

// Reply is an HTTP response, read whole.
type Reply struct {
	Status int
	Header http.Header
	Body   string
}

// Send makes a request with the token, if there is one. headers holds name, value pairs.
func (s *Server) Send(method, path, token, body string, headers ...string) Reply {
	s.T.Helper()
	request, err := http.NewRequestWithContext(s.T.Context(), method, s.URL+path, strings.NewReader(body))
	require.NoError(s.T, err)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	response, err := http.DefaultClient.Do(request)
	require.NoError(s.T, err)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	require.NoError(s.T, err)
	return Reply{response.StatusCode, response.Header, string(text)}
}

// REST calls a tool over REST.
func (s *Server) REST(token, tool, arguments string, headers ...string) Reply {
	s.T.Helper()
	return s.Send(http.MethodPost, "/api/agent/v1/tools/"+tool, token, arguments, headers...)
}

// MCP calls a tool over MCP.
func (s *Server) MCP(token, tool, arguments string, headers ...string) Reply {
	s.T.Helper()
	return s.Send(http.MethodPost, "/mcp", token,
		`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"`+tool+`","arguments":`+arguments+`}}`,
		headers...)
}
