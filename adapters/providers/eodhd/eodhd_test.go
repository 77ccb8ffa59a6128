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
	first := f.fetch(acquisition.History, "CEZ.PR", "CZK").Prices[0]
	assert.Equal(t, "2026-09-01 1372 CZK false", fmt.Sprintf("%s %s %s %t", first.Day, first.Close, first.Currency, first.SplitAdjusted))

	f.Serve("splits/MCD.US", "splits_AAPL.US.json")
	actions := f.fetch(acquisition.History, "MCD.US", "USD")
	assert.Equal(t, "4:1", actions.Splits[0].New.String()+":"+actions.Splits[0].Old.String())
	assert.Equal(t, "1.38", actions.Dividends[0].Amount.String())

	f.Answer("fundamentals/HALF.LSE", http.StatusOK, `{"Code":"HALF","Exchange":"LSE","CurrencyCode":"GBX"}`)
	f.Answer("eod/HALF.LSE", http.StatusOK, `[{"date":"2026-09-01","close":308.8},{"date":"2026-09-02","close":"NA"}]`)
	london := f.fetch(acquisition.History, "HALF.LSE", "GBP").Prices
	require.Len(t, london, 1)
	assert.Equal(t, "3.088", london[0].Close.String())
}

func TestHeadlines(t *testing.T) {
	stories := start(t).fetch(acquisition.Headlines, "AAPL.US", "").News
	require.Len(t, stories, 5)
	assert.Equal(t, "12 Cheap Blue Chip Stocks To Buy", stories[0].Headline)
}

func TestIdentify(t *testing.T) {
	f := start(t)
	said, err := f.client.Identify(t.Context(), "ABBN.SW")
	require.NoError(t, err)
	assert.Equal(t, instrument.Identity{
		Provider: source.EODHD, Symbol: "ABBN.SW", Ticker: "ABBN", Name: "ABB Ltd", ISIN: "CH0012221716", Exchange: "SW", Currency: "CHF",
	}, said)

	f.Serve("fundamentals/MSFT.US", "fundamentals_AAPL.US.json.gz")
	_, err = f.client.Identify(t.Context(), "MSFT.US")
	assert.Equal(t, acquisition.IdentityConflict, replay.Code(err))

	f.Answer("fundamentals", http.StatusForbidden, "Only EOD data allowed for free users")
	said, err = f.client.Identify(t.Context(), "CEZ.PR")
	require.NoError(t, err)
	assert.Equal(t, instrument.Identity{Provider: source.EODHD, Symbol: "CEZ.PR"}, said)
	_, err = f.client.Identify(t.Context(), "NONE.PR")
	assert.Equal(t, acquisition.UnknownSymbol, replay.Code(err))
}

func TestFailuresNeverShowTheToken(t *testing.T) {
	f := start(t)
	fails := func(token string, want acquisition.Code) {
		t.Helper()
		client := eodhd.New(upstream.Settings{BaseURL: f.URL, Token: token}, f.gate)
		_, err := client.Fetch(t.Context(), acquisition.Request{Dataset: acquisition.Statements, Symbol: "ABBN.SW"})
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
