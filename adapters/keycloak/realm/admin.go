// Package realm sets up the gateway's Keycloak realm, and its users, through the admin API.
package realm

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"golang.org/x/oauth2"

	"agent-gateway/domain/shared/fault"
)

// Settings say where the realm is, who administers it and what it should hold.
type Settings struct {
	// Issuer is the realm's public address, which ends in /realms/NAME.
	Issuer string
	// AdminURL reaches the same Keycloak by another route. Empty means the issuer's own server.
	AdminURL                     string
	AdminUsername, AdminPassword string
	PublicURL, Audience          string
	// HermesRedirectURIs are the callbacks of a Hermes that does not run beside the browser.
	HermesRedirectURIs []string
	Linking            Linking
}

// Realm is one realm of one Keycloak.
type Realm struct{ settings Settings }

// New contacts nothing: each operation signs in afresh.
func New(settings Settings) *Realm { return &Realm{settings: settings} }

// object is a Keycloak representation. A map keeps the fields that we do not manage when it is written back.
type object = map[string]any

// admin is a signed-in session with the admin API.
type admin struct {
	client *http.Client
	realms string
	realm  string
	// firstToken is the access token with which the session began.
	firstToken string
}

func (r *Realm) signIn(ctx context.Context) (*admin, error) {
	s := r.settings
	server, name, found := strings.Cut(s.Issuer, "/realms/")
	if !found || name == "" || name == "master" || strings.Contains(name, "/") {
		return nil, fault.New(fault.Invalid,
			"set AGENT_OAUTH_ISSUER to a realm of the gateway's own, such as "+
				"https://auth.example.com/realms/agent-gateway")
	}
	if s.AdminUsername == "" || s.AdminPassword == "" {
		return nil, fault.New(fault.Invalid,
			"set AGENT_KEYCLOAK_ADMIN_USERNAME and AGENT_KEYCLOAK_ADMIN_PASSWORD to an administrator of Keycloak's "+
				"master realm")
	}
	server = strings.TrimRight(cmp.Or(s.AdminURL, server), "/")
	config := oauth2.Config{ClientID: "admin-cli", Endpoint: oauth2.Endpoint{
		TokenURL:  server + "/realms/master/protocol/openid-connect/token",
		AuthStyle: oauth2.AuthStyleInParams,
	}}
	ctx = context.WithValue(ctx, oauth2.HTTPClient, &http.Client{Timeout: 2 * time.Minute})
	token, err := config.PasswordCredentialsToken(ctx, s.AdminUsername, s.AdminPassword)
	refusal, ok := errors.AsType[*oauth2.RetrieveError](err)
	if ok && refusal.ErrorCode == "invalid_grant" {
		return nil, fault.New(fault.Unauthenticated,
			"Keycloak refused the administrator (%s): check AGENT_KEYCLOAK_ADMIN_USERNAME and "+
				"AGENT_KEYCLOAK_ADMIN_PASSWORD",
			refusal.ErrorDescription)
	}
	if err != nil {
		return nil, fault.New(fault.Unavailable,
			"cannot sign in to Keycloak at %s: start it, or set AGENT_KEYCLOAK_URL to an address that serves its "+
				"admin API (%v)", server, err)
	}
	return &admin{
		client:     config.Client(ctx, token),
		realms:     server + "/admin/realms",
		realm:      name,
		firstToken: token.AccessToken,
	}, nil
}

// get reads a path under the realm. A missing one is fault.NotFound.
func (a *admin) get(ctx context.Context, at string, into any) error {
	response, err := a.send(ctx, http.MethodGet, a.under(at), nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	return json.NewDecoder(response.Body).Decode(into)
}

// write changes a path under the realm, and returns the id of what it created, if anything.
func (a *admin) write(ctx context.Context, method, at string, body any) (string, error) {
	response, err := a.send(ctx, method, a.under(at), body)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	return path.Base(response.Header.Get("Location")), nil
}

func (a *admin) under(at string) string { return a.realms + "/" + url.PathEscape(a.realm) + at }

func (a *admin) send(ctx context.Context, method, address string, body any) (*http.Response, error) {
	var content bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&content).Encode(body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, address, &content)
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	response, err := a.client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("reach Keycloak: %w", err)
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response, nil
	}
	defer response.Body.Close()
	reason, _ := io.ReadAll(io.LimitReader(response.Body, 500))
	kind := cmp.Or(faultKinds[response.StatusCode], fault.Unavailable)
	return nil, fault.New(kind, "Keycloak answered %s to %s %s: %s", response.Status, method, request.URL.Path, reason)
}

var faultKinds = map[int]fault.Kind{
	http.StatusBadRequest: fault.Invalid,
	http.StatusForbidden:  fault.Forbidden,
	http.StatusNotFound:   fault.NotFound,
	http.StatusConflict:   fault.Conflict,
}
