package pricehistory_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/pricehistory"
	"agent-gateway/domain/shared/source"
	"agent-gateway/internal/evidence"
)

func TestACloseStandsUntilTheNextOpen(t *testing.T) {
	friday := evidence.Price(calendar.MustDate("2026-03-06"), "10")
	newYork := pricehistory.SessionOf(evidence.Kaveri("US"))
	// The clocks go forward that Sunday, so Monday opens at 13:30 UTC.
	for now, stands := range map[string]bool{"2026-03-07T10:00:00Z": true, "2026-03-09T13:29:00Z": true, "2026-03-09T13:31:00Z": false} {
		at, err := time.Parse(time.RFC3339, now)
		require.NoError(t, err)
		assert.Equal(t, stands, newYork.Stands(friday, at), now)
	}
}

func TestOnePriceCountsForEachDay(t *testing.T) {
	mumbai, today := pricehistory.SessionOf(evidence.Kaveri("NSE")), calendar.DateOf(evidence.Now)
	official := func(day calendar.Date, value string, asOf time.Time) pricehistory.Price {
		price := evidence.Price(day, value)
		price.Source.Provider, price.Source.AsOf = source.NSE, asOf
		return price
	}
	daily := mumbai.Daily([]pricehistory.Price{
		official(today, "20", evidence.Now.Add(-2*time.Hour)), evidence.Price(today, "21"),
		evidence.Price(today-1, "11"), official(today-1, "10", time.Time{}),
	})
	require.Len(t, daily, 2)
	assert.Equal(t, "10", daily[0].Close.String(), "of two closes, the exchange's")
	assert.Equal(t, "21", daily[1].Close.String(), "the morning's official price does not mask a later one")
}

func TestASplitIsAppliedExactlyOnce(t *testing.T) {
	day := calendar.MustDate("2026-06-01")
	fourForOne := pricehistory.Split{Day: day, New: money.Int(4), Old: money.Int(1)}
	splits := pricehistory.NewSplits([]pricehistory.Split{fourForOne, fourForOne})

	asTraded, readAfter, readBefore := evidence.Price(day-9, "400"), evidence.Price(day-9, "100"), evidence.Price(day-9, "400")
	readAfter.SplitAdjusted, readBefore.SplitAdjusted, readBefore.Source.RetrievedAt = true, true, (day - 2).Time()
	for _, price := range []pricehistory.Price{asTraded, readAfter, readBefore, evidence.Price(day, "100")} {
		assert.Equal(t, "100", splits.Adjusted(price).String())
	}
}
