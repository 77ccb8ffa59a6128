package yahoo_test

import (
	"io"
	"net/http"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/providers/yahoo"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
	"agent-gateway/internal/replay"
)

type fixture struct {
	*replay.Server
	t      *testing.T
	gate   *replay.Gate
	client *yahoo.Client
}

func start(t *testing.T) fixture {
	server, gate := replay.Yahoo(t), &replay.Gate{}
	return fixture{server, t, gate, yahoo.New(upstream.Settings{BaseURL: server.URL}, gate)}
}

func (f fixture) try(dataset acquisition.Dataset, symbol string) (acquisition.Evidence, error) {
	return f.client.Fetch(f.t.Context(), acquisition.Request{Dataset: dataset, Symbol: symbol, Now: replay.Now})
}

func (f fixture) fetch(dataset acquisition.Dataset, symbol string) acquisition.Evidence {
	f.t.Helper()
	evidence, err := f.try(dataset, symbol)
	require.NoError(f.t, err)
	replay.RequireSound(f.t, evidence)
	return evidence
}

func TestHistory(t *testing.T) {
	f := start(t)
	prices := f.fetch(acquisition.History, "RELIANCE.NS").Prices
	require.Len(t, prices, 24)
	last := prices[23]
	assert.Equal(t, "2026-08-07 1334.8 INR", last.Day.String()+" "+last.Close.String()+" "+last.Currency)
	assert.True(t, last.SplitAdjusted)

	assert.Equal(t, "12.595", f.fetch(acquisition.History, "OCDO.L").Prices[0].Close.String(), "pence")

	f.Serve("chart/AAPL", "chart_AAPL_split.json")
	apple := f.fetch(acquisition.History, "AAPL")
	assert.Len(t, apple.Prices, 49)
	require.Len(t, apple.Splits, 1)
	assert.Equal(t, "2020-08-31 4:1", apple.Splits[0].Day.String()+" "+apple.Splits[0].New.String()+":"+apple.Splits[0].Old.String())
	require.Len(t, apple.Dividends, 1)
	assert.Equal(t, "2020-11-06 0.205", apple.Dividends[0].Day.String()+" "+apple.Dividends[0].Amount.String())

	f.Serve("chart/AAPL", "chart_AAPL_no_bars.json")
	assert.Empty(t, f.fetch(acquisition.History, "AAPL").Prices)
	assert.Zero(t, f.Requests("crumb"), "charts need no session")
}

func TestBarsThatAreNotDailyAreRefused(t *testing.T) {
	f := start(t)
	f.Serve("chart/RELIANCE.NS", "chart_RELIANCE.NS_1m_nulls.json")
	for _, symbol := range []string{"VFINX", "RELIANCE.NS"} {
		_, err := f.try(acquisition.History, symbol)
		assert.Equal(t, acquisition.SchemaInvalid, replay.Code(err))
	}
}

// Auckland opens on the previous day in UTC.
const aucklandChart = `{"chart":{"result":[{"meta":{"symbol":"KIWI.NZ","currency":"NZD","exchangeTimezoneName":"Pacific/Auckland",
"dataGranularity":"1d","regularMarketTime":1767837600},"timestamp":[1767646800,1767733200,1767819600,1767837600],
"events":{"splits":{"1":{"date":1767646800,"numerator":2,"denominator":1}}},"indicators":{"quote":[{"close":[2.5,null,2.6,2.75]}]}}]}}`

func TestBarsAreOneADayInTheExchangesZone(t *testing.T) {
	closes := map[string]string{}
	prices := replay.Saved(t, yahoo.SavedFiles{}, []byte(aucklandChart)).Evidence.Prices
	for _, price := range prices {
		closes[price.Day.String()] = price.Close.String()
	}
	assert.Len(t, prices, 2)
	assert.Equal(t, map[string]string{"2026-01-06": "2.5", "2026-01-08": "2.75"}, closes)
	assert.Equal(t, int64(1767837600), prices[0].Source.RetrievedAt.Unix(), "a saved chart knows no later split")
}

func TestQuoteInPence(t *testing.T) {
	ocado := start(t).fetch(acquisition.Quote, "OCDO.L")
	assert.Equal(t, "3.088 GBP", ocado.Prices[0].Close.String()+" "+ocado.Prices[0].Currency)
	assert.NotContains(t, ocado.Prices[0].Source.URL, "crumb")
	assert.Equal(t, map[facts.SnapshotMetric]string{
		facts.MarketCap: "2554603520 GBP", facts.PriceToBook: "1.851319 ratio", facts.TrailingEPS: "-0.26 GBP",
	}, replay.Snapshots(ocado))
}

