//go:build e2e && linux

package faults_test

import (
	"bytes"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/keycloak/issuer"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/publishertest"
	"agent-gateway/internal/testdb"
)

var (
	hanging  = http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	dropping = http.HandlerFunc(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	dripping = endless([]byte(" "), 100*time.Millisecond)
	flooding = endless(bytes.Repeat([]byte("x"), 1<<20), 0)
)

func endless(piece []byte, pause time.Duration) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for ; r.Context().Err() == nil; time.Sleep(pause) {
			_, _ = w.Write(piece)
			_ = http.NewResponseController(w).Flush()
		}
	})
}

func sending(body string) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(body)) })
}

// garbage is answers with a 200 that are not what was asked for.
func garbage() map[string]http.Handler {
	noise := make([]byte, 5000)
	_, _ = rand.NewChaCha8([32]byte{1}).Read(noise)
	return map[string]http.Handler{
		"noise": sending(string(noise)), "nothing": sending(""), "null": sending("null"), "another shape": sending(`{"chart":7,"facts":[],"quoteResponse":{}}`),
		"deep": sending(strings.Repeat("[", 1<<20)), "half an archive": sending("PK\x03\x04" + string(noise)),
	}
}

// except has other handlers answer the requests whose address holds their key.
func except(provider http.Handler, others map[string]http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for part, other := range others {
			if strings.Contains(r.URL.String(), part) {
				other.ServeHTTP(w, r)
				return
			}
		}
		provider.ServeHTTP(w, r)
	})
}

func TestKeycloakRefusingHangingAndRotatingWhileDown(t *testing.T) {
	t.Parallel()
	var keys atomic.Pointer[http.Handler]
	set := func(handler http.Handler) { keys.Store(&handler) }
	realm := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { (*keys.Load()).ServeHTTP(w, r) }))
	t.Cleanup(realm.Close)
	s := newSite(t, testdb.SQLite(t))
	s.Env["AGENT_OAUTH_JWKS_URI"] = realm.URL
	s.serve()
	next, err := issuer.New()
	require.NoError(t, err)
	rotated, err := next.Sign(s.Claims("local"))
	require.NoError(t, err)
	call := func(token string, status int, text string) {
		t.Helper()
		answers(t, s.MCP(token, holdings, "{}"), status, text)
	}

	for _, broken := range []http.Handler{dropping, hanging} {
		set(broken)
		call(s.token, http.StatusUnauthorized, "ISSUER_UNREACHABLE")
	}
	set(gatewaytest.Issuer())
	call(s.token, http.StatusOK, "holdings")

	for _, broken := range []http.Handler{dropping, dripping} {
		set(broken)
		call(rotated, http.StatusUnauthorized, "ISSUER_UNREACHABLE")
		call(s.token, http.StatusOK, "holdings")
	}
	set(next)
	call(rotated, http.StatusOK, "holdings")
	call(s.token, http.StatusUnauthorized, "INVALID_TOKEN")
}

func TestGarbageSpoilsNoRefresh(t *testing.T) {
	t.Parallel()
	want, _ := refreshed(t)
	for name, broken := range garbage() {
		t.Run(name, func(t *testing.T) {
			s := newSite(t, testdb.SQLite(t))
			s.Import(publishertest.Book)
			// At first nothing is stored, and the garbage must not pass for an answer. Then it must not replace one.
			for range 2 {
				before := s.figures()
				s.answer(broken)
				refuses(t, s.command("refresh"), "some downloads failed")
				assert.Equal(t, before, s.figures())
				s.answer(publishertest.New())
				s.Run("refresh")
				assert.Equal(t, want, s.figures())
			}
		})
	}
}

func TestARefreshGoesOnPastAProviderThatNeverFinishes(t *testing.T) {
	t.Parallel()
	want, _ := refreshed(t)
	var cases sync.WaitGroup
	for _, c := range []struct {
		part    string
		broken  http.Handler
		message string
	}{
		{"NAVAll", hanging, "AMFI's NAVs: FAILED: AMFI did not answer in time"},
		{"EQUITY_L", dripping, "NSE's list of equities: FAILED: NSE did not answer in time"},
		{"SBI_", flooding, "larger than 64 MiB"},
	} {
		s := newSite(t, testdb.SQLite(t))
		s.Import(publishertest.Book)
		s.answer(except(publishertest.New(), map[string]http.Handler{c.part: c.broken}))
		cases.Go(func() {
			refuses(t, capped(s.command("refresh")), c.message)
			assert.Contains(t, s.Run("call", holdings), "YAHOO_FINANCE", "the later steps ran")
			s.answer(publishertest.New())
			s.Run("refresh")
			assert.Equal(t, want, s.figures())
		})
	}
	cases.Wait()
}

func TestEnsureNamesABrokenProviderAndRecovers(t *testing.T) {
	t.Parallel()
	s := newSite(t, testdb.SQLite(t))
	recordings := s.listing()
	ensure := func(provider http.Handler) string {
		s.answer(provider)
		reply := s.Send(http.MethodPost, "/api/v1/research/readiness/AAPL/ensure", s.token, "{}")
		require.Equal(t, http.StatusOK, reply.Status, reply.Body)
		_, failures, _ := strings.Cut(reply.Body, `"failureReasons"`)
		return failures
	}
	s.Env["AIP_RESEARCH_READINESS_ENSURE_TIMEOUT_SECONDS"] = "1"
	hasty := s.serve()
	for _, broken := range []http.Handler{hanging, dripping} {
		assert.Contains(t, ensure(broken), "TIMEOUT")
	}
	hasty.Kill()

	delete(s.Env, "AIP_RESEARCH_READINESS_ENSURE_TIMEOUT_SECONDS")
	s.serveBy(capped(s.command("serve")))
	assert.Contains(t, ensure(except(http.NotFoundHandler(), map[string]http.Handler{"companyfacts": flooding})), "EXTERNAL_SCHEMA_INVALID")
	for name, broken := range garbage() {
		assert.Contains(t, ensure(broken), "EXTERNAL_", name)
	}
	assert.NotContains(t, s.Run("call", "research_get_facts", `{"instrument":"AAPL","metric":"revenue"}`), "416161000000")
	ensure(recordings)
	assert.Contains(t, s.Run("call", "research_get_facts", `{"instrument":"AAPL","metric":"revenue"}`), "416161000000")
}
