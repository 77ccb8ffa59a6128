//go:build e2e

package harness

import (
	"net/http/httptest"
	"testing"

	"agent-gateway/internal/gatewaytest"
)

// WithThrowawayIssuer returns the settings, tokens and requests of a gateway behind public,
// for a test that is not about Keycloak.
// The test starts serve itself.
func WithThrowawayIssuer(t testing.TB, database string, public *Front) *gatewaytest.Server {
	keys := httptest.NewServer(gatewaytest.Issuer())
	t.Cleanup(keys.Close)
	s := &gatewaytest.Server{
		Gateway: gatewaytest.On(t, database),
		URL:     public.URL,
		Realm:   keys.URL + "/realms/agent-gateway",
	}
	s.Env["AGENT_LISTEN"] = "127.0.0.1:0"
	s.Env["AGENT_PUBLIC_BASE_URL"] = s.URL
	s.Env["AGENT_OAUTH_ISSUER"] = s.Realm
	s.Env["AGENT_OAUTH_ALLOWED_CLIENT_IDS"] = gatewaytest.ClientID
	return s
}
