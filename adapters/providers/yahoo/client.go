// Package yahoo reads prices, statements, profiles and news from Yahoo Finance.
package yahoo

import (
	"cmp"
	"context"
	"net/http"

	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/source"
	"agent-gateway/ports"
)

const host = "https://query1.finance.yahoo.com"

// Client is Yahoo's ports.ResearchProvider and ports.SymbolDirectory.
type Client struct {
	web *upstream.Client
	// session adds the cookie and crumb.
	session *upstream.Session
}

// New returns a Client. It makes no request.
func New(settings upstream.Settings, gate ports.ProviderGate) *Client {
	site := upstream.Site{
		Provider: source.Yahoo,
		Name:     "Yahoo Finance",
		Domain:   "yahoo.com",
		BaseURL:  settings.BaseURL,
		Header: http.Header{
			"User-Agent":      {cmp.Or(settings.UserAgent, upstream.BrowserUserAgent)},
			"Accept":          {"text/html,application/json,*/*"},
			"Accept-Language": {"en-US,en;q=0.9"},
		},
	}
	c := &Client{web: upstream.New(site, gate)}
	c.session = c.web.Session(c.openSession)
	return c
}

// Provider names Yahoo.
func (*Client) Provider() source.Provider { return source.Yahoo }

// Fetch returns one dataset.
func (c *Client) Fetch(ctx context.Context, request acquisition.Request) (acquisition.Evidence, error) {
	switch request.Dataset {
	case acquisition.Quote:
		return c.quote(ctx, request)
	case acquisition.History:
		return c.history(ctx, request)
	case acquisition.Statements:
		return c.statements(ctx, request)
	case acquisition.Summary:
		return c.summary(ctx, request)
	case acquisition.Headlines:
		return c.headlines(ctx, request)
	}
	return acquisition.Evidence{}, c.web.Unsupported(request.Dataset)
}

func unknownSymbol(symbol string) error {
	return acquisition.Fail(acquisition.UnknownSymbol, "Yahoo Finance has no data for %s", symbol)
}
