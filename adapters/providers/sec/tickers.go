package sec

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
)

// tickerList is company_tickers.json, an object keyed "0", "1" and so on.
type tickerList map[string]struct {
	CIK           cik `json:"cik_str"`
	Ticker, Title string
}

func (l tickerList) identities() []instrument.Identity {
	numerically := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	identities := make([]instrument.Identity, 0, len(l))
	for _, key := range slices.SortedFunc(maps.Keys(l), numerically) {
		row := l[key]
		if row.CIK != 0 && row.Ticker != "" {
			identities = append(identities, instrument.Identity{
				Provider: source.SEC,
				Symbol:   row.CIK.String(),
				Ticker:   upstream.Text(row.Ticker, 40),
				Name:     upstream.Text(row.Title, upstream.MaxName),
			})
		}
	}
	return identities
}

func (c *Client) downloadTickers(ctx context.Context) ([]instrument.Identity, error) {
	var list tickerList
	err := c.get(ctx, "https://www.sec.gov/files/company_tickers.json", &list)
	return list.identities(), err
}

// Spelling implements ports.SymbolDirectory.
func (*Client) Spelling(of instrument.Instrument) (string, bool) {
	return of.Symbol, of.Region == instrument.USA
}

// Identify finds a ticker's CIK. The SEC writes a share class after a hyphen, where brokers put a dot.
func (c *Client) Identify(ctx context.Context, ticker string) (instrument.Identity, error) {
	identities, err := c.tickers.Get(ctx)
	if err != nil {
		return instrument.Identity{}, err
	}
	spelt := strings.ReplaceAll(ticker, ".", "-")
	for _, identity := range identities {
		if strings.EqualFold(identity.Ticker, spelt) {
			return identity, nil
		}
	}
	return instrument.Identity{}, acquisition.Fail(acquisition.UnknownSymbol,
		"the SEC lists no company with the ticker %s", ticker)
}
