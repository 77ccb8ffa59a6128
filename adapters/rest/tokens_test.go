package rest_test

import (
	"encoding/base64"
	"encoding/json"
	"maps"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/lestrrat-go/jwx/v2/jwa"
	"github.com/lestrrat-go/jwx/v2/jws"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/keycloak/issuer"
	"agent-gateway/internal/gatewaytest"
)

const holdings = "portfolio_get_holdings"

func TestEveryKindOfBadTokenIsRefusedByMCPAndREST(t *testing.T) {
	s := gatewaytest.New(t).Serve()
	s.Import("date,type,symbol,quantity,price\n2024-01-02,BUY,PRIVATE,5,100\n")
	good, now := s.Token("local"), time.Now()
	changed := func(changes issuer.Claims) string {
		claims := s.Claims("local")
		maps.Copy(claims, changes)
		maps.DeleteFunc(claims, func(_ string, value any) bool { return value == nil })
		return s.Sign(claims)
	}
	parts := strings.Split(good, ".")
	payload, err := base64.RawURLEncoding.DecodeString(parts[1])
	require.NoError(t, err)
	signed := func(algorithm jwa.SignatureAlgorithm, key any, extra map[string]any) string {
		header := jws.NewHeaders()
		require.NoError(t, header.Set(jws.KeyIDKey, gatewaytest.Issuer().Key.KeyID()))
		for name, value := range extra {
			require.NoError(t, header.Set(name, value))
		}
		token, err := jws.Sign(payload, jws.WithKey(algorithm, key, jws.WithProtectedHeaders(header)))
		require.NoError(t, err)
		return string(token)
	}
	stranger, err := issuer.New()
	require.NoError(t, err)
	var realKey, strangersKey any
	require.NoError(t, gatewaytest.Issuer().Key.Raw(&realKey))
	require.NoError(t, stranger.Key.Raw(&strangersKey))
	strangersPublic, err := stranger.Key.PublicKey()
	require.NoError(t, err)
	public, err := gatewaytest.Issuer().Key.PublicKey()
	require.NoError(t, err)
	publicText, err := json.Marshal(public)
	require.NoError(t, err)
	strangersToken, err := stranger.Sign(s.Claims("local"))
	require.NoError(t, err)

	invalid := map[string]string{
		"a static secret": "hunter2", "two parts": parts[0] + "." + parts[1], "no signature": parts[0] + "." + parts[1] + ".",
		"oversized":          changed(issuer.Claims{"padding": strings.Repeat("x", 20_000)}),
		"alg none":           base64.RawURLEncoding.EncodeToString([]byte(`{"alg":"none"}`)) + "." + parts[1] + ".",
		"HS256":              signed(jwa.HS256, publicText, nil),
		"PS256":              signed(jwa.PS256, realKey, nil),
		"RS512":              signed(jwa.RS512, realKey, nil),
		"a critical header":  signed(jwa.RS256, realKey, map[string]any{jws.CriticalKey: []string{"x"}, "x": 1}),
		"another key":        signed(jwa.RS256, strangersKey, nil),
		"its own key inside": signed(jwa.RS256, strangersKey, map[string]any{jws.JWKKey: strangersPublic}),
		"an unknown key id":  strangersToken,
		"another payload":    parts[0] + "." + strings.Split(changed(issuer.Claims{"jti": "x"}), ".")[1] + "." + parts[2],
		"another issuer":     changed(issuer.Claims{"iss": s.Realm + "2"}), "no issuer": changed(issuer.Claims{"iss": nil}),
		"another audience": changed(issuer.Claims{"aud": "account"}), "no audience": changed(issuer.Claims{"aud": nil}),
		"expired": changed(issuer.Claims{"exp": now.Unix() - 1}), "no expiry": changed(issuer.Claims{"exp": nil}), "an expiry of zero": changed(issuer.Claims{"exp": 0}),
		"issued ahead": changed(issuer.Claims{"iat": now.Unix() + 600}), "not yet valid": changed(issuer.Claims{"nbf": now.Unix() + 600}),
		"an ID token": changed(issuer.Claims{"typ": "ID"}), "a refresh token": changed(issuer.Claims{"typ": "Refresh"}), "no type": changed(issuer.Claims{"typ": nil}),
		"no subject":       changed(issuer.Claims{"sub": nil}),
		"a blank subject":  changed(issuer.Claims{"sub": ""}),
		"no time of issue": changed(issuer.Claims{"iat": nil}),
		"issued at zero":   changed(issuer.Claims{"iat": 0}),
	}
	type outcome struct {
		status          int
		challenge, body string
	}
	cases := map[string]outcome{
		"":   {http.StatusUnauthorized, `Bearer resource_metadata="` + s.URL + `/.well-known/oauth-protected-resource`, "MISSING_TOKEN"},
		good: {http.StatusOK, "", "PRIVATE"},
		changed(issuer.Claims{"aud": s.URL + "/mcp", "typ": "bearer", "iat": now.Unix() + 5}): {http.StatusOK, "", "PRIVATE"},
		changed(issuer.Claims{"azp": "other"}):                                                {http.StatusForbidden, "", "ClientNotAllowed"},
		changed(issuer.Claims{"azp": nil}):                                                    {http.StatusForbidden, "", "ClientNotAllowed"},
		changed(issuer.Claims{"sub": "stranger"}):                                             {http.StatusForbidden, "", "UnmappedOAuthSubject"},
		changed(issuer.Claims{"scope": "research:read portfolio:reader"}):                     {http.StatusForbidden, `scope="portfolio:read research:read"`, "INSUFFICIENT_SCOPE"},
		changed(issuer.Claims{"scope": nil}):                                                  {http.StatusForbidden, `error="insufficient_scope"`, "INSUFFICIENT_SCOPE"},
	}
	names := map[string]string{}
	for name, token := range invalid {
		cases[token], names[token] = outcome{http.StatusUnauthorized, `error="invalid_token"`, "INVALID_TOKEN"}, name
	}
	for token, want := range cases {
		for _, reply := range []gatewaytest.Reply{s.MCP(token, holdings, "{}", "Mcp-Name", "research_get_facts"), s.REST(token, holdings, "{}")} {
			assert.Equal(t, want.status, reply.Status, names[token])
			assert.Contains(t, reply.Header.Get("WWW-Authenticate"), want.challenge, names[token])
			assert.Contains(t, reply.Body, want.body, names[token])
		}
	}
	for _, reply := range []gatewaytest.Reply{
		s.Send(http.MethodPost, "/api/agent/v1/tools/"+holdings+"?access_token="+good, "", "{}"),
		s.REST("", holdings, "{}", "Cookie", "session="+good), s.REST("", holdings, "{}", "Authorization", "Basic "+good),
		s.Send(http.MethodGet, "/api/agent/v1/tools", "", ""), s.Send(http.MethodGet, "/mcp", "", ""),
	} {
		assert.Equal(t, http.StatusUnauthorized, reply.Status)
	}
	s.Run("user", "unlink", "local")
	assert.Equal(t, http.StatusForbidden, s.MCP(good, holdings, "{}").Status, "unlinking cuts a token off at once")
	assert.NotContains(t, s.Log.String(), parts[2])
}
