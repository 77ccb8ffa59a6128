package yahoo

import (
	"cmp"
	"time"

	"agent-gateway/adapters/shared/figures"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/pricehistory"
	"agent-gateway/domain/shared/source"
)

// listing is what a chart, a quote and a summary all say of their symbol.
type listing struct {
	Symbol, LongName, ShortName string
	Currency                    figures.Currency
	ExchangeTimezoneName        string
	RegularMarketPrice          figures.Number
	RegularMarketTime           figures.Number
}

func (l listing) identity(exchange string) instrument.Identity {
	return instrument.Identity{
		Provider: source.Yahoo, Symbol: l.Symbol, Exchange: exchange, Currency: l.Currency.ISO(),
		Name: upstream.Text(cmp.Or(l.LongName, l.ShortName), upstream.MaxName),
	}
}

// zone is the exchange's time zone. A summary names only the exchange.
func (l listing) zone(exchange string) *time.Location {
	known, _ := instrument.ExchangeNamed(exchange)
	zone, err := time.LoadLocation(cmp.Or(l.ExchangeTimezoneName, known.Zone))
	if err != nil {
		return time.UTC
	}
	return zone
}

func (l listing) tradedAt() time.Time {
	seconds, err := l.RegularMarketTime.Value.Int64()
	if err != nil || seconds <= 0 {
		return time.Time{}
	}
	return time.Unix(seconds, 0).UTC()
}

// price is the last trade, in whole units.
func (l listing) price() figures.Number {
	price := l.Currency.Whole(l.RegularMarketPrice).Positive()
	price.Field = "regularMarketPrice"
	return price
}

// latest returns the last trade, or nothing if its price, time or currency is missing.
func (l listing) latest(exchange string, from source.Provenance) []pricehistory.Price {
	price := l.price()
	from.AsOf = l.tradedAt()
	from.Field = price.Field
	if !price.Known || from.AsOf.IsZero() || l.Currency.ISO() == "" {
		return nil
	}
	day := calendar.DateOf(from.AsOf.In(l.zone(exchange)))
	return []pricehistory.Price{{Day: day, Close: price.Value, Currency: l.Currency.ISO(), Source: from}}
}
