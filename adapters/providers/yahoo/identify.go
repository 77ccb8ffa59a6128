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
	said := chart.identity()
	if acquisition.Is(err, acquisition.UnknownSymbol) {
		var quotes quoteResponse
		var summaries summaryResponse
		if c.session.GetJSON(ctx, quoteURL(symbol), &quotes) == nil && len(quotes.QuoteResponse.Result) > 0 {
			q := quotes.QuoteResponse.Result[0]
			said = q.identity(q.Exchange)
			err = nil
		} else if c.session.GetJSON(ctx, summaryURL(symbol), &summaries) == nil &&
			len(summaries.QuoteSummary.Result) > 0 {
			p := summaries.QuoteSummary.Result[0].Price
			said = p.identity(p.Exchange)
			err = nil
		}
	}
	if err != nil {
		return instrument.Identity{}, err
	}
	return said, c.web.Confirm(request, said)
}
