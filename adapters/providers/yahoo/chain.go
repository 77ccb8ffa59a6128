package yahoo

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"agent-gateway/adapters/shared/figures"
	"agent-gateway/domain/options"
	"agent-gateway/domain/options/chains"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
)

// A regular American contract is on 100 shares, and stops trading at 16:00.
const (
	regularLot  = 100
	closingHour = 16
)

type chainResult struct {
	ExpirationDates []int64
	Quote           struct {
		listing
		Exchange, QuoteType string
	}
	Options []struct {
		ExpirationDate int64
		Calls, Puts    []chainQuote
	}
}

type chainQuote struct {
	Strike, LastPrice, Bid, Ask         figures.Number
	Volume, OpenInterest, LastTradeDate int64
	ContractSize                        string
}

// expiryOf reads Yahoo's midnight UTC.
func expiryOf(seconds int64) calendar.Date { return calendar.DateOf(time.Unix(seconds, 0).UTC()) }

// Chain implements ports.ChainSource for an underlying such as US:AAPL. Each expiry is one request.
func (c *Client) Chain(
	ctx context.Context, underlying string, pick func([]calendar.Date) []calendar.Date,
) (*chains.Chain, error) {
	symbol, american := strings.CutPrefix(underlying, instrument.USMarket+":")
	chain := &chains.Chain{Underlying: underlying, Source: string(source.Yahoo)}
	if !american {
		return c.web.Finish(chain)
	}
	symbol = strings.ReplaceAll(symbol, ".", "-")
	result, err := c.chainPage(ctx, symbol, "")
	if err != nil {
		return nil, err
	}
	var listed []calendar.Date
	for _, seconds := range result.ExpirationDates {
		listed = append(listed, expiryOf(seconds))
	}
	slices.Sort(listed)
	for _, expiry := range pick(slices.Compact(listed)) {
		if len(result.Options) == 0 || expiryOf(result.Options[0].ExpirationDate) != expiry {
			result, err = c.chainPage(ctx, symbol, "?date="+strconv.FormatInt(expiry.Time().Unix(), 10))
			if err != nil {
				return nil, err
			}
		}
		result.addTo(chain, expiry)
	}
	return c.web.Finish(chain)
}

func (c *Client) chainPage(ctx context.Context, symbol, query string) (chainResult, error) {
	var response struct {
		OptionChain struct{ Result []chainResult }
	}
	if err := c.session.GetJSON(ctx, host+"/v7/finance/options/"+url.PathEscape(symbol)+query, &response); err != nil {
		return chainResult{}, err
	}
	results := response.OptionChain.Result
	if len(results) > 0 && results[0].Quote.Symbol == symbol {
		return results[0], nil
	}
	return chainResult{}, unknownSymbol(symbol)
}

func (r chainResult) addTo(chain *chains.Chain, expiry calendar.Date) {
	zone := r.Quote.zone(r.Quote.Exchange)
	tradedAt := r.Quote.tradedAt()
	chain.ObservedAt = tradedAt.UTC()
	chain.Spot = r.Quote.price().Value
	chain.Currency = r.Quote.Currency.ISO()
	chain.Index = r.Quote.QuoteType == "INDEX"
	year, month, day := expiry.Time().Date()
	series := chains.Series{
		Expiry:    expiry,
		ExpiresAt: time.Date(year, month, day, closingHour, 0, 0, 0, zone).UTC(),
		LotSize:   regularLot,
	}
	for _, page := range r.Options {
		for kind, quotes := range map[options.Kind][]chainQuote{options.Call: page.Calls, options.Put: page.Puts} {
			for _, q := range quotes {
				if expiryOf(page.ExpirationDate) != expiry || q.ContractSize != "REGULAR" || !q.Strike.Value.IsPos() {
					continue
				}
				quote := chains.Quote{
					Kind:         kind,
					Strike:       q.Strike.Value,
					Bid:          q.Bid.Value,
					Ask:          q.Ask.Value,
					OpenInterest: q.OpenInterest,
				}
				// The last price and the volume stay on show for weeks after their day.
				if calendar.DateOf(time.Unix(q.LastTradeDate, 0).In(zone)) == calendar.DateOf(tradedAt.In(zone)) {
					quote.Last = q.LastPrice.Value
					quote.Volume = q.Volume
				}
				chain.Add(series, quote)
			}
		}
	}
}
