package doctor

import (
	"context"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"agent-gateway/adapters/shared/discovery"
	"agent-gateway/ports"
)

// Ready reports why the gateway at this address cannot serve, or nil.
func Ready(ctx context.Context, address string) error {
	status, _, err := probe(ctx, http.MethodGet, address+"/health/ready")
	if err == nil && status != http.StatusOK {
		return fmt.Errorf("%s/health/ready answered %d %s", address, status, http.StatusText(status))
	}
	return err
}

func (d Deployment) publicURL(ctx context.Context) ports.Finding {
	const c check = "public URL"
	if err := Ready(ctx, d.PublicURL); err != nil {
		return c.failed("start `agent-gateway serve`, and check that DNS, "+
			"the certificate and any proxy lead from AGENT_PUBLIC_BASE_URL to AGENT_LISTEN", "%v", err)
	}
	const fix = "put TLS before the gateway, and set AGENT_PUBLIC_BASE_URL to its https address"
	public, _ := url.Parse(d.PublicURL)
	switch {
	case discovery.IsLoopback(public.Hostname()):
		return c.found(ports.Warning, fix, "%s is ready, but claude.ai and ChatGPT cannot reach loopback", d.PublicURL)
	case public.Scheme != "https":
		return c.failed(fix, "%s would carry tokens unencrypted", d.PublicURL)
	}
	return c.passed("%s is ready", d.PublicURL)
}

// metadata follows a client's first steps: a 401 that points at a document that names this gateway and its issuer.
func (d Deployment) metadata(ctx context.Context) ports.Finding {
	const c check = "metadata"
	const restart = "restart serve with these settings, and let the proxy pass /.well-known/oauth-protected-resource"
	endpoint := d.PublicURL + "/mcp"
	resource, err := discovery.ReadResource(ctx, endpoint)
	if err != nil {
		return c.failed(restart, "%v", err)
	}
	if resource.Issuers[0] != d.Issuer {
		return c.failed(restart, "the running gateway trusts %s", resource.Issuers[0])
	}
	status, header, err := probe(ctx, http.MethodPost, endpoint)
	pointsToMetadata := strings.Contains(header.Get("WWW-Authenticate"), "resource_metadata=")
	if err != nil || status != http.StatusUnauthorized || !pointsToMetadata {
		return c.failed("let the proxy pass /mcp, its 401 and its WWW-Authenticate header untouched",
			"%s does not ask a client to sign in", endpoint)
	}
	return c.passed("%s sends clients to the issuer", endpoint)
}

func probe(ctx context.Context, method, address string) (int, http.Header, error) {
	request, err := http.NewRequestWithContext(ctx, method, address, nil)
	if err != nil {
		return 0, nil, err
	}
	response, err := discovery.Client.Do(request)
	if err != nil {
		return 0, nil, err
	}
	return response.StatusCode, response.Header, response.Body.Close()
}
