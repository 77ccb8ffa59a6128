package yahoomcp

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/mark3labs/mcp-go/client"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/providers/yahoo"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/internal/replay"
	"agent-gateway/internal/replay/madeup"
)

func ownServer(t testing.TB) (*replay.Server, *Server) {
	provider := replay.Yahoo(t)
	return provider, NewServer(yahoo.New(upstream.Settings{BaseURL: provider.URL}, &replay.Gate{}))
}

func onNasdaq(symbol string, requirement acquisition.Requirement) acquisition.Command {
	return acquisition.Command{
		Region:       instrument.USA,
		Requirement:  requirement,
		InstrumentID: pumps.InstrumentID,
		Symbol:       symbol,
		Exchange:     "NASDAQ",
		Currency:     "USD",
	}
}

// quoteNow makes the latest price 250.5, and fresh.
func quoteNow(provider *replay.Server, symbol string) {
	provider.Answer("/v7/", http.StatusOK, fmt.Sprintf(
		`{"quoteResponse":{"result":[{"symbol":%q,"exchange":"NMS","currency":"USD","regularMarketPrice":250.5,"regularMarketTime":%d}]}}`, symbol, time.Now().Unix()))
}

func acquireAll(t *testing.T, ours *Client, symbol string) map[acquisition.Requirement]acquisition.Answer {
	answers := map[acquisition.Requirement]acquisition.Answer{}
	for _, requirement := range acquisition.Routed {
		answer, err := ours.Acquire(t.Context(), onNasdaq(symbol, requirement))
		if requirement == acquisition.Catalysts || requirement == acquisition.Shareholding {
			assert.Equal(t, acquisition.Unsupported, replay.Code(err))
			continue
		}
		require.NoError(t, err, requirement)
		replay.RequireSound(t, answer.Evidence)
		answers[requirement] = answer
	}
	return answers
}

func assertSameCloses(t *testing.T, chart []byte, history acquisition.Answer) {
	direct := replay.Saved(t, yahoo.SavedFiles{}, chart).Evidence.Prices
	require.Len(t, history.Prices, len(direct))
	for i, price := range history.Prices {
		require.Equal(t, fmt.Sprint(direct[i].Day, direct[i].Close), fmt.Sprint(price.Day, price.Close))
	}
}

func TestOurClientWithOurServer(t *testing.T) {
	provider, own := ownServer(t)
	quoteNow(provider, "LNTN")
	settings := settingsFor(listen(t, own.overHTTP("made-up")))
	settings.CapabilitiesJSON, settings.AuthType, settings.AuthToken = OwnCapabilities(), "BEARER", "made-up"
	ours, _ := connect(t, settings)
	assert.Equal(t, acquisition.Health{State: "UP", Supported: 27, Discovered: 27}, ours.Health(t.Context()))

	answers := acquireAll(t, ours, "LNTN")
	assert.Equal(t, "250.5", answers[acquisition.LatestPrice].Prices[0].Close.String())
	assert.Equal(t, "240000000 USD", replay.Value(answers[acquisition.QuarterlyFinancials].Evidence, facts.Revenue, facts.Quarterly, "2025-06-30"))
	assert.Equal(t, "780000000 USD", replay.Value(answers[acquisition.Growth].Evidence, facts.Revenue, facts.Annual, "2024-09-30"))
	assert.Equal(t, "18.85 percent", replay.Snapshots(answers[acquisition.ValuationInputs].Evidence)[facts.TrailingROE])
	assert.Equal(t, "Industrials", answers[acquisition.SectorMacro].Profiles[0].Sector)
	assert.True(t, answers[acquisition.CurrentNews].Empty, "the stories are old")

	assertSameCloses(t, madeup.File(t, "yahoo", "chart_LNTN.json"), answers[acquisition.PriceHistory])

	settings.AuthToken = "wrong"
	stranger, _ := connect(t, settings)
	_, err := stranger.Acquire(t.Context(), onNasdaq("LNTN", acquisition.LatestPrice))
	assert.ErrorContains(t, err, "AIP_MCP_YAHOO_AUTH_TOKEN")
}

