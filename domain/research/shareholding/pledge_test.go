package shareholding_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/research/shareholding"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/source"
	"agent-gateway/internal/evidence"
)

func pattern(end string, basis shareholding.PledgeBasis) shareholding.Snapshot {
	some := new(money.Int(24))
	return shareholding.Snapshot{
		PeriodEnd: calendar.MustDate(end), Promoter: some, FPI: some, DII: some,
		Pledges: []shareholding.Pledge{{Percent: money.Must("17.52"), Basis: basis}},
	}
}

func TestAPledgeIsScoredAsAShareOfThePromotersHolding(t *testing.T) {
	pledge, ok := pattern("2026-06-30", shareholding.OfTotalShares).Pledged()
	assert.True(t, ok)
	assert.Equal(t, "73", pledge.Percent.String())

	_, ok = pattern("2026-06-30", shareholding.OtherBasis).Pledged()
	assert.False(t, ok)
}

func TestOnlyAWholeQuarterEndPatternIsExact(t *testing.T) {
	for end, exact := range map[string]bool{"2026-03-31": true, "2026-06-30": true, "2026-09-30": true, "2026-12-31": true, "2026-05-31": false, "2026-06-29": false} {
		assert.Equal(t, exact, pattern(end, shareholding.OfTotalShares).Exact(), end)
	}
	assert.False(t, pattern("2026-06-30", "").Exact())
}

func TestHistoryGoesByDateAndThenAuthority(t *testing.T) {
	filed, guessed, older := pattern("2026-06-30", ""), pattern("2026-06-30", ""), pattern("2026-03-31", "")
	filed.Source, guessed.Source, older.Source = evidence.From(source.NSE), evidence.From(source.YahooMCP), evidence.From(source.NSE)
	assert.Equal(t, []shareholding.Snapshot{filed, older}, shareholding.History([]shareholding.Snapshot{older, guessed, filed}))
}
