// Package proxy lets a client that speaks MCP only over stdio use a remote gateway.
// It signs its user in at Keycloak and holds no secret but their refresh token.
package proxy

import (
	"context"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"

	"golang.org/x/oauth2"
	"golang.org/x/sync/singleflight"

	"agent-gateway/adapters/shared/discovery"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
)

// Proxy is one person's connection to one gateway.
type Proxy struct {
	endpoint string
	// device chooses the sign-in that needs no browser on this machine.
	device bool
	// notices is where the person reads what to do. It is never the stream that carries MCP.
	notices io.Writer
	folder  string

	renewal singleflight.Group
	token   atomic.Pointer[oauth2.Token]
	// pending holds the instruction of a sign-in that is waiting for the person.
	pending atomic.Pointer[string]
}

// New contacts nothing. The address is the gateway's, with or without /mcp.
// The method is browser, device or auto, which is device where there is no display.
func New(address, method string, notices io.Writer) (*Proxy, error) {
	endpoint := strings.TrimSuffix(strings.TrimRight(address, "/"), "/mcp") + "/mcp"
	if err := requireTLS(endpoint); err != nil {
		return nil, err
	}
	folder, err := os.UserConfigDir()
	if err != nil {
		return nil, fault.New(fault.Invalid, "there is no folder in which to keep the sign-in: %v", err)
	}
	return &Proxy{
		endpoint: endpoint,
		device:   method == "device" || method == "auto" && headless(),
		notices:  notices,
		folder:   filepath.Join(folder, "agent-gateway", "sign-ins"),
	}, nil
}

// authority is the issuer that the gateway trusts, and where we keep the refresh token that it gave.
type authority struct {
	oauth2.Config
	revocation string
	saved      savedToken
}

func (p *Proxy) discover(ctx context.Context) (*authority, error) {
	resource, err := discovery.ReadResource(ctx, p.endpoint)
	if err != nil {
		return nil, fault.New(fault.Unavailable, "cannot learn where to sign in; check the gateway's address: %v", err)
	}
	if err := requireTLS(resource.Issuers[0]); err != nil {
		return nil, err
	}
	issuer, err := discovery.ReadIssuer(ctx, resource.Issuers[0])
	if err != nil {
		return nil, fault.New(fault.Unavailable, "cannot reach Keycloak; try again when it is back: %v", err)
	}
	for _, address := range []string{issuer.Authorization, issuer.Token} {
		if err := requireTLS(address); err != nil {
			return nil, err
		}
	}
	return &authority{
		Config: oauth2.Config{
			ClientID: access.ProxyClientID,
			Scopes:   append(resource.Scopes, "offline_access"),
			Endpoint: oauth2.Endpoint{
				AuthURL:       issuer.Authorization,
				TokenURL:      issuer.Token,
				DeviceAuthURL: issuer.Device,
				AuthStyle:     oauth2.AuthStyleInParams,
			},
		},
		revocation: issuer.Revocation,
		saved:      savedFor(p.folder, p.endpoint, issuer.Issuer),
	}, nil
}

func requireTLS(address string) error {
	parsed, err := url.Parse(address)
	if err == nil && parsed.Host != "" {
		onLoopback := parsed.Scheme == "http" && discovery.IsLoopback(parsed.Hostname())
		if parsed.Scheme == "https" || onLoopback {
			return nil
		}
	}
	return fault.New(fault.Invalid, "%q must be an https address, or an http one on loopback", address)
}
