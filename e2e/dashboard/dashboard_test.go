//go:build e2e

// Package dashboard_test drives the built binary's dashboard in Chromium.
package dashboard_test

import (
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"
	"golang.org/x/oauth2"

	"agent-gateway/e2e/harness"
	"agent-gateway/e2e/services"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/samples"
)

const linkPattern = `(http\S+/enter\?key=\w+)`

func browse(t *testing.T, args ...string) {
	t.Helper()
	script := harness.Node(t, args...)
	script.Env = append(os.Environ(), "CHROMIUM="+harness.Program(t, "chromium"))
	output, err := script.CombinedOutput()
	require.NoError(t, err, string(output))
}

func TestEveryPageOfTheDemoIsAccessible(t *testing.T) {
	t.Parallel()
	browse(t, "tour.mjs", harness.Start(t, harness.Command(t, nil, "demo")).Await(linkPattern+`\n`))
}

func TestAnotherPortLearnsNothingOfTheSession(t *testing.T) {
	t.Parallel()
	browse(t, "ports.mjs", harness.Start(t, harness.Command(t, nil, "demo")).Await(linkPattern+`\n`))
}

func TestFromAnUploadToAToolCall(t *testing.T) {
	t.Parallel()
	tradebook := func(year string) string {
		return samples.Path(t, "statements", "zerodha", "tradebook-XA0001-EQ-"+year+".csv")
	}
	s := startSite(t)
	workbook := filepath.Join(t.TempDir(), "tax.xlsx")
	browse(t, "journey.mjs", regexp.MustCompile(linkPattern).FindString(s.Run("user", "add", "ravi")), workbook, tradebook("2022"), tradebook("2023"))

	book, err := excelize.OpenFile(workbook)
	require.NoError(t, err)
	defer book.Close()
	lots, err := book.GetRows("Lots")
	require.NoError(t, err)
	assert.Greater(t, len(lots), 500)

	token := tokenThroughGoogle(t, s, "ravi")
	reply := s.MCP(token, "portfolio_get_transactions", `{"to":"2021-11-15"}`)
	assert.Equal(t, http.StatusOK, reply.Status)
	assert.Contains(t, reply.Body, "Gap closed by hand")
	assert.Equal(t, http.StatusForbidden, s.MCP(tokenThroughGoogle(t, s, "stranger"), "portfolio_get_holdings", "{}").Status)
	s.Run("user", "unlink", "ravi")
	assert.Equal(t, http.StatusForbidden, s.MCP(token, "portfolio_get_holdings", "{}").Status)
}

func startSite(t *testing.T) *gatewaytest.Server {
	postgres, err := services.StartPostgres()
	require.NoError(t, err)
	t.Cleanup(func() { postgres.Stop() })
	keycloak, err := services.StartKeycloak(postgres)
	require.NoError(t, err)
	t.Cleanup(func() { keycloak.Stop() })
	database, err := postgres.NewDatabase()
	require.NoError(t, err)

	auth, public := harness.NewFront(t, nil), harness.NewFront(t, nil)
	auth.LeadTo(keycloak.URL())
	s := &gatewaytest.Server{Gateway: gatewaytest.On(t, database), URL: public.URL, Realm: auth.URL + "/realms/gateway"}
	s.Env["AGENT_LISTEN"], s.Env["AGENT_PUBLIC_BASE_URL"], s.Env["AGENT_OAUTH_ISSUER"] = "127.0.0.1:0", s.URL, s.Realm
	s.Env["AGENT_KEYCLOAK_ADMIN_USERNAME"], s.Env["AGENT_KEYCLOAK_ADMIN_PASSWORD"] = services.AdminUsername, services.AdminPassword
	s.Env["AGENT_GOOGLE_CLIENT_ID"], s.Env["AGENT_GOOGLE_CLIENT_SECRET"], s.Env["AGENT_LINK_CLIENT_SECRET"] = "google-id", "google-secret", "link-secret"
	for setting := range strings.FieldsSeq(s.Run("keycloak", "bootstrap")) {
		name, value, _ := strings.Cut(setting, "=")
		s.Env[name] = value
	}
	standInForGoogle(t, keycloak, auth.URL)
	public.LeadTo(harness.Start(t, harness.Command(t, s.Env, "serve")).Listening())
	return s
}

type object = map[string]any

// standInForGoogle puts a second realm behind the alias google, before anyone signs in.
func standInForGoogle(t *testing.T, keycloak *services.Keycloak, front string) {
	admin := func(method, path string, body object) {
		client, err := keycloak.Admin()
		require.NoError(t, err)
		content, err := json.Marshal(body)
		require.NoError(t, err)
		request, err := http.NewRequestWithContext(t.Context(), method, keycloak.URL()+"/admin/realms"+path, bytes.NewReader(content))
		require.NoError(t, err)
		request.Header.Set("Content-Type", "application/json")
		response, err := client.Do(request)
		require.NoError(t, err)
		defer response.Body.Close()
		require.Less(t, response.StatusCode, 300, path)
	}
	person := func(name string) object {
		return object{"username": name, "enabled": true, "email": name + "@example.com", "firstName": name, "lastName": "Example",
			"credentials": []object{{"type": "password", "value": "an upstream password"}}}
	}
	admin(http.MethodPost, "", object{
		"realm": "upstream", "enabled": true, "attributes": object{"frontendUrl": front}, "users": []object{person("ravi"), person("stranger")},
		"clients": []object{{"clientId": "gateway", "secret": "upstream-secret", "redirectUris": []string{front + "/realms/gateway/broker/google/endpoint"}}},
	})
	const endpoints, providers = "/realms/upstream/protocol/openid-connect", "/gateway/identity-provider/instances"
	admin(http.MethodDelete, providers+"/google", object{})
	admin(http.MethodPost, providers, object{"alias": "google", "providerId": "oidc", "config": object{
		"clientId": "gateway", "clientSecret": "upstream-secret", "clientAuthMethod": "client_secret_post", "disableUserInfo": "true",
		"authorizationUrl": front + endpoints + "/auth", "tokenUrl": keycloak.OwnURL() + endpoints + "/token",
	}})
}

// tokenThroughGoogle signs in as Claude Code would.
func tokenThroughGoogle(t *testing.T, s *gatewaytest.Server, name string) string {
	endpoints, verifier := s.Realm+"/protocol/openid-connect", oauth2.GenerateVerifier()
	client := oauth2.Config{ClientID: "claude-code", RedirectURL: "http://localhost:53682/callback", Scopes: []string{"portfolio:read"},
		Endpoint: oauth2.Endpoint{AuthURL: endpoints + "/auth?kc_idp_hint=google", TokenURL: endpoints + "/token", AuthStyle: oauth2.AuthStyleInParams}}
	person := &harness.Person{Name: name, Password: "an upstream password"}
	callback := person.SignIn(t, client.AuthCodeURL("state", oauth2.S256ChallengeOption(verifier)))
	require.NotNil(t, callback, person.Pages)
	token, err := client.Exchange(t.Context(), callback.Query().Get("code"), oauth2.VerifierOption(verifier))
	require.NoError(t, err)
	return token.AccessToken
}
