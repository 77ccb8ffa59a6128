package nse_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/providers/nse"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/options"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/internal/replay"
)

func TestARecordedOptionChainIsRead(t *testing.T) {
	server := replay.NSE(t)
	server.Answer("option-chain-contract-info", http.StatusOK, `{"expiryDates":["30-Jun-2026","26-May-2026"]}`)
	chain, err := nse.New(upstream.Settings{BaseURL: server.URL}, &replay.Gate{}).Chain(t.Context(), "RELIANCE", func(listed []calendar.Date) []calendar.Date { return listed[:1] })
	require.NoError(t, err)
	series := &chain.Series[0]
	assert.Equal(t, "2026-05-20 09:04:55 +0000 UTC 1358 500", fmt.Sprint(chain.ObservedAt, " ", chain.Spot, " ", series.LotSize))

	// NSE itself shows 67.69%, from the last price of 0.25 and interest of 10%.
	put := chain.Quote(options.NewContract("RELIANCE", series.Expiry, options.Put, money.Int(1100)))
	valued, _ := chain.Pricer(series).Value(put.Kind, put.Strike, put.Last)
	assert.InDelta(t, 0.6769, valued.Volatility, 0.005)
}
