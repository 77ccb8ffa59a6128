//go:build bench

package bench

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"agent-gateway/internal/gatewaytest"
)

// addUser returns the server as a new user with these files sees it.
func (s server) addUser(g gateway, name string, files []string) server {
	// In this process, since a thousand users would take minutes of starting others.
	commands := gatewaytest.On(s.B, g.store)
	commands.Run("user", "add", name)
	commands.Run("user", "link", name, "--subject", name)
	commands.Run(append([]string{"import", "--user", name}, files...)...)
	return s.as(name)
}

// BenchmarkAThousandUsers shows that memory stops growing once the caches are full.
func BenchmarkAThousandUsers(b *testing.B) {
	g := newGateway(b)
	s, files := g.serve(), traderFiles(b, 11, 1000)
	year := report("tax_lots", 2025)
	for user := 1; user <= 1000; user++ {
		theirs := s.addUser(g, fmt.Sprint("user", user), files)
		for _, c := range []call{plain(holdingsTool), year, plain("options_get_performance")} {
			theirs.post(s.url+"/mcp", toolCall(c.tool, c.arguments))
		}
		if user%250 == 0 {
			b.ReportMetric(s.megabytes("VmHWM"), fmt.Sprintf("peak-MB-at-%d", user))
		}
	}
}

// BenchmarkANeighboursFlood times a small user's uncached calls while another asks for large reports on 32 connections.
func BenchmarkANeighboursFlood(b *testing.B) {
	g := newGateway(b)
	g.run(append([]string{"import"}, traderFiles(b, 7, 1_000_000)...)...)
	large := g.serve()
	small := large.addUser(g, "small", traderFiles(b, 11, 1000))
	measure := func(name, padding string) {
		times := make([]time.Duration, 200)
		for i := range times {
			time.Sleep(50 * time.Millisecond)
			times[i] = timed(func() {
				small.post(small.url+"/api/agent/v1/tools/"+holdingsTool, "{"+strings.Repeat(" ", i)+padding+"}")
			})
		}
		slices.Sort(times)
		b.ReportMetric(milliseconds(times[100]), name+"-median-ms")
		b.ReportMetric(milliseconds(times[198]), name+"-p99-ms")
	}
	measure("quiet", "")
	flooding, stop := context.WithCancel(b.Context())
	var flood sync.WaitGroup
	for connection := range 32 {
		flood.Go(func() {
			for limit := connection + 1; flooding.Err() == nil; limit += 32 {
				large.post(large.url+"/mcp", toolCall("portfolio_get_report", fmt.Sprintf(`{"report_type":"performance","limit":%d}`, limit)))
			}
		})
	}
	measure("flood", "\n")
	stop()
	flood.Wait()
	b.ReportMetric(large.megabytes("VmHWM"), "peak-MB")
}
