package eodhd_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/providers/eodhd"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
	"agent-gateway/internal/replay"
	"agent-gateway/internal/replay/madeup"
)

type fixture struct {
	*replay.Server
	t      *testing.T
	gate   *replay.Gate
	client *eodhd.Client
}

func start(t *testing.T) fixture {
	server, gate := replay.EODHD(t), &replay.Gate{}
	return fixture{server, t, gate, eodhd.New(upstream.Settings{BaseURL: server.URL, Token: replay.EODHDToken}, gate)}
}

func (f fixture) fetch(dataset acquisition.Dataset, symbol, currency string) acquisition.Evidence {
	f.t.Helper()
	evidence, err := f.client.Fetch(f.t.Context(),
		acquisition.Request{Dataset: dataset, Symbol: symbol, Instrument: instrument.Instrument{Currency: currency}, Now: replay.Now})
	require.NoError(f.t, err)
	replay.RequireSound(f.t, evidence)
	require.NotContains(f.t, fmt.Sprint(evidence), replay.EODHDToken)
	return evidence
}

func TestFundamentals(t *testing.T) {
	f := start(t)
	lantern := f.fetch(acquisition.Statements, "LNTN.US", "USD")
	assert.Equal(t, 10, f.gate.Spent())
	assert.Equal(t, "940000000 USD", replay.Value(lantern, facts.Revenue, facts.Annual, "2025-09-30"))
	assert.Equal(t, "37600000 USD", replay.Value(lantern, facts.Capex, facts.Annual, "2025-09-30"))
	assert.Len(t, replay.Facts(lantern, facts.Equity, facts.AsAt, "2025-09-30"), 1)
	assert.Subset(t, replay.Snapshots(lantern), map[facts.SnapshotMetric]string{facts.TrailingEPS: "1.47 USD", facts.TrailingROE: "18.85 percent"})
	assert.Equal(t, lantern, replay.Saved(t, eodhd.SavedFiles{}, madeup.File(t, "eodhd", "fundamentals_LNTN.US.json")).Evidence)

	alpenwerk := f.fetch(acquisition.Statements, "ALPW.SW", "CHF")
	assert.Equal(t, "640000000 USD", replay.Value(alpenwerk, facts.Revenue, facts.Quarterly, "2025-12-31"))
	assert.Empty(t, replay.Value(alpenwerk, facts.OperatingCashFlow, facts.Quarterly, "2025-12-31"))
	assert.Equal(t, "4200000000 CHF", replay.Snapshots(alpenwerk)[facts.MarketCap])
	assert.NotContains(t, replay.Snapshots(alpenwerk), facts.PriceToBook, "francs over dollars")

	sparse := f.fetch(acquisition.Statements, "VLTA.PR", "CZK")
	assert.Empty(t, sparse.Facts)
	assert.NotContains(t, replay.Snapshots(sparse), facts.RevenueGrowth, "0 stands for unknown")
}

const halfYearlyReporter = `{"General":{"Code":"HALF","Exchange":"LSE","CurrencyCode":"GBX"},"Highlights":[],"Financials":{"Income_Statement":{
"currency_symbol":"GBP","yearly":[],"quarterly":{"2024-06-30":{"totalRevenue":"180"},"2024-12-31":{"totalRevenue":"190"},
"2025-09-30":{"totalRevenue":"100","netIncome":"7"},"2025-12-31":{"totalRevenue":"100","netIncome":"7"},"2026-03-31":{"totalRevenue":"104"}}}}}`

func TestHalfYearsDoNotPassForQuarters(t *testing.T) {
	file := replay.Saved(t, eodhd.SavedFiles{}, []byte(halfYearlyReporter))
	assert.Equal(t, "HALF.LSE GBP", file.Subject.Symbol+" "+file.Subject.Currency)
	require.Len(t, file.Evidence.Facts, 1)
	assert.Equal(t, "104 GBP", replay.Value(file.Evidence, facts.Revenue, facts.Quarterly, "2026-03-31"))
}