func TestRatiosThatMixCurrenciesAreLeftOut(t *testing.T) {
	spotify := replay.Snapshots(start(t).fetch(acquisition.Quote, "SPOT"))
	assert.Equal(t, "111.181185 ratio", spotify[facts.TrailingPE])
	assert.NotContains(t, spotify, facts.PriceToBook)
	assert.NotContains(t, spotify, facts.ForwardPE)
}

func TestQuoteFallsBackOnTheChart(t *testing.T) {
	f := start(t)
	f.Answer("getcrumb", http.StatusOK, "<html>blocked</html>")
	price := f.fetch(acquisition.Quote, "RELIANCE.NS").Prices[0]
	assert.Equal(t, "2026-08-07 1334.8", price.Day.String()+" "+price.Close.String())
	assert.Zero(t, f.Requests("/v7/"), "markup is no crumb")
}

func TestSummary(t *testing.T) {
	f := start(t)
	apple := f.fetch(acquisition.Summary, "AAPL")
	assert.Equal(t, "Technology/Consumer Electronics", apple.Profiles[0].Sector+"/"+apple.Profiles[0].Industry)
	assert.Subset(t, replay.Snapshots(apple), map[facts.SnapshotMetric]string{
		facts.TrailingPE: "38.914422 ratio", facts.TrailingROE: "136.52 percent", facts.DebtToEquity: "145 percent",
		facts.TotalDebt: "96798998528 USD", facts.AnalystCount: "40 count", facts.AnalystConsensus: "buy",
	})
	assert.Empty(t, apple.Facts, "the statement modules are hollow")
	assert.Equal(t, "3.8 GBP", replay.Snapshots(f.fetch(acquisition.Summary, "OCDO.L"))[facts.AnalystTargetMedian])
	assert.Equal(t, "Consumer Cyclical", f.fetch(acquisition.Summary, "BMW.DE").Profiles[0].Sector)
}

func TestStatements(t *testing.T) {
	f := start(t)
	apple := f.fetch(acquisition.Statements, "AAPL")
	assert.Equal(t, "94036000000 USD", replay.Value(apple, facts.Revenue, facts.Quarterly, "2025-06-30"))
	assert.Equal(t, "9447000000 USD", replay.Value(apple, facts.Capex, facts.Annual, "2024-09-30"))
	assert.Len(t, replay.Facts(apple, facts.TotalAssets, facts.AsAt, "2024-09-30"), 1)

	sap := f.fetch(acquisition.Statements, "SAP")
	assert.Equal(t, "34176000000 EUR", replay.Value(sap, facts.Revenue, facts.Annual, "2024-12-31"))
	assert.Equal(t, "24932000000 EUR", replay.Value(sap, facts.GrossProfit, facts.Annual, "2024-12-31"))
	assert.Equal(t, sap.Facts, replay.Saved(t, yahoo.SavedFiles{}, replay.Recording(t, "yahoo", "timeseries_SAP_annual.json")).Evidence.Facts)

	assert.Empty(t, f.fetch(acquisition.Statements, "OCDO.L").Facts)
}

func TestHeadlinesAreAboutTheSymbol(t *testing.T) {
	f := start(t)
	assert.Equal(t, "Bloomberg", f.fetch(acquisition.Headlines, "AAPL").News[1].Publisher)
	assert.Empty(t, f.fetch(acquisition.Headlines, "OCDO.L").News)
}

func TestIdentity(t *testing.T) {
	f := start(t)
	said, err := f.client.Identify(t.Context(), "OCDO.L")
	require.NoError(t, err)
	assert.Equal(t, instrument.Identity{Provider: source.Yahoo, Symbol: "OCDO.L", Name: "Ocado Group plc", Exchange: "LSE", Currency: "GBP"}, said)

	for chartless, exchange := range map[string]string{"SPOT": "NYQ", "BMW.DE": "GER"} {
		said, err = f.client.Identify(t.Context(), chartless)
		require.NoError(t, err)
		assert.Equal(t, exchange, said.Exchange)
	}
	_, err = f.client.Identify(t.Context(), "NO/SUCH?")
	assert.Equal(t, acquisition.UnknownSymbol, replay.Code(err))

	f.Serve("symbols=MSFT", "quote_AAPL.json")
	f.Serve("chart/MSFT", "chart_AAPL_6mo.json")
	f.Serve("quoteSummary/MSFT", "summary_AAPL.json")
	for _, dataset := range []acquisition.Dataset{acquisition.Quote, acquisition.History, acquisition.Summary} {
		for _, request := range []acquisition.Request{
			{Symbol: "MSFT"},
			{Symbol: "AAPL", Instrument: instrument.Instrument{Exchange: "NYSE"}},
			{Symbol: "AAPL", Instrument: instrument.Instrument{Exchange: "NASDAQ", Currency: "EUR"}},
		} {
			request.Dataset = dataset
			_, err := f.client.Fetch(t.Context(), request)
			assert.Equal(t, acquisition.IdentityConflict, replay.Code(err), "%+v", request)
		}
	}
}

