// Package pricehistory holds the prices, splits and dividends that a provider reports, and says which are a day's close.
package pricehistory

import (
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/source"
)

// Price is a day's close, or its last trade so far. Source.AsOf is the moment, where the provider gives one.
type Price struct {
	// Day is the trading day in the exchange's own zone.
	Day calendar.Date
	// Close is positive, and in whole units of Currency: pounds, not pence. It is never adjusted for dividends.
	Close    money.Decimal
	Currency string
	// SplitAdjusted says that Close is already divided by every split up to Source.RetrievedAt,
	// as Yahoo's history is. Otherwise it is the price as traded.
	SplitAdjusted bool
	Source        source.Provenance
}

// Split turns Old shares into New ones from the start of Day. Yahoo reports a bonus issue so too.
type Split struct {
	Day      calendar.Date
	New, Old money.Decimal
	Source   source.Provenance
}

// Dividend is the cash on one share that went ex on Day.
type Dividend struct {
	Day      calendar.Date
	Amount   money.Decimal
	Currency string
	Source   source.Provenance
}
