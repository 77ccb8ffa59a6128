package eodhd

import (
	"cmp"
	"context"
	"strings"
	"time"

	"agent-gateway/adapters/shared/figures"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
)

// general is the head of a company's fundamentals.
type general struct {
	Code, Name, Exchange, CountryISO string
	CurrencyCode                     figures.Currency
	ISIN                             instrument.ISIN
	Sector, Industry, Description    string
	UpdatedAt                        string
}

// identity spells the symbol as a request does, in which all US exchanges are one.
func (g general) identity() instrument.Identity {
	suffix := "." + g.Exchange
	if exchange, known := instrument.ExchangeNamed(g.Exchange); known {
		suffix = exchange.EODHDSuffix
	} else if g.CountryISO == "US" {
		suffix = ".US"
	}
	said := instrument.Identity{
		Provider: source.EODHD,
		Symbol:   g.Code + suffix,
		Ticker:   g.Code,
		Name:     upstream.Text(g.Name, upstream.MaxName),
		Exchange: g.Exchange,
		Currency: g.CurrencyCode.ISO(),
	}
	if g.ISIN.WellFormed() {
		said.ISIN = g.ISIN
	}
	return said
}

func (c *Client) general(ctx context.Context, request acquisition.Request) (general, error) {
	// With the filter the section comes bare, but a proxy may drop it.
	var response struct {
		general
		General general
	}
	address := apiURL("fundamentals", request.Symbol) + "&filter=General"
	if err := c.get(ctx, address, fundamentalsCost, &response); err != nil {
		return general{}, err
	}
	g := cmp.Or(response.General, response.general)
	if g.Code == "" {
		return g, unknownSymbol(request.Symbol)
	}
	return g, c.web.Confirm(request, g.identity())
}

// Spelling implements ports.SymbolDirectory.
func (*Client) Spelling(of instrument.Instrument) (string, bool) {
	return of.Symbol + of.Venue().EODHDSuffix, of.Region == instrument.Europe
}

// Identify reads the head of the fundamentals. A plan without them can still show that the symbol has prices.
func (c *Client) Identify(ctx context.Context, symbol string) (instrument.Identity, error) {
	g, err := c.general(ctx, acquisition.Request{Symbol: symbol})
	if err == nil {
		return g.identity(), nil
	}
	if !acquisition.Is(err, acquisition.Unsupported, acquisition.UnknownSymbol) {
		return instrument.Identity{}, err
	}
	var bars []bar
	monthAgo := time.Now().AddDate(0, -1, 0).Format(time.DateOnly)
	if err := c.get(ctx, apiURL("eod", symbol)+"&from="+monthAgo, 1, &bars); err != nil {
		return instrument.Identity{}, err
	}
	if len(bars) == 0 {
		return instrument.Identity{}, unknownSymbol(symbol)
	}
	return instrument.Identity{Provider: source.EODHD, Symbol: strings.ToUpper(symbol)}, nil
}

func unknownSymbol(symbol string) error {
	return acquisition.Fail(acquisition.UnknownSymbol, "EODHD has no data for %s", symbol)
}
