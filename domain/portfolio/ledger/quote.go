package ledger

import (
	"cmp"
	"slices"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
)

// Quote is a price and where it came from.
type Quote = market.Close

// quote keeps one price a day. Of two for the same moment, the later import is a correction.
func (s *Security) quote(e *Event) {
	last := len(s.quotes) - 1
	switch {
	case last < 0 || s.quotes[last].Date != e.Date:
		s.quotes = append(s.quotes, e)
	case s.quotes[last].Time != e.Time || s.quotes[last].Import <= e.Import:
		s.quotes[last] = e
	}
}

// QuoteOn returns the latest price known on day, as traded: the market's, or the user's own if it is no older.
// A price from before a split, bonus or demerger is the price of a different unit, so it is not returned.
func (s *Security) QuoteOn(day calendar.Date) (Quote, bool) {
	var latest Quote
	if s.closes != nil {
		latest, _ = s.closes().On(min(day, cmp.Or(s.PricesStopOn, Forever)-1))
	}
	after, _ := slices.BinarySearchFunc(s.quotes, day+1, func(e *Event, day calendar.Date) int {
		return cmp.Compare(e.Date, day)
	})
	if after > 0 && s.quotes[after-1].Date >= latest.Date {
		latest = Quote{Date: s.quotes[after-1].Date, Price: s.quotes[after-1].Price, Source: "ledger"}
	}
	if latest.Date.IsZero() || s.RecountedBetween(latest.Date, day) {
		return Quote{}, false
	}
	return latest, true
}
