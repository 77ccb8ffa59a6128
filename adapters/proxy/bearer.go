package proxy

import (
	"net/http"

	"agent-gateway/domain/shared/fault"
)

// bearer sends each request with the person's token.
type bearer struct{ *Proxy }

func (b bearer) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := b.send(request)
	if err == nil && response.StatusCode == http.StatusUnauthorized {
		// The token can die early: this machine has slept, or Keycloak has dropped a key.
		response.Body.Close()
		response, err = b.send(request)
	}
	if err != nil || response.StatusCode < http.StatusUnauthorized {
		return response, err
	}
	return refusal(response)
}

func (b bearer) send(request *http.Request) (*http.Response, error) {
	token, err := b.accessToken(request.Context())
	if err != nil {
		return nil, err
	}
	signed := request.Clone(request.Context())
	if signed.Body, err = request.GetBody(); err != nil {
		return nil, err
	}
	token.SetAuthHeader(signed)
	response, err := http.DefaultTransport.RoundTrip(signed)
	if err != nil {
		return nil, fault.New(fault.Unavailable, "cannot reach the gateway at %s: %v", b.endpoint, err)
	}
	if response.StatusCode == http.StatusUnauthorized {
		b.token.CompareAndSwap(token, nil)
	}
	return response, nil
}
