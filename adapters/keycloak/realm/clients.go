package realm

import (
	"net/url"
	"slices"
	"strconv"

	"agent-gateway/domain/shared/access"
)

// assistant is a client that is registered in advance, so that its id can be on the allowlist.
type assistant struct {
	id, name  string
	redirects []string
	// device lets it sign in by a code typed on another machine.
	device bool
	// unasked scopes are granted even when the client names none.
	unasked []access.Scope
}

// Keycloak matches a loopback address registered without a port to any port.
var loopback = []string{"http://localhost/callback", "http://127.0.0.1/callback"}

func (s Settings) assistants() []assistant {
	return []assistant{
		{id: "claude", name: "Claude", redirects: []string{
			"https://claude.ai/api/mcp/auth_callback", "https://claude.com/api/mcp/auth_callback",
		}},
		{id: "claude-code", name: "Claude Code", redirects: loopback},
		{
			id:        "chatgpt",
			name:      "ChatGPT",
			redirects: []string{"https://chatgpt.com/connector_platform_oauth_redirect"},
			// ChatGPT has been seen to leave out the scope when it reconnects.
			unasked: []access.Scope{access.AgentAsk, access.PortfolioRead, access.OptionsRead, access.ResearchRead},
		},
		{
			id:        "hermes",
			name:      "Hermes",
			redirects: slices.Compact(slices.Sorted(slices.Values(slices.Concat(loopback, s.HermesRedirectURIs)))),
		},
		{id: access.ProxyClientID, name: "Agent Gateway proxy", redirects: loopback, device: true},
	}
}

// ClientIDs lists the clients that Reconcile registers for assistants.
func (r *Realm) ClientIDs() []string {
	var ids []string
	for _, client := range r.settings.assistants() {
		ids = append(ids, client.id)
	}
	return ids
}

func (r *reconciliation) assistantClients() {
	for _, client := range r.assistants() {
		always := append(names(client.unasked), "basic")
		onRequest := slices.DeleteFunc(append(names(access.Scopes), "offline_access", "profile", "email"),
			func(scope string) bool { return slices.Contains(always, scope) })
		r.client(client.id, always, onRequest, object{
			"name":         client.name,
			"redirectUris": client.redirects,
			"publicClient": true,
			// Anyone can start a sign-in with a public id, so the person must see what is being connected.
			"consentRequired": true,
			"attributes":      object{"oauth2.device.authorization.grant.enabled": strconv.FormatBool(client.device)},
		})
	}
}

// client reconciles a client that uses Authorization Code with PKCE and has exactly the given scopes.
// It returns the client's path, or nothing if a dry run has left it uncreated.
func (r *reconciliation) client(clientID string, always, onRequest []string, fields object) (at string) {
	what := "client " + clientID
	common := object{
		"protocol":                  "openid-connect",
		"enabled":                   true,
		"standardFlowEnabled":       true,
		"implicitFlowEnabled":       false,
		"directAccessGrantsEnabled": false,
		"serviceAccountsEnabled":    false,
		"fullScopeAllowed":          false,
		"webOrigins":                []string{},
		"defaultClientScopes":       always,
		"optionalClientScopes":      onRequest,
		"attributes": object{
			"pkce.code.challenge.method":      "S256",
			"standard.token.exchange.enabled": "false",
		},
	}
	query := "?clientId=" + url.QueryEscape(clientID)
	id := r.ensure(what, "/clients", query, object{"clientId": clientID}, overlay(common, fields))
	if id == "" {
		return ""
	}
	// Keycloak reads the two lists of scopes only when it creates a client.
	at = "/clients/" + id
	r.withdraw(what, at+"/default-client-scopes", always)
	r.withdraw(what, at+"/optional-client-scopes", onRequest)
	r.offer(what, at+"/default-client-scopes", always)
	r.offer(what, at+"/optional-client-scopes", onRequest)
	return at
}
