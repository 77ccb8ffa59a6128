package eodhd_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/providers/eodhd"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
	"agent-gateway/internal/replay"
	"agent-gateway/internal/samples"
)

func TestRealSamples(t *testing.T) {
	samples.Run(t, map[string]func(*testing.T){
		"Fundamentals": recordedFundamentals,
		"History":      recordedHistory,
		"Headlines":    recordedHeadlines,
		"Identity":     recordedIdentity,
	})
}

func startRecorded(t *testing.T) fixture {
	f := start(t)
	f.Recorded()
	return f
}

func recordedFundamentals(t *testing.T) {
	f := startRecorded(t)
	microsoft := f.fetch(acquisition.Statements, "MSFT.US", "USD")
	assert.Equal(t, 10, f.gate.Spent())
	assert.Equal(t, "245122000000 USD", replay.Value(microsoft, facts.Revenue, facts.Annual, "2024-06-30"))
	assert.Equal(t, "44477000000 USD", replay.Value(microsoft, facts.Capex, facts.Annual, "2024-06-30"))
	assert.Len(t, replay.Facts(microsoft, facts.Equity, facts.AsAt, "2024-06-30"), 1)
	assert.Subset(t, replay.Snapshots(microsoft), map[facts.SnapshotMetric]string{facts.TrailingEPS: "11.82 USD", facts.TrailingROE: "37.13 percent"})
	assert.Equal(t, microsoft, replay.Saved(t, eodhd.SavedFiles{}, replay.Recording(t, "eodhd", "fundamentals_MSFT.US.json.gz")).Evidence)

	abb := f.fetch(acquisition.Statements, "ABBN.SW", "CHF")
	assert.Equal(t, "7171000000 USD", replay.Value(abb, facts.Revenue, facts.Quarterly, "2019-06-30"))
	assert.Empty(t, replay.Value(abb, facts.OperatingCashFlow, facts.Quarterly, "2019-06-30"))
	assert.Equal(t, "39510491136 CHF", replay.Snapshots(abb)[facts.MarketCap])
	assert.NotContains(t, replay.Snapshots(abb), facts.PriceToBook, "francs over dollars")

	sparse := f.fetch(acquisition.Statements, "BEZVA.PR", "CZK")
	assert.Empty(t, sparse.Facts)
	assert.NotContains(t, replay.Snapshots(sparse), facts.RevenueGrowth, "0 stands for unknown")
	assert.NotEmpty(t, f.fetch(acquisition.Statements, "AAPL.US", "USD").Facts)
}

func recordedHistory(t *testing.T) {
	f := startRecorded(t)
	first := f.fetch(acquisition.History, "CEZ.PR", "CZK").Prices[0]
	assert.Equal(t, "2026-09-01 1372 CZK false", fmt.Sprintf("%s %s %s %t", first.Day, first.Close, first.Currency, first.SplitAdjusted))

	f.Serve("splits/MCD.US", "splits_AAPL.US.json")
	actions := f.fetch(acquisition.History, "MCD.US", "USD")
	assert.Equal(t, "4:1", actions.Splits[0].New.String()+":"+actions.Splits[0].Old.String())
	assert.Equal(t, "1.38", actions.Dividends[0].Amount.String())
}

func recordedHeadlines(t *testing.T) {
	stories := startRecorded(t).fetch(acquisition.Headlines, "AAPL.US", "").News
	require.Len(t, stories, 5)
	assert.Equal(t, "12 Cheap Blue Chip Stocks To Buy", stories[0].Headline)
}

func recordedIdentity(t *testing.T) {
	f := startRecorded(t)
	said, err := f.client.Identify(t.Context(), "ABBN.SW")
	require.NoError(t, err)
	assert.Equal(t, instrument.Identity{
		Provider: source.EODHD, Symbol: "ABBN.SW", Ticker: "ABBN", Name: "ABB Ltd", ISIN: "CH0012221716", Exchange: "SW", Currency: "CHF",
	}, said)

	f.Serve("fundamentals/MSFT.US", "fundamentals_AAPL.US.json")
	_, err = f.client.Identify(t.Context(), "MSFT.US")
	assert.Equal(t, acquisition.IdentityConflict, replay.Code(err))

	f.Answer("fundamentals", http.StatusForbidden, "Only EOD data allowed for free users")
	said, err = f.client.Identify(t.Context(), "CEZ.PR")
	require.NoError(t, err)
	assert.Equal(t, instrument.Identity{Provider: source.EODHD, Symbol: "CEZ.PR"}, said)
	_, err = f.client.Identify(t.Context(), "NONE.PR")
	assert.Equal(t, acquisition.UnknownSymbol, replay.Code(err))
}
