package research_test

import (
	"bytes"
	"cmp"
	"fmt"
	"net/http"
	"path"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"agent-gateway/application/research"
	"agent-gateway/domain/research/throttle"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/replay"
	"agent-gateway/internal/samples"
)

// BenchmarkReads times each read over HTTP, on Apple's whole filing history among the SEC's ten thousand tickers.
func BenchmarkReads(b *testing.B) {
	g := gatewaytest.New(b).Offline()
	g.Env["AGENT_RATE_LIMIT_PER_SECOND"], g.Env["AGENT_LOG_LEVEL"] = "0", "info"
	files := []string{"import"}
	for _, file := range []string{"sec/company_tickers.json.gz", "sec/companyfacts_AAPL.json.gz", "yahoo/summary_AAPL.json", "yahoo/chart_AAPL_6mo.json"} {
		files = append(files, samples.Path(b, "providers", file))
	}
	g.Run(files...)
	s := g.Serve()
	token := s.Token("local")
	for name, read := range map[string]func() gatewaytest.Reply{
		"mcp/facts":     func() gatewaytest.Reply { return s.MCP(token, "research_get_facts", `{"instrument":"AAPL"}`) },
		"mcp/readiness": func() gatewaytest.Reply { return s.MCP(token, "research_get_readiness", `{"instrument":"AAPL"}`) },
		"mcp/analysis": func() gatewaytest.Reply {
			return s.MCP(token, "research_get_analysis", `{"instrument":"AAPL","allow_partial":true}`)
		},
		"rest/readiness": func() gatewaytest.Reply { return s.Send(http.MethodGet, "/api/v1/research/readiness/AAPL", token, "") },
		"rest/analysis": func() gatewaytest.Reply {
			return s.Send(http.MethodPost, "/api/v1/research/analysis/AAPL", token, `{"allowPartial":true}`)
		},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				require.Greater(b, len(read().Body), 10_000)
			}
		})
	}
	b.Run("cli/analyse", func(b *testing.B) {
		for b.Loop() {
			g.Run("research", "analyse", "AAPL", "--allow-partial")
		}
	})
}

// BenchmarkEnsureFiftyCompanies gives each Apple's recordings. x-floor is the time taken over the least that the rate limits allow.
func BenchmarkEnsureFiftyCompanies(b *testing.B) {
	const yahooRate = 5
	for b.Loop() {
		w := newWorld(b, "2026-04-01").recorded()
		w.policy.Budget = 25 * time.Second
		w.traffic.Limits = map[source.Provider]throttle.Limits{source.Yahoo: {PerSecond: yahooRate}, source.SEC: {PerSecond: 9}}
		for part, file := range map[string]string{"/chart/": "chart_AAPL_6mo.json", "/quote?": "quote_AAPL.json", "/quoteSummary/": "summary_AAPL.json"} {
			recording := replay.Recording(b, "yahoo", file)
			w.yahoo.Handle(part, func(rw http.ResponseWriter, r *http.Request) {
				symbol := cmp.Or(r.URL.Query().Get("symbols"), path.Base(r.URL.Path))
				_, _ = rw.Write(bytes.ReplaceAll(recording, []byte("AAPL"), []byte(symbol)))
			})
		}
		r := w.start()
		var portfolio []instrument.Instrument
		for i := range 50 {
			portfolio = append(portfolio, r.known(fmt.Sprint("US:S", i), symbols{source.Yahoo: fmt.Sprint("S", i), source.SEC: "0000320193"}))
		}
		began := time.Now()
		results, err := r.ensurer.EnsureAll(b.Context(), portfolio, research.Target{})
		require.NoError(b, err)
		b.ReportMetric(time.Since(began).Seconds()*yahooRate/float64(w.yahoo.Requests("")), "x-floor")
		b.ReportMetric(float64(w.requests()), "requests")
		for _, result := range results {
			require.Empty(b, result.Refresh.Failures)
		}
	}
}
