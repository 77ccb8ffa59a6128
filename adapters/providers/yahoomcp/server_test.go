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
)

func ownServer(t testing.TB) (*replay.Server, *Server) {
	recorded := replay.Yahoo(t)
	return recorded, NewServer(yahoo.New(upstream.Settings{BaseURL: recorded.URL}, &replay.Gate{}))
}

func apple(requirement acquisition.Requirement) acquisition.Command {
	return acquisition.Command{Region: instrument.USA, Requirement: requirement, InstrumentID: pumps.InstrumentID, Symbol: "AAPL", Exchange: "NASDAQ", Currency: "USD"}
}

func TestOurClientWithOurServer(t *testing.T) {
	recorded, own := ownServer(t)
	recorded.Answer("/v7/", http.StatusOK, fmt.Sprintf(
		`{"quoteResponse":{"result":[{"symbol":"AAPL","exchange":"NMS","currency":"USD","regularMarketPrice":250.5,"regularMarketTime":%d}]}}`, time.Now().Unix()))
	settings := settingsFor(listen(t, own.overHTTP("made-up")))
	settings.CapabilitiesJSON, settings.AuthType, settings.AuthToken = OwnCapabilities(), "BEARER", "made-up"
	ours, _ := connect(t, settings)
	assert.Equal(t, acquisition.Health{State: "UP", Supported: 27, Discovered: 27}, ours.Health(t.Context()))

	answers := map[acquisition.Requirement]acquisition.Answer{}
	for _, requirement := range acquisition.Routed {
		answer, err := ours.Acquire(t.Context(), apple(requirement))
		if requirement == acquisition.Catalysts || requirement == acquisition.Shareholding {
			assert.Equal(t, acquisition.Unsupported, replay.Code(err))
			continue
		}
		require.NoError(t, err, requirement)
		replay.RequireSound(t, answer.Evidence)
		answers[requirement] = answer
	}
	assert.Equal(t, "250.5", answers[acquisition.LatestPrice].Prices[0].Close.String())
	assert.Equal(t, "94036000000 USD", replay.Value(answers[acquisition.QuarterlyFinancials].Evidence, facts.Revenue, facts.Quarterly, "2025-06-30"))
	assert.Equal(t, "391035000000 USD", replay.Value(answers[acquisition.Growth].Evidence, facts.Revenue, facts.Annual, "2024-09-30"))
	assert.Equal(t, "136.52 percent", replay.Snapshots(answers[acquisition.ValuationInputs].Evidence)[facts.TrailingROE])
	assert.Equal(t, "Technology", answers[acquisition.SectorMacro].Profiles[0].Sector)
	assert.True(t, answers[acquisition.CurrentNews].Empty, "the recorded stories are old")

	direct := replay.Saved(t, yahoo.SavedFiles{}, replay.Recording(t, "yahoo", "chart_AAPL_6mo.json")).Evidence.Prices
	require.Len(t, answers[acquisition.PriceHistory].Prices, len(direct))
	for i, price := range answers[acquisition.PriceHistory].Prices {
		require.Equal(t, fmt.Sprint(direct[i].Day, direct[i].Close), fmt.Sprint(price.Day, price.Close))
	}

	settings.AuthToken = "wrong"
	stranger, _ := connect(t, settings)
	_, err := stranger.Acquire(t.Context(), apple(acquisition.LatestPrice))
	assert.ErrorContains(t, err, "AIP_MCP_YAHOO_AUTH_TOKEN")
}

func TestTheServersTools(t *testing.T) {
	recorded, own := ownServer(t)
	session, err := client.NewInProcessClient(own.mcp)
	require.NoError(t, err)
	_, err = session.Initialize(t.Context(), mcp.InitializeRequest{})
	require.NoError(t, err)
	call := func(name string, more ...any) string {
		args := map[string]any{"globalInstrumentId": string(pumps.InstrumentID), "verifiedYahooSymbol": "AAPL", "region": "USA", "exchange": nil}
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
	recorded.Answer("search", http.StatusOK, fmt.Sprintf(
		`{"news":[{"title":"Made up","link":"https://news.example/a","relatedTickers":["AAPL"],"providerPublishTime":%d}]}`, time.Now().AddDate(0, 0, -3).Unix()))
	require.Len(t, own.mcp.ListTools(), 8)
	for name := range own.mcp.ListTools() {
		assert.Contains(t, call(name), `"exchange":"NMS","currency":"USD"`, name)
	}
	assert.Contains(t, call("get_company_profile"), `"companyName":"Apple Inc."`)
	assert.Contains(t, call("get_analyst_data"), `{"metric":"publicAnalystTargetMedianPrice","value":"257.5","unit":"USD"`)
	assert.Contains(t, call("get_news"), "Made up")
	assert.NotContains(t, call("get_news", "days", 2), "Made up")
	assert.Contains(t, call("get_quote", "verifiedYahooSymbol", "OCDO.L", "region", "EUROPE"), `"price":"3.088"`)

	for want, cases := range map[string][][]any{
		"INVALID_ARGUMENT":  {{"globalInstrumentId", "7"}, {"verifiedYahooSymbol", "../x"}, {"region", "MARS"}, {"quantity", 5}, {"lookbackDays", 1}},
		"IDENTITY_MISMATCH": {{"exchange", "NYSE"}, {"currency", "EUR"}, {"region", "INDIA"}},
		"INCOMPLETE":        {{"verifiedYahooSymbol", "M&M.NS"}},
	} {
		for _, more := range cases {
			assert.Contains(t, call("get_price_history", more...), "YAHOO_MCP_"+want, more)
		}
	}
	for status, want := range map[int]string{429: "RATE_LIMITED", 500: "UPSTREAM_UNAVAILABLE", 504: "UPSTREAM_TIMEOUT", 200: "INVALID_RESPONSE"} {
		recorded.Answer("search", status, "no")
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
	_, own := ownServer(b)
	listener := httptest.NewServer(own.overHTTP(""))
	defer listener.Close()
	settings := settingsFor(listener.URL + "/mcp")
	settings.CapabilitiesJSON = OwnCapabilities()
	ours, _ := connect(b, settings)
	for b.Loop() {
		_, err := ours.Acquire(b.Context(), apple(acquisition.Growth))
		require.NoError(b, err)
	}
}
