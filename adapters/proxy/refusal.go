package proxy

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"

	"agent-gateway/domain/shared/fault"
)

// refusal lets a JSON-RPC error through, and turns any other into the gateway's own advice on what to do.
func refusal(response *http.Response) (*http.Response, error) {
	body, _ := io.ReadAll(io.LimitReader(response.Body, 64<<10))
	response.Body.Close()
	var problem struct{ JSONRPC, Code, Detail string }
	if json.Unmarshal(body, &problem) == nil && problem.JSONRPC != "" {
		// mcp-go reads the body of a 400, but not of a 404.
		response.StatusCode = http.StatusBadRequest
		response.Body = io.NopCloser(bytes.NewReader(body))
		return response, nil
	}
	return nil, fault.New(fault.Unavailable, "%s: %s", cmp.Or(problem.Code, response.Status),
		cmp.Or(problem.Detail, "the gateway gave no reason"))
}
