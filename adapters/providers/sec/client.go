// Package sec reads company facts and filings from the US Securities and Exchange Commission's EDGAR.
package sec

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
	"agent-gateway/ports"
)

// Client is the SEC's ports.ResearchProvider and ports.SymbolDirectory.
type Client struct {
	web      *upstream.Client
	declared bool
	tickers  *upstream.Kept[[]instrument.Identity]
}

// New returns a Client. It makes no request.
func New(settings upstream.Settings, gate ports.ProviderGate) *Client {
	site := upstream.Site{
		Provider: source.SEC,
		Name:     "SEC EDGAR",
		Domain:   "sec.gov",
		BaseURL:  settings.BaseURL,
		Header:   http.Header{"User-Agent": {settings.UserAgent}, "Accept": {"application/json"}},
		Explain:  explain,
	}
	c := &Client{web: upstream.New(site, gate), declared: declares(settings)}
	c.tickers = upstream.Keep(c.downloadTickers)
	return c
}

// explain tells apart EDGAR's two uses of 403.
func explain(status int, body []byte) *acquisition.Failure {
	switch {
	case status == http.StatusTooManyRequests || bytes.Contains(body, []byte("Request Rate Threshold Exceeded")):
		failure := upstream.StatusFailure("SEC EDGAR", http.StatusTooManyRequests)
		failure.RetryAfter = 10 * time.Minute
		return failure
	case bytes.Contains(body, []byte("Undeclared Automated Tool")):
		return undeclared()
	}
	return nil
}

func undeclared() *acquisition.Failure {
	return acquisition.Fail(acquisition.NotConfigured,
		`the SEC wants to know who is asking; set AGENT_SEC_USER_AGENT to "Your Name you@your.domain"`)
}

func (c *Client) get(ctx context.Context, address string, into any) error {
	if !c.declared {
		return undeclared()
	}
	return c.web.GetJSON(ctx, upstream.Request{URL: address}, into)
}

// Provider names the SEC.
func (*Client) Provider() source.Provider { return source.SEC }

// Fetch returns one dataset.
func (c *Client) Fetch(ctx context.Context, request acquisition.Request) (acquisition.Evidence, error) {
	var company cik
	err := company.UnmarshalJSON([]byte(request.Symbol))
	if err != nil || company == 0 {
		return acquisition.Evidence{}, acquisition.Fail(acquisition.MappingRequired,
			"%q is not a CIK; run instrument verify", request.Symbol)
	}
	request.Symbol = company.String()
	switch request.Dataset {
	case acquisition.Statements:
		return c.statements(ctx, request)
	case acquisition.Announcements:
		return c.filings(ctx, request)
	}
	return acquisition.Evidence{}, c.web.Unsupported(request.Dataset)
}

// cik is the SEC's number for a company, which it writes now as a number and now as a string.
type cik uint32

func (c *cik) UnmarshalJSON(data []byte) error {
	n, err := strconv.ParseUint(strings.Trim(string(data), `"`), 10, 32)
	*c = cik(n)
	return err
}

func (c cik) String() string { return fmt.Sprintf("%010d", uint32(c)) }

// filing is the provenance of what a filing says.
func (c cik) filing(accession, filed string, now time.Time) source.Provenance {
	digits := strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, accession)
	return source.Provenance{
		Provider: source.SEC, Symbol: c.String(), PublishedAt: upstream.Midnight(filed), RetrievedAt: now,
		URL: fmt.Sprintf("https://www.sec.gov/Archives/edgar/data/%d/%s/", uint32(c), digits),
	}
}
