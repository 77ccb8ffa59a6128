package bootstrap_test

import (
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/shared/access"
	"agent-gateway/internal/gatewaytest"
)

// The checks that need an administrator run against Keycloak itself, in e2e/signin.
func TestDoctor(t *testing.T) {
	issuer := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		realm, isDiscovery := strings.CutSuffix(r.URL.Path, "/.well-known/openid-configuration")
		if !isDiscovery {
			gatewaytest.Issuer().ServeHTTP(w, r)
			return
		}
		if realm == "/realms/late" {
			w.Header().Set("Date", time.Now().Add(-time.Hour).UTC().Format(http.TimeFormat))
		}
		scopes := `"` + strings.ReplaceAll(access.JoinScopes(access.Scopes), " ", `","`) + `"`
		if realm == "/realms/bare" {
			scopes = `"openid"`
		}
		fmt.Fprintf(w, `{"issuer":"http://%s%s","registration_endpoint":"x","code_challenge_methods_supported":["S256"],"scopes_supported":[%s]}`, r.Host, realm, scopes)
	}))
	defer issuer.Close()
	g := gatewaytest.New(t)
	assert.Regexp(t, "FAILED +settings.*\n +Fix: set AGENT_OAUTH_ISSUER", stdoutOf(g.Try("doctor")))

	g.Env["AGENT_OAUTH_ISSUER"], g.Env["AGENT_OAUTH_ALLOWED_CLIENT_IDS"] = issuer.URL+"/realms/agent-gateway", "claude"
	g.Env["AGENT_LISTEN"] = strings.TrimPrefix(g.Serve().URL, "http://")
	g.Run("health")
	healthy := g.Run("doctor")
	assert.Regexp(t, "warning +database.*\n +Fix: .*user add", healthy)
	assert.Regexp(t, "skipped +audience.*\n +Fix: set AGENT_KEYCLOAK_ADMIN_USERNAME", healthy)

	good := maps.Clone(g.Env)
	for _, fault := range []struct{ variable, value, finding string }{
		{"AGENT_OAUTH_ISSUER", issuer.URL + "/realms/late", "FAILED +clock.*\n +Fix: .*NTP"},
		{"AGENT_OAUTH_ISSUER", issuer.URL + "/realms/bare", "FAILED +audience.*\n +Fix: .*keycloak bootstrap"},
		{"AGENT_OAUTH_ISSUER", issuer.URL + "/realms/another", "FAILED +metadata +the running gateway trusts"},
		{"AGENT_DATABASE_URL", t.TempDir(), "FAILED +database"},
		{"AGENT_NSE_BASE_URL", "127.0.0.1", "FAILED +providers.*\n +Fix: AGENT_NSE_BASE_URL"},
		{"AIP_MCP_YAHOO_ENABLED", "true", "(?s)warning +database.*FAILED +providers.*AIP_MCP_YAHOO_ENDPOINT"},
		{"AIP_RESEARCH_MCP_FIRST_ENABLED", "true", "warning +providers +Yahoo MCP is only partly turned on"},
	} {
		g.Env = maps.Clone(good)
		g.Env[fault.variable] = fault.value
		report, _, code := g.Try("doctor")
		assert.Regexp(t, fault.finding, report)
		assert.Equal(t, strings.Contains(fault.finding, "FAILED"), code != 0, report)
	}

	unready := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) }))
	defer unready.Close()
	g.Env["AGENT_LISTEN"] = strings.TrimPrefix(unready.URL, "http://")
	assert.Contains(t, g.Fail("health"), "503")
}

func stdoutOf(stdout, _ string, _ int) string { return stdout }
