package yahoo_test

import (
	"fmt"
	"net/http"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/providers/yahoo"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/options"
	"agent-gateway/domain/options/chains"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/source"
	"agent-gateway/internal/replay"
	"agent-gateway/internal/samples"
)

func TestRealSamples(t *testing.T) {
	samples.Run(t, map[string]func(*testing.T){
		"History":               recordedHistory,
		"BarsThatAreNotDaily":   recordedBarsThatAreNotDaily,
		"QuoteInPence":          recordedQuoteInPence,
		"RatiosInTwoCurrencies": recordedRatiosInTwoCurrencies,
		"ChartAsAQuote":         recordedChartAsAQuote,
		"Summary":               recordedSummary,
		"Statements":            recordedStatements,
		"Headlines":             recordedHeadlines,
		"Identity":              recordedIdentity,
		"FilesWithoutASymbol":   recordedFilesWithoutASymbol,
		"OptionChain":           recordedOptionChain,
	})
}

func startRecorded(t *testing.T) fixture {
	f := start(t)
	f.Recorded()
	return f
}

func recordedHistory(t *testing.T) {
	f := startRecorded(t)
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

func recordedBarsThatAreNotDaily(t *testing.T) {
	f := startRecorded(t)
	f.Serve("chart/RELIANCE.NS", "chart_RELIANCE.NS_1m_nulls.json")
	for _, symbol := range []string{"VFINX", "RELIANCE.NS"} {
		_, err := f.try(acquisition.History, symbol)
		assert.Equal(t, acquisition.SchemaInvalid, replay.Code(err))
	}
}

func recordedQuoteInPence(t *testing.T) {
	ocado := startRecorded(t).fetch(acquisition.Quote, "OCDO.L")
	assert.Equal(t, "3.088 GBP", ocado.Prices[0].Close.String()+" "+ocado.Prices[0].Currency)
	assert.NotContains(t, ocado.Prices[0].Source.URL, "crumb")
	assert.Equal(t, map[facts.SnapshotMetric]string{
		facts.MarketCap: "2554603520 GBP", facts.PriceToBook: "1.851319 ratio", facts.TrailingEPS: "-0.26 GBP",
	}, replay.Snapshots(ocado))
}

func recordedRatiosInTwoCurrencies(t *testing.T) {
	spotify := replay.Snapshots(startRecorded(t).fetch(acquisition.Quote, "SPOT"))
	assert.Equal(t, "111.181185 ratio", spotify[facts.TrailingPE])
	assert.NotContains(t, spotify, facts.PriceToBook)
	assert.NotContains(t, spotify, facts.ForwardPE)
}

func recordedChartAsAQuote(t *testing.T) {
	f := startRecorded(t)
	f.Answer("getcrumb", http.StatusOK, "<html>blocked</html>")
	price := f.fetch(acquisition.Quote, "RELIANCE.NS").Prices[0]
	assert.Equal(t, "2026-08-07 1334.8", price.Day.String()+" "+price.Close.String())
	assert.Zero(t, f.Requests("/v7/"), "markup is no crumb")
}

func recordedSummary(t *testing.T) {
	f := startRecorded(t)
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

func recordedStatements(t *testing.T) {
	f := startRecorded(t)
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

func recordedHeadlines(t *testing.T) {
	f := startRecorded(t)
	assert.Equal(t, "Bloomberg", f.fetch(acquisition.Headlines, "AAPL").News[1].Publisher)
	assert.Empty(t, f.fetch(acquisition.Headlines, "OCDO.L").News)
}

func recordedIdentity(t *testing.T) {
	f := startRecorded(t)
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

func recordedFilesWithoutASymbol(t *testing.T) {
	for _, name := range []string{"summary_SAP_hollow_statement.json", "quote_unknown.json", "chart_error_not_found.json", "chart_VFINX_max.json"} {
		_, recognised, err := yahoo.SavedFiles{}.ReadSaved(replay.Recording(t, "yahoo", name), replay.Now)
		assert.True(t, recognised && fault.Is(err, fault.Invalid), name)
	}
}

func recordedOptionChain(t *testing.T) {
	client := yahoo.New(upstream.Settings{BaseURL: replay.Yahoo(t).Recorded().URL}, &replay.Gate{})
	nearest := func(listed []calendar.Date) []calendar.Date { return listed[:min(len(listed), 1)] }
	chain, err := client.Chain(t.Context(), "US:AAPL", nearest)
	require.NoError(t, err)
	series := chain.Series[0]
	assert.Equal(t, "USD 269.7 2025-10-31 20:00:00 +0000 UTC", fmt.Sprint(chain.Currency, " ", chain.Spot, " ", series.ExpiresAt))
	call := func(strike int64) chains.Quote {
		return chain.Quote(options.NewContract("US:AAPL", series.Expiry, options.Call, money.Int(strike)))
	}
	assert.Equal(t, "145.99", call(125).Last.String())
	assert.Equal(t, "128.6 0", call(140).Bid.String()+" "+call(140).Last.String(), "it last traded weeks before")

	_, err = client.Chain(t.Context(), "US:NOSUCH", nearest)
	assert.Equal(t, acquisition.UnknownSymbol, acquisition.FailureOf(err).Code)
}
