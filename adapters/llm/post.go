package llm

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
)

const largestReply = 1 << 20

// client follows no redirect, so that a prompt goes only where the settings say.
var client = &http.Client{
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// statusError is a reply with any status but 200.
type statusError int

func (s statusError) Error() string { return fmt.Sprintf("the server answered with status %d", int(s)) }

// object is a JSON object in a request.
type object = map[string]any

// endpoint is where a provider takes prompts, and the headers that it wants with them.
type endpoint struct {
	baseURL string
	path    string
	header  http.Header
}

// post sends body as JSON and decodes the answer into reply. It does not retry: every caller can do without a model.
func (e endpoint) post(ctx context.Context, body, reply any) error {
	base, err := url.Parse(e.baseURL)
	if err != nil {
		return err
	}
	base.RawQuery = ""
	address := base.JoinPath(e.path).String()
	encoded, err := json.Marshal(body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, address, bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	request.Header = e.header
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json")
	request.Header.Set("User-Agent", "agent-gateway")

	response, err := client.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return statusError(response.StatusCode)
	}
	return json.NewDecoder(io.LimitReader(response.Body, largestReply)).Decode(reply)
}
