//go:build e2e && linux

// Package faults_test breaks what the built binary stands on, and gives it more than it may take. docs/reliability.md says what must happen.
package faults_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/portfolio"
	"agent-gateway/domain/shared/run"
	"agent-gateway/e2e/harness"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/publishertest"
)

const (
	holdings = "portfolio_get_holdings"
	runsPath = "/api/agent/v1/runs"
	council  = `{"capability":"options_run_council","arguments":{"underlying":"NIFTY"}}`
	dossier  = `{"capability":"portfolio_start_ai_research","arguments":{"instrument":"AAPL"}}`
	oneTrade = "date,type,symbol,quantity,price\n2024-01-02,BUY,KEPT,1,1\n"
)

// site is a store, with every provider on loopback. Its Run and Import work within the test; command and serve are real processes.
type site struct {
	*gatewaytest.Server
	front *harness.Front
	// provider answers for all providers, and may be changed at any time.
	provider atomic.Pointer[http.Handler]
	token    string
}

func newSite(t *testing.T, location string) *site {
	s := &site{front: harness.NewFront(t, nil)}
	s.Server = harness.WithThrowawayIssuer(t, location, s.front)
	s.Env["AGENT_RATE_LIMIT_PER_SECOND"] = "0"
	s.answer(publishertest.New())
	s.Providers(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*s.provider.Load()).ServeHTTP(w, r) }))
	s.token = s.Token("local")
	return s
}

func (s *site) answer(provider http.Handler) { s.provider.Store(&provider) }

func (s *site) command(args ...string) *exec.Cmd { return harness.Command(s.T, s.Env, args...) }

func (s *site) serve() *harness.Process { return s.serveBy(s.command("serve")) }

func (s *site) serveBy(command *exec.Cmd) *harness.Process {
	server := harness.Start(s.T, command)
	s.front.LeadTo(server.Listening())
	return server
}

func (s *site) output(args ...string) string {
	s.T.Helper()
	output, err := s.command(args...).CombinedOutput()
	require.NoError(s.T, err, "%s", output)
	return string(output)
}

// refuses checks that a command ends with a message and exit code 1, which a crash does not.
func refuses(t testing.TB, command *exec.Cmd, message string) {
	t.Helper()
	p := harness.Start(t, command)
	assert.EqualError(t, p.Wait(), "exit status 1", command.Args)
	assert.Contains(t, p.Log.String(), message, command.Args)
}

func answers(t testing.TB, reply gatewaytest.Reply, status int, text string) {
	t.Helper()
	assert.Equal(t, status, reply.Status, "%.500s", reply.Body)
	assert.Contains(t, reply.Body, text)
}

func await(t testing.TB, what string, happened func() bool) {
	t.Helper()
	// This is less than the six minutes after which the job queue would put matters right by itself.
	for deadline := time.Now().Add(2 * time.Minute); !happened(); time.Sleep(25 * time.Millisecond) {
		require.False(t, time.Now().After(deadline), "waited in vain for %s", what)
	}
}

func (s *site) start(request string) string {
	s.T.Helper()
	reply := s.Send(http.MethodPost, runsPath, s.token, request)
	require.Equal(s.T, http.StatusAccepted, reply.Status, reply.Body)
	return reply.Header.Get("Location")
}

func (s *site) succeeds(location string) (r run.Run) {
	s.T.Helper()
	await(s.T, "the run to finish", func() bool {
		reply := s.Send(http.MethodGet, location, s.token, "")
		return reply.Status == http.StatusOK && json.Unmarshal([]byte(reply.Body), &r) == nil && r.IsFinished()
	})
	require.Equal(s.T, run.Succeeded, r.Status, r.Error)
	return r
}

func (s *site) total(tool string) int {
	s.T.Helper()
	var list struct{ Total int }
	require.NoError(s.T, json.Unmarshal([]byte(s.Run("call", tool)), &list))
	return list.Total
}

func (s *site) trades() int { return s.total("portfolio_get_transactions") }

// figures is what refresh settles for publishertest.Book, now and in the past.
func (s *site) figures() (all []string) {
	for _, arguments := range []string{"{}", `{"as_of":"2021-06-01"}`, `{"as_of":"2024-03-31"}`, `{"as_of":"2018-03-31"}`} {
		all = append(all, s.Run("call", holdings, arguments))
	}
	return append(all, fmt.Sprint(gatewaytest.Decode[portfolio.Actions](s.Gateway, "call", "portfolio_get_corporate_actions").Totals),
		s.Run("report", "tax_lots", "--fy", "2024-25", "--format", "csv"))
}

// signedIn is a session's cookie, and the path that its pages are under.
type signedIn struct{ cookie, home string }

// session opens a one-time link.
func session(t testing.TB, printed string) signedIn {
	t.Helper()
	link, err := url.Parse(regexp.MustCompile(`http://\S+`).FindString(printed))
	require.NoError(t, err)
	response, err := http.DefaultTransport.RoundTrip(&http.Request{URL: link, Header: http.Header{}})
	require.NoError(t, err)
	defer response.Body.Close()
	require.Len(t, response.Cookies(), 1)
	cookie := response.Cookies()[0]
	return signedIn{cookie: cookie.Name + "=" + cookie.Value, home: strings.TrimSuffix(cookie.Path, "/")}
}
