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
	"agent-gateway/domain/options/pricing"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/internal/replay"
)

func TestAnOptionChainIsRead(t *testing.T) {
	server := replay.NSE(t)
	server.Answer("option-chain-contract-info", http.StatusOK, `{"expiryDates":["28-Jul-2026","30-Jun-2026"]}`)
	chain, err := nse.New(upstream.Settings{BaseURL: server.URL}, &replay.Gate{}).Chain(t.Context(), "KAVERI", func(listed []calendar.Date) []calendar.Date { return listed[:1] })
	require.NoError(t, err)
	series := &chain.Series[0]
	assert.Equal(t, "2026-05-20 10:00:00 +0000 UTC 500 800", fmt.Sprint(chain.ObservedAt, " ", chain.Spot, " ", series.LotSize))

	// Black and Scholes give 10.12 at 30%, with 41 days to run and interest of 6%. It last traded at 10.10.
	put := chain.Quote(options.NewContract("KAVERI", series.Expiry, options.Put, money.Int(480)))
	valued, _ := pricing.NewPricer(chain, series).Value(put.Kind, put.Strike, put.Last)
	assert.InDelta(t, 0.30, valued.Volatility, 0.001)
}
