package bootstrap_test

import (
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/internal/ledgertest"
)

func liveHeap() uint64 {
	// The second collection empties the pools.
	runtime.GC()
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	return memory.HeapAlloc
}

// A result that points into any part of a ledger keeps all of it, for as long as the result is cached.
func TestNoCachedResultKeepsAnOutdatedLedger(t *testing.T) {
	s := furnished(t, time.Now())
	for name, text := range (ledgertest.Trader{Seed: 1, Trades: 30_000, From: calendar.MustDate("2022-04-01"), To: calendar.Today(time.Now()) - 2}).Files() {
		s.Run("import", s.File(name, text))
	}
	option := "NIFTY " + time.Now().AddDate(0, 2, 0).Format("2 Jan 2006") + " 20000 CE"
	s.Import("date,type,symbol,quantity,price\n2026-01-02,BUY," + option + ",50,100\n2026-01-02,PRICE," + option + ",,110\n")
	token := s.Token("local")
	tools := listTools(s, token)
	outdate := func() uint64 {
		s.Run("profile", "set", "--fy", "2024-25", "--regime", "new", "--salary", "100000")
		s.MCP(token, "portfolio_get_connections", "{}")
		return liveHeap()
	}
	s.MCP(token, "agent_ask", `{"question":"sips"}`) // What it has learnt is read once, and kept.
	before := outdate()
	for _, tool := range tools {
		for _, arguments := range calls(tool) {
			s.MCP(token, tool.Name, arguments)
		}
	}
	s.MCP(token, "portfolio_get_report", `{"report_type":"harvest"}`)
	s.MCP(token, "portfolio_get_report", `{"report_type":"performance","flows":true}`)
	// The ledger's events alone are 10 MB.
	require.Less(t, outdate(), before+6<<20)
}
