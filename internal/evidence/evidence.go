// Package evidence builds small made-up research records for tests.
package evidence

import (
	"time"

	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/pricehistory"
	"agent-gateway/domain/shared/source"
)

// Now is a Friday, at noon in Mumbai.
var Now = time.Date(2026, time.August, 14, 12, 0, 0, 0, calendar.India)

// Kaveri is a made-up company on the given market.
func Kaveri(market string) instrument.Instrument {
	made := instrument.New(instrument.Listing{Market: market, Symbol: "KAVERI"})
	made.ID = "7d1c52aa-0b3e-4c59-9f41-2a6e8c90d713"
	made.Name = "Kaveri Pumps Limited"
	return made
}

// From is the provenance of something read at Now.
func From(provider source.Provider) source.Provenance {
	return source.Provenance{Provider: provider, URL: "https://example.com/" + string(provider), RetrievedAt: Now}
}

// Fact is a consolidated figure in rupees.
func Fact(provider source.Provider, metric facts.Metric, period facts.PeriodType, end, value string) facts.Fact {
	return facts.Fact{
		Metric: metric, PeriodType: period, PeriodEnd: calendar.MustDate(end), Basis: facts.Consolidated,
		Value: money.Must(value), Unit: "INR", Source: From(provider),
	}
}

// Series is NSE's figures, newest first, for periods that run back from end.
func Series(metric facts.Metric, period facts.PeriodType, end string, values ...string) (series []facts.Fact) {
	months := map[facts.PeriodType]int{facts.Quarterly: 3, facts.Annual: 12, facts.AsAt: 12}[period]
	for i, value := range values {
		fact := Fact(source.NSE, metric, period, end, value)
		fact.PeriodEnd = fact.PeriodEnd.AddDays(1).AddMonths(-i * months).AddDays(-1)
		series = append(series, fact)
	}
	return series
}

// Price is Yahoo's close in rupees.
func Price(day calendar.Date, value string) pricehistory.Price {
	return pricehistory.Price{Day: day, Close: money.Must(value), Currency: "INR", Source: From(source.Yahoo)}
}

// Event is an announcement or headline of some days before Now.
func Event(provider source.Provider, kind news.Type, direction news.Direction, daysAgo int) news.Event {
	event := news.Event{Headline: string(kind), Type: kind, Direction: direction, Source: From(provider)}
	event.Source.PublishedAt = Now.AddDate(0, 0, -daysAgo)
	event.Source.URL += "/" + calendar.DateOf(event.Source.PublishedAt).String()
	return event
}

// Providers has one of each standing.
var Providers = []source.Provider{
	source.NSE, source.SEC, source.EODHD, source.Yahoo, source.YahooMCP, source.NewsSearch,
}
