package realm

import (
	"net/http"
	"slices"

	"agent-gateway/domain/shared/access"
)

// consentTexts are what a person reads when a client asks for each scope.
var consentTexts = map[access.Scope]string{
	access.AgentAsk:      "Ask questions about the data that you allow here",
	access.PortfolioRead: "Read your holdings, transactions, plans and tax reports",
	access.OptionsRead:   "Read your options positions and results",
	access.ResearchRead:  "Read company research",
	access.ResearchRun:   "Start company research",
	access.CouncilRun:    "Start an Options Council review, which never trades",
}

func (r *reconciliation) scopes() {
	for _, scope := range access.Scopes {
		what := "scope " + string(scope)
		id := r.ensure(what, "/client-scopes", "", object{"name": scope}, object{
			"protocol": "openid-connect",
			"attributes": object{
				"include.in.token.scope":    "true",
				"display.on.consent.screen": "true",
				"consent.screen.text":       consentTexts[scope],
			},
		})
		if id == "" {
			continue
		}
		r.audienceMapper(what, "/client-scopes/"+id)
		// A client that registers with a list of scopes can lose the built-in one that supplies sub.
		r.mapper(what, "/client-scopes/"+id, "subject", "oidc-sub-mapper", object{"access.token.claim": "true"})
	}
	r.hideOtherScopes()
	r.scopeIDs = r.scopesAt("/client-scopes")
	r.offer("the realm", "/default-optional-client-scopes", names(access.Scopes))
}

// audienceMapper has a scope name the audience itself, since Keycloak ignores the resource that a client asks for.
func (r *reconciliation) audienceMapper(owner, at string) {
	before := len(r.changes)
	r.mapper(owner, at, "audience", "oidc-audience-mapper", object{
		"included.custom.audience": r.Audience,
		"access.token.claim":       "true",
		"id.token.claim":           "false",
	})
	for i := before; i < len(r.changes); i++ {
		r.changes[i].SetsAudience = true
	}
}

// hideOtherScopes keeps Keycloak's own scopes usable but unadvertised. Some clients ask for every
// scope that they see advertised, and Keycloak fails the sign-in over one that they did not register.
func (r *reconciliation) hideOtherScopes() {
	var scopes []object
	r.read("/client-scopes", &scopes)
	for _, scope := range scopes {
		name := text(scope, "name")
		if scope["protocol"] == "openid-connect" && !slices.Contains(access.Scopes, access.Scope(name)) {
			r.update("scope "+name, "/client-scopes/"+text(scope, "id"), scope, object{
				"attributes": object{"include.in.openid.provider.metadata": "false"},
			})
		}
	}
}

func (r *reconciliation) mapper(owner, at, name, kind string, config object) {
	r.ensure(name+" mapper of "+owner, at+"/protocol-mappers/models", "", object{"name": name},
		object{"protocol": "openid-connect", "protocolMapper": kind, "config": config})
}

// scopesAt reads a list of client scopes as names and their ids.
func (r *reconciliation) scopesAt(at string) map[string]string {
	var scopes []struct{ ID, Name string }
	r.read(at, &scopes)
	ids := make(map[string]string, len(scopes))
	for _, scope := range scopes {
		ids[scope.Name] = scope.ID
	}
	return ids
}

// offer adds the scopes that a list lacks.
func (r *reconciliation) offer(owner, at string, want []string) {
	have := r.scopesAt(at)
	for _, name := range want {
		if have[name] == "" {
			r.change("give scope "+name+" to "+owner, http.MethodPut, at+"/"+r.scopeIDs[name], nil)
		}
	}
}

// withdraw removes from a list every scope but the wanted ones.
func (r *reconciliation) withdraw(owner, at string, want []string) {
	for name, id := range r.scopesAt(at) {
		if !slices.Contains(want, name) {
			r.change("take scope "+name+" from "+owner, http.MethodDelete, at+"/"+id, nil)
		}
	}
}

func names(scopes []access.Scope) []string {
	list := make([]string, len(scopes))
	for i, scope := range scopes {
		list[i] = string(scope)
	}
	return list
}
