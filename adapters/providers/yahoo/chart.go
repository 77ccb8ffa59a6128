package yahoo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"time"
	_ "time/tzdata" // bars are dated in the exchange's zone, on machines without a zone database too

	"agent-gateway/adapters/shared/figures"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/pricehistory"
	"agent-gateway/domain/shared/source"
)

type chartResponse struct {
	Chart struct{ Result []chart }
}

type chart struct {
	Meta struct {
		listing
		ExchangeName    string
		DataGranularity string
	}
	Timestamp []int64
	Events    struct {
		// An event's key is its bar's time, which need not be its own.
		Dividends map[string]struct {
			Date   int64
			Amount figures.Number
		}
		Splits map[string]struct {
			Date                   int64
			Numerator, Denominator figures.Number
		}
	}
	Indicators struct {
		Quote []struct{ Close []float64 }
	}
}

func chartURL(symbol string) string {
	return host + "/v8/finance/chart/" + url.PathEscape(symbol) + "?interval=1d"
}

func latestChartURL(symbol string) string { return chartURL(symbol) + "&range=5d" }

func (c *Client) chart(ctx context.Context, request acquisition.Request, address string) (chart, error) {
	var response chartResponse
	err := c.web.GetJSON(ctx, upstream.Request{URL: address}, &response)
	switch {
	case err != nil && !acquisition.Is(err, acquisition.UnknownSymbol):
		return chart{}, err
	case len(response.Chart.Result) == 0:
		return chart{}, unknownSymbol(request.Symbol)
	}
	found := response.Chart.Result[0]
	return found, c.web.Confirm(request, found.identity())
}

func (c *Client) history(ctx context.Context, request acquisition.Request) (acquisition.Evidence, error) {
	// An explicit period, since range=max comes back in three-month bars. A day's margin covers every zone.
	from := max(request.From.AddDays(-1).Time().Unix(), 0)
	address := fmt.Sprintf("%s&period1=%d&period2=%d&events=div,split", chartURL(request.Symbol), from,
		request.Now.Unix())
	chart, err := c.chart(ctx, request, address)
	if err != nil {
		return acquisition.Evidence{}, err
	}
	evidence, err := chart.history(source.Yahoo.Provenance(request.Symbol, address, request.Now))
	if err != nil {
		return acquisition.Evidence{}, c.web.Malformed(err.Error())
	}
	return evidence, nil
}

func (c chart) identity() instrument.Identity { return c.Meta.identity(c.Meta.ExchangeName) }

func (c chart) history(from source.Provenance) (evidence acquisition.Evidence, err error) {
	currency := c.Meta.Currency
	zone := c.Meta.zone("")
	switch {
	case len(c.Timestamp) == 0:
		return evidence, nil
	case c.Meta.DataGranularity != "1d":
		return evidence, errors.New("its bars are not daily")
	case currency.ISO() == "":
		return evidence, errors.New("it names no currency")
	case len(c.Indicators.Quote) == 0 || len(c.Indicators.Quote[0].Close) != len(c.Timestamp):
		return evidence, errors.New("its times and closes do not pair up")
	}
	day := func(at int64) calendar.Date { return calendar.DateOf(time.Unix(at, 0).In(zone)) }
	evidence.Prices = c.closes(day, from)
	for _, split := range c.Events.Splits {
		if split.Numerator.Positive().Known && split.Denominator.Positive().Known {
			evidence.Splits = append(evidence.Splits, pricehistory.Split{
				Day:    day(split.Date),
				New:    split.Numerator.Value,
				Old:    split.Denominator.Value,
				Source: from,
			})
		}
	}
	for _, dividend := range c.Events.Dividends {
		if amount := currency.Whole(dividend.Amount).Positive(); amount.Known {
			evidence.Dividends = append(evidence.Dividends, pricehistory.Dividend{
				Day:      day(dividend.Date),
				Amount:   amount.Value,
				Currency: currency.ISO(),
				Source:   from,
			})
		}
	}
	slices.SortFunc(evidence.Splits, func(a, b pricehistory.Split) int { return cmp.Compare(a.Day, b.Day) })
	slices.SortFunc(evidence.Dividends, func(a, b pricehistory.Dividend) int { return cmp.Compare(a.Day, b.Day) })
	return evidence, nil
}

// closes gives one price a day. A day without trades is null, and the current day can come twice.
func (c chart) closes(day func(int64) calendar.Date, from source.Provenance) []pricehistory.Price {
	from.Field = "close"
	currency := c.Meta.Currency.ISO()
	prices := make([]pricehistory.Price, 0, len(c.Timestamp))
	for i, at := range c.Timestamp {
		// Closes are 32-bit floats printed as 64-bit ones: 1334.8 arrives as 1334.800048828125.
		value := figures.Parse(strconv.FormatFloat(c.Indicators.Quote[0].Close[i], 'f', -1, 32))
		value = c.Meta.Currency.Whole(value).Positive()
		if !value.Known {
			continue
		}
		price := pricehistory.Price{Day: day(at), Close: value.Value, Currency: currency, SplitAdjusted: true, Source: from}
		if price.Day == day(c.Meta.tradedAt().Unix()) {
			price.Source.AsOf = c.Meta.tradedAt()
		}
		last := len(prices) - 1
		if last >= 0 && prices[last].Day == price.Day {
			prices = prices[:last]
		}
		prices = append(prices, price)
	}
	return prices
}
