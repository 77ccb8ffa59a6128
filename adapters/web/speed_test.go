package web_test

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/internal/gatewaytest"
)

// BenchmarkPages sets each page beside the REST calls of the tools behind it, on 100,000 trades in 500 shares.
func BenchmarkPages(b *testing.B) {
	var ledger strings.Builder
	ledger.WriteString("date,type,symbol,asset_class,quantity,price,stt_paid\n2026-03-31,PRICE,S0,,,100,\n")
	for i := range 100_000 {
		fmt.Fprintf(&ledger, "%s,%s,S%d,LISTED_EQUITY,%d,%d,yes\n", calendar.MustDate("2019-01-01").AddDays(i/40), []string{"BUY", "SELL"}[i/500%2], i%500, 10-i/500%2, 100+i%97)
	}
	g := gatewaytest.New(b).Offline()
	g.Env["AGENT_RATE_LIMIT_PER_SECOND"] = "0"
	g.Import(ledger.String())
	user := enter(g.Serve(), "local")
	token := user.Token("local")
	const sources, report, year = `connections {"limit":1}`, `report {"report_type":`, `,"financial_year":"2024-25","limit":`
	for _, page := range [][]string{
		{"/?", sources, report + `"performance","limit":1}`, report + `"summary"}`, `income {"limit":1}`},
		{"/holdings?", sources, `holdings {"limit":1000}`},
		{"/holdings/transactions?", sources, `transactions {}`},
		{"/tax?fy=2024-25", sources, report + `"tax_lots"` + year + `1}`, report + `"gaps"` + year + `8}`},
	} {
		callTools := func() {
			for _, call := range page[1:] {
				tool, arguments, _ := strings.Cut(call, " ")
				require.Equal(b, http.StatusOK, user.REST(token, "portfolio_get_"+tool, arguments).Status)
			}
		}
		user.page(page[0])
		callTools()
		b.Run(page[0]+"/page", func(b *testing.B) {
			for b.Loop() {
				user.page(page[0])
			}
		})
		b.Run(page[0]+"/tools", func(b *testing.B) {
			for b.Loop() {
				callTools()
			}
		})
		// A write outdates every cache, so these include the replay.
		for name, work := range map[string]func(){"page": func() { user.page(page[0]) }, "tools": func() { callTools() }} {
			b.Run(page[0]+"/"+name+"-after-a-write", func(b *testing.B) {
				for b.Loop() {
					user.change("/tax/profile?fy=2020-21", "regime", "new")
					work()
				}
			})
		}
	}
}
