package yahoo

import (
	"context"
	"net/url"

	"agent-gateway/adapters/shared/figures"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/shared/source"
)

type quoteResponse struct {
	QuoteResponse struct{ Result []quote }
}

type quote struct {
	listing
	Exchange          string
	FinancialCurrency figures.Currency

	MarketCap, BookValue, EpsTrailingTwelveMonths, EpsForward figures.Number
}

func quoteURL(symbol string) string {
	return host + "/v7/finance/quote?symbols=" + url.QueryEscape(symbol)
}

// quote falls back on the chart, which has the price alone but needs no session.
func (c *Client) quote(ctx context.Context, request acquisition.Request) (acquisition.Evidence, error) {
	var response quoteResponse
	address := quoteURL(request.Symbol)
	err := c.session.GetJSON(ctx, address, &response)
	if acquisition.Is(err, acquisition.RateLimited, acquisition.Timeout) {
		return acquisition.Evidence{}, err
	}
	quotes := response.QuoteResponse.Result
	if err == nil && len(quotes) > 0 {
		if err := c.web.Confirm(request, quotes[0].identity(quotes[0].Exchange)); err != nil {
			return acquisition.Evidence{}, err
		}
		return quotes[0].evidence(source.Yahoo.Provenance(request.Symbol, address, request.Now)), nil
	}
	address = latestChartURL(request.Symbol)
	chart, err := c.chart(ctx, request, address)
	if err != nil {
		return acquisition.Evidence{}, err
	}
	return acquisition.Evidence{
		Prices: chart.Meta.latest("", source.Yahoo.Provenance(request.Symbol, address, request.Now)),
	}, nil
}

func (q quote) evidence(from source.Provenance) acquisition.Evidence {
	from.AsOf = q.tradedAt()
	current := q.valuation(from, q.FinancialCurrency, figures.Lines{
		"marketCap":   q.MarketCap,
		"bookValue":   q.BookValue,
		"trailingEps": q.EpsTrailingTwelveMonths,
		"forwardEps":  q.EpsForward,
	})
	return acquisition.Evidence{Prices: q.latest(q.Exchange, from), Snapshots: current.Snapshots}
}

// valuation works out the price ratios itself, since Yahoo's divide pence by pounds. Where the accounts are in
// another currency than the price, Yahoo does not say which one book value and forecasts are in, so they are left out.
func (l listing) valuation(from source.Provenance, accounts figures.Currency, lines figures.Lines) figures.Current {
	currency := l.Currency.ISO()
	trailing := lines.Get("trailingEps").NonZero()
	forward := lines.Get("forwardEps").NonZero().If(accounts.ISO() == currency)
	bookValue := lines.Get("bookValue").Positive().If(accounts.ISO() == currency)
	current := figures.Current{Source: from}
	current.Add(facts.MarketCap, lines.Get("marketCap").Positive(), currency)
	current.Add(facts.TrailingEPS, trailing, currency)
	current.Add(facts.ForwardEPS, forward, currency)
	current.Add(facts.TrailingPE, l.price().Over(trailing.Positive()), facts.Ratio)
	current.Add(facts.ForwardPE, l.price().Over(forward.Positive()), facts.Ratio)
	current.Add(facts.PriceToBook, l.price().Over(bookValue), facts.Ratio)
	return current
}