func TestAnExpiredCrumbIsRenewedOnceForAll(t *testing.T) {
	f := start(t)
	f.fetch(acquisition.Summary, "BMW.DE")
	f.ExpireSession()
	var together sync.WaitGroup
	for range 8 {
		together.Go(func() {
			_, err := f.try(acquisition.Summary, "BMW.DE")
			assert.NoError(t, err)
		})
	}
	together.Wait()
	assert.Equal(t, 2, f.Requests("getcrumb"))
	assert.Equal(t, f.Requests(""), f.gate.Spent(), "every request passes the gate")
	for _, failure := range f.gate.Failures() {
		assert.False(t, failure.Code.IsTransportFault(), "an expiry must not open the breaker")
	}
}

func TestARefusalIsNeverKeptAsACrumb(t *testing.T) {
	f := start(t)
	f.Answer("getcrumb", http.StatusOK, "Too Many Requests")
	_, err := f.try(acquisition.Summary, "AAPL")
	assert.Equal(t, acquisition.RateLimited, replay.Code(err))
	assert.Zero(t, f.Requests("quoteSummary"))
}

func TestEuropeanConsent(t *testing.T) {
	f := start(t)
	f.Handle("/", func(w http.ResponseWriter, r *http.Request) {
		_, noCookie := r.Cookie("A3")
		switch {
		case r.URL.Path == "/":
			http.Redirect(w, r, "https://consent.yahoo.com/v2/collectConsent?sessionId=one", http.StatusFound)
		case r.Method == http.MethodPost && r.FormValue("csrfToken") == "a&b" && r.FormValue("agree") == "agree":
			http.Redirect(w, r, "https://guce.yahoo.com/copyConsent", http.StatusFound)
		case r.URL.Path == "/v2/collectConsent":
			_, _ = io.WriteString(w, `<form><input type="hidden" name="csrfToken" value="a&amp;b"><input type=hidden name=sessionId value=one></form>`)
		case r.URL.Path == "/copyConsent":
			http.SetCookie(w, &http.Cookie{Name: "A3", Value: "s", Path: "/"})
		case noCookie != nil:
			w.WriteHeader(http.StatusUnauthorized)
		default:
			_, _ = io.WriteString(w, "c/+s")
		}
	})
	f.Serve("quoteSummary", "summary_BMW.DE.json")
	assert.NotEmpty(t, f.fetch(acquisition.Summary, "BMW.DE").Snapshots)
}

func TestSavedFilesWithoutASymbolAreExplained(t *testing.T) {
	for _, name := range []string{"summary_SAP_hollow_statement.json", "quote_unknown.json", "chart_error_not_found.json", "chart_VFINX_max.json"} {
		_, recognised, err := yahoo.SavedFiles{}.ReadSaved(replay.Recording(t, "yahoo", name), replay.Now)
		assert.True(t, recognised && fault.Is(err, fault.Invalid), name)
	}
}

func FuzzSavedFiles(f *testing.F) {
	replay.FuzzSaved(f, yahoo.SavedFiles{}, aucklandChart,
		`{"timeseries":{"result":[{"meta":{"symbol":["A"],"type":["annualNetIncome"]},"annualNetIncome":[null,
		{"asOfDate":"2025-12-31","periodType":"12M","currencyCode":"EUR","reportedValue":{"raw":1.5E9}}]}]}}`,
		`{"quoteResponse":{"result":[{"symbol":"A","currency":"GBp","regularMarketPrice":5,"regularMarketTime":1767837600,"bookValue":2}]}}`,
		`{"quoteSummary":{"result":[{"price":{"symbol":"A","currency":"USD","marketCap":{}},"financialData":{"financialCurrency":"USD","totalDebt":1}}]}}`)
}
