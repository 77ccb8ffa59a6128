package yahoo_test

import (
	"fmt"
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
	"agent-gateway/internal/replay/madeup"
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
	prices := f.fetch(acquisition.History, "KAVERI.NS").Prices
	require.Len(t, prices, 20)
	last := prices[19]
	assert.Equal(t, "2026-08-07 512.3 INR", fmt.Sprint(last.Day, " ", last.Close, " ", last.Currency))
	assert.True(t, last.SplitAdjusted)

	assert.Equal(t, "4.105", f.fetch(acquisition.History, "BRMB.L").Prices[0].Close.String(), "410.5 pence")

	f.Serve("chart/LNTN", "chart_LNTN_split.json")
	lantern := f.fetch(acquisition.History, "LNTN")
	assert.Len(t, lantern.Prices, 10)
	require.Len(t, lantern.Splits, 1)
	split := lantern.Splits[0]
	assert.Equal(t, "2025-06-09 3:2", fmt.Sprint(split.Day, " ", split.New, ":", split.Old))
	require.Len(t, lantern.Dividends, 1)
	assert.Equal(t, "2025-06-12 0.125", fmt.Sprint(lantern.Dividends[0].Day, lantern.Dividends[0].Amount))

	f.Serve("chart/LNTN", "chart_LNTN_no_bars.json")
	assert.Empty(t, f.fetch(acquisition.History, "LNTN").Prices)
	assert.Zero(t, f.Requests("crumb"), "charts need no session")
}

