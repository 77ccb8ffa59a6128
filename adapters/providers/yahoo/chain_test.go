package yahoo_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/providers/yahoo"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/options"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/internal/replay"
)

func TestARecordedOptionChainIsRead(t *testing.T) {
	client := yahoo.New(upstream.Settings{BaseURL: replay.Yahoo(t).URL}, &replay.Gate{})
	nearest := func(listed []calendar.Date) []calendar.Date { return listed[:min(len(listed), 1)] }
	chain, err := client.Chain(t.Context(), "US:AAPL", nearest)
	require.NoError(t, err)
	series := chain.Series[0]
	assert.Equal(t, "USD 269.7 2025-10-31 20:00:00 +0000 UTC", fmt.Sprint(chain.Currency, " ", chain.Spot, " ", series.ExpiresAt))
	call := func(strike int64) options.Quote {
		return chain.Quote(options.NewContract("US:AAPL", series.Expiry, options.Call, money.Int(strike)))
	}
	assert.Equal(t, "145.99", call(125).Last.String())
	assert.Equal(t, "128.6 0", call(140).Bid.String()+" "+call(140).Last.String(), "it last traded weeks before")

	_, err = client.Chain(t.Context(), "US:NOSUCH", nearest)
	assert.Equal(t, acquisition.UnknownSymbol, acquisition.FailureOf(err).Code)
}
