//go:build bench

package bench

import (
	"cmp"
	"fmt"
	"os/exec"
	"regexp"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/internal/ledgertest"
	"agent-gateway/internal/samples"
)

const holdingsTool = "portfolio_get_holdings"

func fiftyHoldings(b *testing.B) string {
	return write(b, "funds.csv", ledgertest.Funds{Seed: 7, Funds: 50, Transactions: 1000, From: calendar.MustDate("2020-04-01"), To: calendar.MustDate("2026-03-31")}.CSV())
}

// peerEnvironment gives a peer our realm and our own result, so that the bytes are alike.
func (s server) peerEnvironment() []string {
	return []string{
		"PEER_JWKS=" + write(s.B, "jwks.json", s.post(s.realm, "")), "PEER_ISSUER=" + s.realm, "PEER_AUDIENCE=" + audience,
		"PEER_RESULT=" + write(s.B, "result.json", s.post(s.url+"/api/agent/v1/tools/"+holdingsTool, "{}")),
	}
}

func BenchmarkHoldingsBesideTheGoPeer(b *testing.B) {
	g, peerBinary := newGateway(b), build(b, samples.Path(b, "..", "bench", "go_peer"))
	portfolio := fiftyHoldings(b)
	for _, database := range databases {
		b.Run(database.name, func(b *testing.B) {
			g.B, g.store = b, database.create(b)
			g.run("import", portfolio)
			ours := g.serve()
			b.ReportMetric(ours.megabytes("VmRSS"), "idle-MB")
			b.ReportMetric(ours.megabytes("RssFile"), "idle-of-binary-MB")
			address := freeAddress(b)
			command := exec.Command(peerBinary, address)
			command.Env = ours.peerEnvironment()
			peer := ours.start(command, address)
			b.ReportMetric(float64(len(ours.post(ours.url+"/mcp", toolCall(holdingsTool, "{}")))), "reply-bytes")

			targets, runs := map[string]string{"ours": ours.url + "/mcp", "peer": peer.url + "/mcp", "limit": peer.url + "/floor"}, map[string][]load{}
			for range 3 {
				for name, url := range targets {
					runs[name] = append(runs[name], ours.load(url))
				}
			}
			for name := range targets {
				slices.SortFunc(runs[name], func(a, b load) int { return cmp.Compare(a.perSecond, b.perSecond) })
				b.ReportMetric(runs[name][1].perSecond, name+"-calls/s")
				b.ReportMetric(milliseconds(runs[name][1].p99), name+"-p99-ms")
			}
			b.ReportMetric(runs["ours"][1].perSecond/runs["peer"][1].perSecond, "x-peer")
		})
	}
}

type load struct {
	perSecond float64
	p99       time.Duration
}

var wrkFigures = regexp.MustCompile(`(?s)99%\s+(\S+).*Requests/sec:\s+(\S+)`)

// load calls the holdings tool on 32 connections for six seconds.
func (s server) load(url string) (result load) {
	script := write(s.B, "call.lua", fmt.Sprintf("wrk.method = 'POST'\nwrk.body = [[%s]]\n", toolCall(holdingsTool, "{}")))
	output, err := exec.Command("wrk", "-t1", "-c32", "-d6s", "--latency", "-s", script, "-H", "Authorization: Bearer "+s.token,
		"-H", "Content-Type: application/json", "-H", "Accept: application/json, text/event-stream", "-H", "MCP-Protocol-Version: 2025-06-18", url).Output()
	require.NoError(s, err, "wrk must be installed")
	require.NotContains(s, string(output), "Non-2xx")
	figures := wrkFigures.FindStringSubmatch(string(output))
	result.p99, err = time.ParseDuration(figures[1])
	require.NoError(s, err)
	result.perSecond, err = strconv.ParseFloat(figures[2], 64)
	require.NoError(s, err)
	return result
}