func TestBarsThatAreNotDailyAreRefused(t *testing.T) {
	f := start(t)
	for _, file := range []string{"chart_LNTN_quarterly.json", "chart_LNTN_minutes.json"} {
		f.Serve("chart/LNTN", file)
		_, err := f.try(acquisition.History, "LNTN")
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
	bramble := start(t).fetch(acquisition.Quote, "BRMB.L")
	assert.Equal(t, "4.125 GBP", bramble.Prices[0].Close.String()+" "+bramble.Prices[0].Currency)
	assert.NotContains(t, bramble.Prices[0].Source.URL, "crumb")
	assert.Equal(t, map[facts.SnapshotMetric]string{
		facts.MarketCap: "825000000 GBP", facts.PriceToBook: "2.5 ratio", facts.TrailingEPS: "-0.12 GBP",
	}, replay.Snapshots(bramble))
}

func TestRatiosThatMixCurrenciesAreLeftOut(t *testing.T) {
	fjord := replay.Snapshots(start(t).fetch(acquisition.Quote, "FJRD"))
	assert.Equal(t, "22.5 ratio", fjord[facts.TrailingPE])
	assert.NotContains(t, fjord, facts.PriceToBook)
	assert.NotContains(t, fjord, facts.ForwardPE)
}

func TestQuoteFallsBackOnTheChart(t *testing.T) {
	f := start(t)
	f.Answer("getcrumb", http.StatusOK, "<html>blocked</html>")
	price := f.fetch(acquisition.Quote, "KAVERI.NS").Prices[0]
	assert.Equal(t, "2026-08-07 512.3", price.Day.String()+" "+price.Close.String())
	assert.Zero(t, f.Requests("/v7/"), "markup is no crumb")
}

func TestSummary(t *testing.T) {
	f := start(t)
	lantern := f.fetch(acquisition.Summary, "LNTN")
	assert.Equal(t, "Industrials/Electrical Equipment & Parts", lantern.Profiles[0].Sector+"/"+lantern.Profiles[0].Industry)
	assert.Subset(t, replay.Snapshots(lantern), map[facts.SnapshotMetric]string{
		facts.TrailingPE: "20 ratio", facts.TrailingROE: "18.85 percent", facts.DebtToEquity: "32 percent",
		facts.TotalDebt: "249600000 USD", facts.AnalystCount: "7 count", facts.AnalystConsensus: "buy",
	})
	assert.Empty(t, lantern.Facts, "the statement modules are hollow")
	assert.Equal(t, "4.5 GBP", replay.Snapshots(f.fetch(acquisition.Summary, "BRMB.L"))[facts.AnalystTargetMedian])
	assert.Equal(t, "Consumer Cyclical", f.fetch(acquisition.Summary, "ZAHN.DE").Profiles[0].Sector)
}

func TestStatements(t *testing.T) {
	f := start(t)
	lantern := f.fetch(acquisition.Statements, "LNTN")
	assert.Equal(t, "240000000 USD", replay.Value(lantern, facts.Revenue, facts.Quarterly, "2025-06-30"))
	assert.Equal(t, "31200000 USD", replay.Value(lantern, facts.Capex, facts.Annual, "2024-09-30"))
	assert.Len(t, replay.Facts(lantern, facts.TotalAssets, facts.AsAt, "2025-09-30"), 1)

	fjord := f.fetch(acquisition.Statements, "FJRD")
	assert.Equal(t, "560000000 EUR", replay.Value(fjord, facts.Revenue, facts.Annual, "2024-12-31"))
	assert.Equal(t, "175000000 EUR", replay.Value(fjord, facts.GrossProfit, facts.Annual, "2024-12-31"))
	assert.Equal(t, fjord.Facts, replay.Saved(t, yahoo.SavedFiles{}, madeup.File(t, "yahoo", "timeseries_FJRD_annual.json")).Evidence.Facts)

	assert.Empty(t, f.fetch(acquisition.Statements, "BRMB.L").Facts)
}

func TestHeadlinesAreAboutTheSymbol(t *testing.T) {
	f := start(t)
	assert.Equal(t, "Evening Tape", f.fetch(acquisition.Headlines, "LNTN").News[1].Publisher)
	assert.Empty(t, f.fetch(acquisition.Headlines, "BRMB.L").News)
}

func TestIdentity(t *testing.T) {
	f := start(t)
	said, err := f.client.Identify(t.Context(), "BRMB.L")
	require.NoError(t, err)
	assert.Equal(t, instrument.Identity{Provider: source.Yahoo, Symbol: "BRMB.L", Name: "Bramble Grocers plc", Exchange: "LSE", Currency: "GBP"}, said)

	for chartless, exchange := range map[string]string{"FJRD": "NYQ", "ZAHN.DE": "GER"} {
		said, err = f.client.Identify(t.Context(), chartless)
		require.NoError(t, err)
		assert.Equal(t, exchange, said.Exchange)
	}
	_, err = f.client.Identify(t.Context(), "NO/SUCH?")
	assert.Equal(t, acquisition.UnknownSymbol, replay.Code(err))

	f.Serve("symbols=OTHER", "quote_LNTN.json")
	f.Serve("chart/OTHER", "chart_LNTN.json")
	f.Serve("quoteSummary/OTHER", "summary_LNTN.json")
	for _, dataset := range []acquisition.Dataset{acquisition.Quote, acquisition.History, acquisition.Summary} {
		for _, request := range []acquisition.Request{
			{Symbol: "OTHER"},
			{Symbol: "LNTN", Instrument: instrument.Instrument{Exchange: "NYSE"}},
			{Symbol: "LNTN", Instrument: instrument.Instrument{Exchange: "NASDAQ", Currency: "EUR"}},
		} {
			request.Dataset = dataset
			_, err := f.client.Fetch(t.Context(), request)
			assert.Equal(t, acquisition.IdentityConflict, replay.Code(err), "%+v", request)
		}
	}
}

func TestAnExpiredCrumbIsRenewedOnceForAll(t *testing.T) {
	f := start(t)
	f.fetch(acquisition.Summary, "ZAHN.DE")
	f.ExpireSession()
	var together sync.WaitGroup
	for range 8 {
		together.Go(func() {
			_, err := f.try(acquisition.Summary, "ZAHN.DE")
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
	_, err := f.try(acquisition.Summary, "LNTN")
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
	f.Serve("quoteSummary", "summary_ZAHN.DE.json")
	assert.NotEmpty(t, f.fetch(acquisition.Summary, "ZAHN.DE").Snapshots)
}

func TestSavedFilesWithoutASymbolAreExplained(t *testing.T) {
	for _, name := range []string{"summary_no_symbol.json", "quote_unknown.json", "chart_error_not_found.json", "chart_LNTN_quarterly.json"} {
		_, recognised, err := yahoo.SavedFiles{}.ReadSaved(madeup.File(t, "yahoo", name), replay.Now)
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
