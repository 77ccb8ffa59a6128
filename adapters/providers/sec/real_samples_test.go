package sec_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/providers/sec"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/internal/replay"
	"agent-gateway/internal/samples"
)

func TestRealSamples(t *testing.T) {
	samples.Run(t, map[string]func(*testing.T){
		"Apple":                recordedApple,
		"Alphabet":             recordedAlphabet,
		"ForeignFiler":         recordedForeignFiler,
		"Filings":              recordedFilings,
		"Tickers":              recordedTickers,
		"AppleAgreesWithYahoo": recordedAppleAgreesWithYahoo,
	})
}

func recordedApple(t *testing.T) {
	apple := statements(t, replay.SEC(t).Recorded(), "0000320193")
	assert.Equal(t, "94036000000 USD", replay.Value(apple, facts.Revenue, facts.Quarterly, "2025-06-28"))
	assert.Equal(t, "416161000000 USD", replay.Value(apple, facts.Revenue, facts.Annual, "2025-09-27"))
	assert.Equal(t, "27867000000 USD", replay.Value(apple, facts.OperatingCashFlow, facts.Quarterly, "2025-06-28"))
	assert.Equal(t, "98657000000 USD", replay.Value(apple, facts.Debt, facts.AsAt, "2025-09-27"))
	assert.Empty(t, replay.Value(apple, facts.EPS, facts.Quarterly, "2025-09-27"), "EPS is never derived")

	fourth := replay.Facts(apple, facts.Revenue, facts.Quarterly, "2025-09-27")
	require.Len(t, fourth, 1)
	assert.Equal(t, "102466000000", fourth[0].Value.String())
	assert.True(t, fourth[0].Derived)
	assert.Equal(t, "https://www.sec.gov/Archives/edgar/data/320193/000032019325000079/", fourth[0].Source.URL)

	restated := func(metric facts.Metric, end string) (values []string) {
		history := replay.Facts(apple, metric, facts.Annual, end)
		for _, fact := range history {
			values = append(values, fact.Value.String())
		}
		assert.True(t, history[0].Source.PublishedAt.Before(history[1].Source.PublishedAt))
		return values
	}
	assert.Equal(t, []string{"11.89", "2.97"}, restated(facts.EPS, "2019-09-28"))
	assert.Equal(t, []string{"5704000000", "8235000000"}, restated(facts.PAT, "2009-09-26"))
}

func recordedAlphabet(t *testing.T) {
	alphabet := statements(t, replay.SEC(t).Recorded(), "0001652044")
	assert.Equal(t, "109896000000 USD", replay.Value(alphabet, facts.Revenue, facts.Quarterly, "2026-03-31"))
	assert.Equal(t, "402836000000 USD", replay.Value(alphabet, facts.Revenue, facts.Annual, "2025-12-31"))
	assert.Equal(t, "113829000000 USD", replay.Value(alphabet, facts.Revenue, facts.Quarterly, "2025-12-31"))
	for end := calendar.MustDate("2017-04-01"); end < calendar.MustDate("2026-04-01"); end = end.AddMonths(3) {
		assert.NotEmpty(t, replay.Value(alphabet, facts.Revenue, facts.Quarterly, end.AddDays(-1).String()), end.String())
	}
}

func recordedForeignFiler(t *testing.T) {
	filer := statements(t, replay.SEC(t).Recorded(), "0001997711")
	assert.Equal(t, "43862372 USD", replay.Value(filer, facts.Revenue, facts.Annual, "2024-12-31"))
	assert.Equal(t, "39436343 USD", replay.Value(filer, facts.Revenue, facts.Annual, "2023-12-31"))

	file := replay.Saved(t, sec.SavedFiles{}, replay.Recording(t, "sec", "companyfacts_LPA_ifrs.json"))
	assert.Equal(t, "0001997711", file.Subject.Symbol)
	assert.Equal(t, filer, file.Evidence)
}

func recordedFilings(t *testing.T) {
	evidence, err := connect(replay.SEC(t).Recorded()).Fetch(t.Context(),
		acquisition.Request{Dataset: acquisition.Announcements, Symbol: "0000320193", From: calendar.MustDate("2026-01-01"), Now: replay.Now})
	require.NoError(t, err)
	replay.RequireSound(t, evidence)
	var kinds []news.Type
	for _, event := range evidence.Events {
		kinds = append(kinds, event.Type)
	}
	assert.Equal(t, []news.Type{news.Other, news.Other, news.Other, news.ManagementChange}, kinds)
}

func recordedTickers(t *testing.T) {
	server := replay.SEC(t).Recorded()
	client := connect(server)
	for ticker, cik := range map[string]string{"aapl": "0000320193", "BRK.B": "0001067983"} {
		said, err := client.Identify(t.Context(), ticker)
		require.NoError(t, err)
		assert.Equal(t, cik, said.Symbol)
	}
	_, err := client.Identify(t.Context(), "Apple")
	assert.Equal(t, acquisition.UnknownSymbol, replay.Code(err))
	assert.Equal(t, 1, server.Requests(""))

	assert.Equal(t, "MSFT", replay.Saved(t, sec.SavedFiles{}, replay.Recording(t, "sec", "company_tickers.json.gz")).List[0].Ticker)
}

// Yahoo's data vendor reads the same filings by its own rules, derived quarters included.
func recordedAppleAgreesWithYahoo(t *testing.T) {
	compared := assertAgreement(t, statements(t, replay.SEC(t).Recorded(), "0000320193").Facts,
		replay.Recording(t, "yahoo", "timeseries_AAPL_annual.json"),
		replay.Recording(t, "yahoo", "timeseries_AAPL_quarterly.json"),
		replay.Recording(t, "yahoo", "timeseries_AAPL_quarterly_2025.json"))
	assert.Greater(t, compared, 100)
}