func TestHistory(t *testing.T) {
	f := start(t)
	first := f.fetch(acquisition.History, "VLTA.PR", "CZK").Prices[0]
	assert.Equal(t, "2026-09-01 450 CZK false", fmt.Sprintf("%s %s %s %t", first.Day, first.Close, first.Currency, first.SplitAdjusted))

	actions := f.fetch(acquisition.History, "LNTN.US", "USD")
	assert.Equal(t, "3:2", actions.Splits[0].New.String()+":"+actions.Splits[0].Old.String())
	assert.Equal(t, "0.18", actions.Dividends[0].Amount.String(), "as paid, before the split")

	f.Answer("fundamentals/HALF.LSE", http.StatusOK, `{"Code":"HALF","Exchange":"LSE","CurrencyCode":"GBX"}`)
	f.Answer("eod/HALF.LSE", http.StatusOK, `[{"date":"2026-09-01","close":308.8},{"date":"2026-09-02","close":"NA"}]`)
	london := f.fetch(acquisition.History, "HALF.LSE", "GBP").Prices
	require.Len(t, london, 1)
	assert.Equal(t, "3.088", london[0].Close.String())
}

func TestHeadlines(t *testing.T) {
	stories := start(t).fetch(acquisition.Headlines, "LNTN.US", "").News
	require.Len(t, stories, 1, "the other is about another company")
	assert.Equal(t, "Lantern Works lights another harbour", stories[0].Headline)
}

func TestIdentify(t *testing.T) {
	f := start(t)
	said, err := f.client.Identify(t.Context(), "ALPW.SW")
	require.NoError(t, err)
	assert.Equal(t, instrument.Identity{
		Provider: source.EODHD, Symbol: "ALPW.SW", Ticker: "ALPW", Name: "Alpenwerk AG", ISIN: "CH0000000015", Exchange: "SW", Currency: "CHF",
	}, said)

	f.Serve("fundamentals/OTHER.US", "fundamentals_LNTN.US.json")
	_, err = f.client.Identify(t.Context(), "OTHER.US")
	assert.Equal(t, acquisition.IdentityConflict, replay.Code(err))

	f.Answer("fundamentals", http.StatusForbidden, "Only EOD data allowed for free users")
	said, err = f.client.Identify(t.Context(), "VLTA.PR")
	require.NoError(t, err)
	assert.Equal(t, instrument.Identity{Provider: source.EODHD, Symbol: "VLTA.PR"}, said)
	_, err = f.client.Identify(t.Context(), "NONE.PR")
	assert.Equal(t, acquisition.UnknownSymbol, replay.Code(err))
}

func TestFailuresNeverShowTheToken(t *testing.T) {
	f := start(t)
	fails := func(token string, want acquisition.Code) {
		t.Helper()
		client := eodhd.New(upstream.Settings{BaseURL: f.URL, Token: token}, f.gate)
		_, err := client.Fetch(t.Context(), acquisition.Request{Dataset: acquisition.Statements, Symbol: "ALPW.SW"})
		assert.Equal(t, want, replay.Code(err))
		assert.NotContains(t, fmt.Sprintf("%v %#v", err, err), "token-")
	}
	fails("", acquisition.NotConfigured)
	assert.Zero(t, f.Requests(""))
	fails("wrong-token-1", acquisition.NotConfigured)
	for status, want := range map[int]acquisition.Code{
		200: acquisition.SchemaInvalid, 402: acquisition.QuotaSpent, 403: acquisition.Unsupported,
		404: acquisition.UnknownSymbol, 429: acquisition.RateLimited, 500: acquisition.Unavailable,
	} {
		f.Answer("/api/", status, "no luck with "+replay.EODHDToken)
		fails(replay.EODHDToken, want)
	}
	f.Handle("/api/", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	fails(replay.EODHDToken, acquisition.Unavailable)
}

func FuzzSavedFiles(f *testing.F) { replay.FuzzSaved(f, eodhd.SavedFiles{}, halfYearlyReporter) }
