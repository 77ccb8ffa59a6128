package yahoo

import (
	"context"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
)

// Spelling implements ports.SymbolDirectory.
func (*Client) Spelling(of instrument.Instrument) (string, bool) {
	return of.Symbol + of.Venue().YahooSuffix, true
}

// Identify reads the head of the symbol's chart, which needs no crumb. A listing that has
// not traded lately may have no chart, and still a quote or a profile.
func (c *Client) Identify(ctx context.Context, symbol string) (instrument.Identity, error) {
	request := acquisition.Request{Symbol: symbol}
	chart, err := c.chart(ctx, request, latestChartURL(symbol))
	if err == nil {
		return chart.identity(), nil
	}
	if acquisition.Is(err, acquisition.UnknownSymbol) {
		if said, found := c.identifyWithoutChart(ctx, symbol); found {
			return said, c.web.Confirm(request, said)
		}
	}
	return instrument.Identity{}, err
}

func (c *Client) identifyWithoutChart(ctx context.Context, symbol string) (instrument.Identity, bool) {
	var quotes quoteResponse
	err := c.session.GetJSON(ctx, quoteURL(symbol), &quotes)
	if err == nil && len(quotes.QuoteResponse.Result) > 0 {
		q := quotes.QuoteResponse.Result[0]
		return q.identity(q.Exchange), true
	}
	var summaries summaryResponse
	err = c.session.GetJSON(ctx, summaryURL(symbol), &summaries)
	if err == nil && len(summaries.QuoteSummary.Result) > 0 {
		price := summaries.QuoteSummary.Result[0].Price
		return price.identity(price.Exchange), true
	}
	return instrument.Identity{}, false
}
