// Package discovery reads the documents by which an OAuth client finds its way from a gateway's URL to a sign-in.
package discovery

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"
)

// Resource is a gateway's protected-resource metadata (RFC 9728).
type Resource struct {
	Resource string   `json:"resource"`
	Issuers  []string `json:"authorization_servers"`
	Scopes   []string `json:"scopes_supported"`
}

// Issuer is a realm's OpenID configuration.
type Issuer struct {
	Issuer           string   `json:"issuer"`
	Authorization    string   `json:"authorization_endpoint"`
	Token            string   `json:"token_endpoint"`
	Device           string   `json:"device_authorization_endpoint"`
	Revocation       string   `json:"revocation_endpoint"`
	Keys             string   `json:"jwks_uri"`
	Registration     string   `json:"registration_endpoint"`
	Scopes           []string `json:"scopes_supported"`
	ChallengeMethods []string `json:"code_challenge_methods_supported"`
}

// Client follows no redirect, so a token goes only to the address that was checked.
var Client = &http.Client{
	Timeout:       30 * time.Second,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// IsLoopback reports whether the host is this machine, where plain http is safe.
func IsLoopback(host string) bool { return host == "localhost" || net.ParseIP(host).IsLoopback() }

// ReadResource returns the metadata of the MCP endpoint, which must name that endpoint and an issuer.
func ReadResource(ctx context.Context, endpoint string) (Resource, error) {
	address, err := url.Parse(endpoint)
	if err != nil {
		return Resource{}, err
	}
	address.Path = "/.well-known/oauth-protected-resource" + address.Path
	var resource Resource
	err = read(ctx, address.String(), &resource)
	switch {
	case err != nil:
		return Resource{}, err
	case resource.Resource != endpoint:
		return Resource{}, fmt.Errorf("the gateway at %s gives its address as %q", endpoint, resource.Resource)
	case len(resource.Issuers) == 0:
		return Resource{}, fmt.Errorf("the gateway at %s names no issuer", endpoint)
	}
	return resource, nil
}

// ReadIssuer returns the configuration of the issuer, which must go by that name.
func ReadIssuer(ctx context.Context, name string) (Issuer, error) {
	var issuer Issuer
	if err := read(ctx, name+"/.well-known/openid-configuration", &issuer); err != nil {
		return Issuer{}, err
	}
	if issuer.Issuer != name {
		return Issuer{}, fmt.Errorf("the issuer at %s calls itself %q", name, issuer.Issuer)
	}
	return issuer, nil
}

func read(ctx context.Context, address string, into any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return err
	}
	response, err := Client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered %s", address, response.Status)
	}
	if err := json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(into); err != nil {
		return fmt.Errorf("%s is not the JSON document that OAuth defines: %w", address, err)
	}
	return nil
}
