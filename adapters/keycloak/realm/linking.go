package realm

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

// Linking holds the secrets with which the dashboard links a Google account: all three, or none.
type Linking struct{ GoogleClientID, GoogleClientSecret, LinkClientSecret string }

func (l Linking) validate() error {
	missing := map[string]string{
		"AGENT_GOOGLE_CLIENT_ID":     l.GoogleClientID,
		"AGENT_GOOGLE_CLIENT_SECRET": l.GoogleClientSecret,
		"AGENT_LINK_CLIENT_SECRET":   l.LinkClientSecret,
	}
	maps.DeleteFunc(missing, func(_, value string) bool { return value != "" })
	if l == (Linking{}) || len(missing) == 0 {
		return nil
	}
	return fault.New(fault.Invalid,
		"Google linking needs all three of its secrets or none: set %s, or unset the rest; nothing was changed",
		strings.Join(slices.Sorted(maps.Keys(missing)), " and "))
}

func (r *reconciliation) linking() {
	if r.Linking == (Linking{}) {
		return
	}
	r.google()
	// It has none of the gateway's scopes, so its tokens lack the audience and open no tool.
	at := r.client(access.LinkClientID, []string{"basic", "profile", "email"}, []string{}, object{
		"name":                    "Agent Gateway dashboard",
		"redirectUris":            []string{r.PublicURL + ports.LinkCallbackPath},
		"publicClient":            false,
		"clientAuthenticatorType": "client-secret",
		"secret":                  r.Linking.LinkClientSecret,
	})
	if at != "" {
		r.mapper("client "+access.LinkClientID, at, "broker", "oidc-usersessionmodel-note-mapper", object{
			"user.session.note":  "identity_provider",
			"claim.name":         "broker",
			"jsonType.label":     "String",
			"id.token.claim":     "true",
			"access.token.claim": "false",
		})
	}
}

func (r *reconciliation) google() {
	const providers = "/identity-provider/instances"
	const what = "identity provider google"
	// Keycloak never shows the secret again, so a digest stored beside it tells whether it has changed.
	want := object{"alias": "google", "providerId": "google", "enabled": true, "storeToken": false, "config": object{
		"clientId":           r.Linking.GoogleClientID,
		"clientSecretSHA256": fmt.Sprintf("%x", sha256.Sum256([]byte(r.Linking.GoogleClientSecret))),
	}}
	withSecret := overlay(want, object{"config": object{"clientSecret": r.Linking.GoogleClientSecret}})

	var have []object
	r.read(providers, &have)
	i := slices.IndexFunc(have, func(provider object) bool { return provider["alias"] == "google" })
	switch {
	case i < 0:
		r.change("create "+what, http.MethodPost, providers, withSecret)
	case !holds(have[i], want):
		r.change("update "+what, http.MethodPut, providers+"/google", overlay(have[i], withSecret))
	}
}