// caller calls tools about the symbol. Further arguments come as a name and then its value.
func caller(t *testing.T, own *Server, symbol string) func(name string, more ...any) string {
	session, err := client.NewInProcessClient(own.mcp)
	require.NoError(t, err)
	_, err = session.Initialize(t.Context(), mcp.InitializeRequest{})
	require.NoError(t, err)
	return func(name string, more ...any) string {
		args := map[string]any{"globalInstrumentId": string(pumps.InstrumentID), "verifiedYahooSymbol": symbol, "region": "USA", "exchange": nil}
		for i := 0; i < len(more); i += 2 {
			args[more[i].(string)] = more[i+1]
		}
		reply, err := session.CallTool(t.Context(), mcp.CallToolRequest{Params: mcp.CallToolParams{Name: name, Arguments: args}})
		require.NoError(t, err)
		text := reply.Content[0].(mcp.TextContent).Text
		if !reply.IsError {
			_, err = parseResult([]byte(text))
			require.NoError(t, err)
		}
		return text
	}
}

func TestTheServersTools(t *testing.T) {
	provider, own := ownServer(t)
	call := caller(t, own, "LNTN")
	provider.Answer("search", http.StatusOK, fmt.Sprintf(
		`{"news":[{"title":"Made up","link":"https://news.example/a","relatedTickers":["LNTN"],"providerPublishTime":%d}]}`, time.Now().AddDate(0, 0, -3).Unix()))
	require.Len(t, own.mcp.ListTools(), 8)
	for name := range own.mcp.ListTools() {
		assert.Contains(t, call(name), `"exchange":"NMS","currency":"USD"`, name)
	}
	assert.Contains(t, call("get_company_profile"), `"companyName":"Lantern Works Inc."`)
	assert.Contains(t, call("get_analyst_data"), `{"metric":"publicAnalystTargetMedianPrice","value":"34.5","unit":"USD"`)
	assert.Contains(t, call("get_news"), "Made up")
	assert.NotContains(t, call("get_news", "days", 2), "Made up")
	assert.Contains(t, call("get_quote", "verifiedYahooSymbol", "BRMB.L", "region", "EUROPE"), `"price":"4.125"`)

	for want, cases := range map[string][][]any{
		"INVALID_ARGUMENT":  {{"globalInstrumentId", "7"}, {"verifiedYahooSymbol", "../x"}, {"region", "MARS"}, {"quantity", 5}, {"lookbackDays", 1}},
		"IDENTITY_MISMATCH": {{"exchange", "NYSE"}, {"currency", "EUR"}, {"region", "INDIA"}},
		"INCOMPLETE":        {{"verifiedYahooSymbol", "R&R.NS"}},
	} {
		for _, more := range cases {
			assert.Contains(t, call("get_price_history", more...), "YAHOO_MCP_"+want, more)
		}
	}
	for status, want := range map[int]string{429: "RATE_LIMITED", 500: "UPSTREAM_UNAVAILABLE", 504: "UPSTREAM_TIMEOUT", 200: "INVALID_RESPONSE"} {
		provider.Answer("search", status, "no")
		assert.Contains(t, call("get_news"), "YAHOO_MCP_"+want)
	}
}

func TestAWebPageCannotCallTheServer(t *testing.T) {
	_, own := ownServer(t)
	request, response := httptest.NewRequest(http.MethodPost, "http://127.0.0.1/mcp", strings.NewReader("{}")), httptest.NewRecorder()
	request.Header.Set("Origin", "https://page.example")
	own.overHTTP("").ServeHTTP(response, request)
	assert.Equal(t, http.StatusForbidden, response.Code)
}

func BenchmarkFinancialsThroughOurServer(b *testing.B) {
	provider, own := ownServer(b)
	provider.Recorded()
	listener := httptest.NewServer(own.overHTTP(""))
	defer listener.Close()
	settings := settingsFor(listener.URL + "/mcp")
	settings.CapabilitiesJSON = OwnCapabilities()
	ours, _ := connect(b, settings)
	for b.Loop() {
		_, err := ours.Acquire(b.Context(), onNasdaq("AAPL", acquisition.Growth))
		require.NoError(b, err)
	}
}
