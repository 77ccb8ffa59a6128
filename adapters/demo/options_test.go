package demo_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/demo"
	"agent-gateway/domain/options/book"
	"agent-gateway/domain/options/chains"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/internal/ledgertest"
)

func TestTheMadeUpOptionsBookIsWholeOnAnyDay(t *testing.T) {
	// Thirteen hours at a time goes round both the clock and the fortnight between expiries.
	for step := range 27 {
		now := time.Date(2031, time.March, 20, 0, 0, 0, 0, time.UTC).Add(time.Duration(step) * 13 * time.Hour)
		market := demo.NewMarket(now)
		l := ledgertest.Portfolio(t, string(market.Trades().Content)).Ledger
		accounts, err := l.Select("", "")
		require.NoError(t, err)
		published := chains.Expiries{}
		for _, e := range market.Expiries {
			published[e.Underlying] = append(published[e.Underlying], e)
		}
		b := book.Replay(l, published, nil, calendar.Today(now))
		assert.Empty(t, b.Unresolved(accounts), now)
		assert.Len(t, b.Open(accounts), 6, now)
		assert.LessOrEqual(t, int(calendar.Today(now)-market.Days[len(market.Days)-1]), chains.FreshDays)
		for _, f := range b.Fills {
			assert.True(t, f.Price.IsPos(), "%s on %s", f.Symbol, now)
		}
	}
}
