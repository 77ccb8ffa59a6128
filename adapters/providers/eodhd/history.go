package eodhd

import (
	"cmp"
	"context"
	"strings"

	"agent-gateway/adapters/shared/figures"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/pricehistory"
	"agent-gateway/domain/shared/source"
)

// bar's close is the price as traded, unlike Yahoo's.
type bar struct {
	Date  string
	Close figures.Number
}

func periodURL(kind string, request acquisition.Request) string {
	if request.From.IsZero() {
		return apiURL(kind, request.Symbol)
	}
	return apiURL(kind, request.Symbol) + "&from=" + request.From.String()
}

func (c *Client) history(ctx context.Context, request acquisition.Request) (evidence acquisition.Evidence, err error) {
	currency, err := c.priceCurrency(ctx, request)
	if err != nil {
		return evidence, err
	}
	var bars []bar
	from := source.EODHD.Provenance(request.Symbol, periodURL("eod", request), request.Now)
	from.Field = "close"
	if err := c.get(ctx, from.URL, 1, &bars); err != nil {
		return evidence, err
	}
	for _, b := range bars {
		day := upstream.Day(b.Date)
		price := currency.Whole(b.Close).Positive()
		if price.Known && !day.IsZero() {
			evidence.Prices = append(evidence.Prices, pricehistory.Price{
				Day:      day,
				Close:    price.Value,
				Currency: currency.ISO(),
				Source:   from,
			})
		}
	}
	if evidence.Splits, err = c.splits(ctx, request); err != nil {
		return evidence, err
	}
	evidence.Dividends, err = c.dividends(ctx, request, currency)
	return evidence, err
}

// priceCurrency is the instrument's own, since prices come without one.
// London quotes some lines in pence and some in pounds.
func (c *Client) priceCurrency(
	ctx context.Context, request acquisition.Request,
) (currency figures.Currency, err error) {
	currency = figures.Currency(request.Instrument.Currency)
	if currency != "" && currency != "GBP" {
		return currency, nil
	}
	g, err := c.general(ctx, request)
	if err == nil && g.CurrencyCode.ISO() == "" {
		err = c.web.Malformed("it names no currency")
	}
	return g.CurrencyCode, err
}

// actions reads a list of splits or dividends, of which a symbol may have none.
func (c *Client) actions(ctx context.Context, address string, into any) error {
	err := c.get(ctx, address, 1, into)
	if acquisition.Is(err, acquisition.UnknownSymbol) {
		return nil
	}
	return err
}

func (c *Client) splits(ctx context.Context, request acquisition.Request) (splits []pricehistory.Split, err error) {
	var rows []struct{ Date, Split string }
	from := source.EODHD.Provenance(request.Symbol, periodURL("splits", request), request.Now)
	err = c.actions(ctx, from.URL, &rows)
	for _, row := range rows {
		after, before, _ := strings.Cut(row.Split, "/")
		day := upstream.Day(row.Date)
		shares := figures.Parse(after).Positive()
		old := figures.Parse(before).Positive()
		if day.IsZero() || !shares.Known || !old.Known {
			return nil, c.web.Malformed("a split lacks its date or ratio")
		}
		splits = append(splits, pricehistory.Split{Day: day, New: shares.Value, Old: old.Value, Source: from})
	}
	return splits, err
}

func (c *Client) dividends(
	ctx context.Context, request acquisition.Request, traded figures.Currency,
) (dividends []pricehistory.Dividend, err error) {
	var rows []struct {
		Date            string
		UnadjustedValue figures.Number
		Currency        figures.Currency
	}
	from := source.EODHD.Provenance(request.Symbol, periodURL("div", request), request.Now)
	err = c.actions(ctx, from.URL, &rows)
	for _, row := range rows {
		currency := cmp.Or(row.Currency, traded)
		day := upstream.Day(row.Date)
		amount := currency.Whole(row.UnadjustedValue).Positive()
		if amount.Known && !day.IsZero() && currency.ISO() != "" {
			dividends = append(dividends, pricehistory.Dividend{
				Day:      day,
				Amount:   amount.Value,
				Currency: currency.ISO(),
				Source:   from,
			})
		}
	}
	return dividends, err
}
