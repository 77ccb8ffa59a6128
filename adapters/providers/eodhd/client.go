// Package eodhd reads fundamentals, prices and news from EODHD.
package eodhd

import (
	"context"
	"net/http"
	"net/url"
	"time"

	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/source"
	"agent-gateway/ports"
)

// What EODHD charges against the day's quota; other requests cost 1.
const (
	fundamentalsCost = 10
	newsCost         = 10
)

// Client is EODHD's ports.ResearchProvider and ports.SymbolDirectory.
type Client struct {
	web   *upstream.Client
	token string
}

// New returns a Client. It makes no request.
func New(settings upstream.Settings, gate ports.ProviderGate) *Client {
	site := upstream.Site{
		Provider: source.EODHD,
		Name:     "EODHD",
		Domain:   "eodhd.com",
		BaseURL:  settings.BaseURL,
		Explain:  explain,
	}
	return &Client{web: upstream.New(site, gate), token: settings.Token}
}

func explain(status int, _ []byte) *acquisition.Failure {
	switch status {
	case http.StatusUnauthorized:
		return acquisition.Fail(acquisition.NotConfigured, "EODHD refused the token; check AGENT_EODHD_TOKEN")
	case http.StatusForbidden:
		return acquisition.Fail(acquisition.Unsupported, "your EODHD plan does not include this data")
	case http.StatusPaymentRequired:
		failure := acquisition.Fail(acquisition.QuotaSpent, "today's EODHD quota is spent; it renews at midnight UTC")
		failure.RetryAfter = time.Until(time.Now().UTC().Truncate(24*time.Hour).AddDate(0, 0, 1))
		return failure
	}
	return nil
}

// apiURL is an address without the token, fit to be stored.
func apiURL(kind, symbol string) string {
	return "https://eodhd.com/api/" + kind + "/" + url.PathEscape(symbol) + "?fmt=json"
}

func (c *Client) get(ctx context.Context, address string, cost int, into any) error {
	if c.token == "" {
		return acquisition.Fail(acquisition.NotConfigured, "EODHD needs an account; set AGENT_EODHD_TOKEN")
	}
	request := upstream.Request{URL: address, Cost: cost, Secret: url.Values{"api_token": {c.token}}}
	return c.web.GetJSON(ctx, request, into)
}

// Provider names EODHD.
func (*Client) Provider() source.Provider { return source.EODHD }

// Fetch returns one dataset.
func (c *Client) Fetch(ctx context.Context, request acquisition.Request) (acquisition.Evidence, error) {
	switch request.Dataset {
	case acquisition.Statements:
		return c.fundamentals(ctx, request)
	case acquisition.History:
		return c.history(ctx, request)
	case acquisition.Headlines:
		return c.headlines(ctx, request)
	}
	return acquisition.Evidence{}, c.web.Unsupported(request.Dataset)
}
