package yahoo_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/providers/yahoo"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/options"
	"agent-gateway/domain/options/chains"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/internal/replay"
)

func TestAnOptionChainIsRead(t *testing.T) {
	client := yahoo.New(upstream.Settings{BaseURL: replay.Yahoo(t).URL}, &replay.Gate{})
	nearest := func(listed []calendar.Date) []calendar.Date { return listed[:min(len(listed), 1)] }
	chain, err := client.Chain(t.Context(), "US:LNTN", nearest)
	require.NoError(t, err)
	series := chain.Series[0]
	assert.Equal(t, "USD 30 2026-04-17 20:00:00 +0000 UTC", fmt.Sprint(chain.Currency, " ", chain.Spot, " ", series.ExpiresAt))
	call := func(strike int64) chains.Quote {
		return chain.Quote(options.NewContract("US:LNTN", series.Expiry, options.Call, money.Int(strike)))
	}
	assert.Equal(t, "5.15", call(25).Last.String())
	assert.Equal(t, "9.9 0", call(20).Bid.String()+" "+call(20).Last.String(), "it last traded weeks before")

	_, err = client.Chain(t.Context(), "US:NOSUCH", nearest)
	assert.Equal(t, acquisition.UnknownSymbol, acquisition.FailureOf(err).Code)
}
