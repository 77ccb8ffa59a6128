package acquire

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"strings"
	"time"

	"go.opentelemetry.io/otel/propagation"

	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/grant"
)

// Client is the ports.Acquirer that sends each order to another replica.
type Client struct {
	address string
	http    *http.Client
}

// NewClient returns a Client of the internal listener at baseURL.
func NewClient(baseURL string) *Client {
	// A redirect would carry the grant to somewhere that the operator did not name.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{strings.TrimRight(baseURL, "/") + Path, &http.Client{CheckRedirect: stay}}
}

// Acquire implements ports.Acquirer.
func (c *Client) Acquire(ctx context.Context, order grant.Order) (answer acquisition.Answer, err error) {
	body, err := c.send(ctx, order)
	switch {
	case err != nil && ctx.Err() != nil:
		return answer, acquisition.Fail(acquisition.Timeout, "the replica that asks providers did not answer in time")
	case err != nil || body.Data == nil && body.Error == nil:
		return answer, acquisition.Fail(acquisition.Unavailable,
			"no acquire command answers at AIP_RESEARCH_MCP_GATEWAY_BASE_URL")
	case body.Data != nil && body.Data.InstrumentID != order.InstrumentID:
		return answer, acquisition.Fail(acquisition.IdentityConflict,
			"the replica that asks providers answered for another instrument")
	case body.Data != nil:
		answer.Evidence = body.Data.evidence()
	}
	if body.Error != nil {
		return answer, acquisition.Fail(body.Error.Code, "%s", body.Error.Message)
	}
	return answer, nil
}

func (c *Client) send(ctx context.Context, order grant.Order) (body response, err error) {
	sent := command{
		Provider:     order.Provider,
		Region:       order.Region,
		Requirement:  order.Requirement,
		InstrumentID: order.InstrumentID,
		Symbol:       order.Symbol,
		Exchange:     order.Exchange,
		Currency:     order.Currency,
		Dataset:      order.Dataset,
		Grant:        order.Grant,
	}
	if deadline, bounded := ctx.Deadline(); bounded {
		// A tenth of the time is kept back for the reply to arrive.
		sent.TimeoutMillis = max(1, time.Until(deadline).Milliseconds()*9/10)
	}
	content, err := json.Marshal(sent)
	if err != nil {
		return body, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.address, bytes.NewReader(content))
	if err != nil {
		return body, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set(identityHeader, order.Caller)
	request.Header.Set(requestIDHeader, order.RequestID)
	request.Header.Set(correlationHeader, order.CorrelationID)
	propagation.TraceContext{}.Inject(ctx, propagation.HeaderCarrier(request.Header))
	reply, err := c.http.Do(request)
	if err != nil {
		return body, err
	}
	defer reply.Body.Close()
	err = json.NewDecoder(io.LimitReader(reply.Body, upstream.MaxResponseBytes)).Decode(&body)
	return body, err
}
