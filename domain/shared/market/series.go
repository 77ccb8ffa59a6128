package market

import (
	"cmp"
	"slices"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/pricehistory"
)

// Close is the price of one unit as it traded that day, never adjusted for a later split or bonus.
type Close struct {
	Date  calendar.Date
	Price money.Decimal
	// Source is who published it: "NSE", "AMFI", "YAHOO_FINANCE", or "ledger" for the user's own row.
	Source string
}

// Series holds at most one Close a day, oldest first.
type Series []Close

// On returns the latest Close on or before day.
func (s Series) On(day calendar.Date) (Close, bool) {
	after, _ := slices.BinarySearchFunc(s, day+1, func(c Close, day calendar.Date) int {
		return cmp.Compare(c.Date, day)
	})
	if after == 0 {
		return Close{}, false
	}
	return s[after-1], true
}

// precedence decides between two sources' closes of one day. The later in the list wins.
var precedence = []string{Yahoo, AMFI, BSE, NSE}

// Merged joins series, which it leaves unchanged.
func Merged(all ...Series) Series {
	closes := slices.Concat(all...)
	slices.SortStableFunc(closes, func(a, b Close) int {
		if a.Date != b.Date {
			return cmp.Compare(a.Date, b.Date)
		}
		return cmp.Compare(slices.Index(precedence, b.Source), slices.Index(precedence, a.Source))
	})
	return slices.CompactFunc(closes, func(a, b Close) bool { return a.Date == b.Date })
}

// AsTraded undoes a provider's adjustment of prices for splits, which must be all those since the first price.
func AsTraded(prices []pricehistory.Price, splits []pricehistory.Split) Series {
	closes := make(Series, len(prices))
	for i, price := range prices {
		closes[i] = Close{Date: price.Day, Price: price.Close, Source: string(price.Source.Provider)}
		scaled := false
		for _, split := range splits {
			if price.SplitAdjusted && split.Day > price.Day {
				closes[i].Price = money.Scale(closes[i].Price, split.New, split.Old)
				scaled = true
			}
		}
		if scaled {
			closes[i].Price = closes[i].Price.RoundHAZ(2)
		}
	}
	return closes
}
