package identify

import (
	"cmp"
	"slices"

	"agent-gateway/domain/portfolio/ledger"
)

// withDeclaredRates adds the user's exchange rates for the days on which the bank's list has none.
func withDeclaredRates(published map[string][]ledger.Quote, declared []*ledger.Event) map[string][]ledger.Quote {
	rates := map[string][]ledger.Quote{}
	for currency, series := range published {
		rates[currency] = slices.Clone(series)
	}
	for _, e := range declared {
		details := e.Details()
		rate := ledger.Quote{Date: e.Date, Price: details.FXRate, Source: "ledger"}
		rates[details.Currency] = append(rates[details.Currency], rate)
	}
	for currency, series := range rates {
		// The sort keeps a day's published rate first, and that is the one that stays.
		slices.SortStableFunc(series, func(a, b ledger.Quote) int { return cmp.Compare(a.Date, b.Date) })
		rates[currency] = slices.CompactFunc(series, func(a, b ledger.Quote) bool { return a.Date == b.Date })
	}
	return rates
}
