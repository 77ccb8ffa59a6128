//go:build bench

package bench

import (
	"encoding/json"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/tax/law"
	"agent-gateway/internal/ledgertest"
	"agent-gateway/internal/samples"
	"agent-gateway/internal/venv"
)

func BenchmarkTaxBesideCasparser(b *testing.B) {
	text := fundLedger(100_000, "2018-04-01", "2026-03-31")
	path, python := write(b, "funds.csv", text), venv.Python(b, "casparser")
	casparser := func(args ...string) time.Duration {
		output, err := exec.Command(python, append([]string{filepath.Join(samples.ModuleRoot(b), "e2e", "casparser", "gains.py"), path}, args...)...).Output()
		require.NoError(b, err)
		var result struct{ Seconds float64 }
		require.NoError(b, json.Unmarshal(output, &result))
		return time.Duration(result.Seconds * float64(time.Second))
	}
	// As shipped, casparser queries a database for each lot. Ratios are to its arithmetic alone, which is the harder mark.
	b.ReportMetric(milliseconds(casparser()), "casparser-as-shipped-ms")
	peer := medianOf(3, func() time.Duration { return casparser("100") })

	c, closed := ledgertest.Case(b, ledgertest.Records(b, text)), 0
	inMemory := medianOf(9, func() time.Duration {
		runtime.GC()
		return timed(func() {
			c.Snapshot.Book = lots.Replay(c.Portfolio.Ledger)
			// The last year's report assesses every earlier lot too, for the losses that it carries.
			year, err := c.Assess(law.LastYear - 1)
			require.NoError(b, err)
			require.NotNil(b, year.Computation)
			closed = len(c.Snapshot.Disposals)
		})
	})

	g := newGateway(b)
	g.run("import", path)
	report := func() time.Duration { return g.run("report", "tax_lots", "--fy", "2025-26", "--format", "json") }
	cold := medianOf(5, report)
	// The hardest case for the command: every lot is in the year that it prints.
	g.store += ".one-year"
	g.run("import", write(b, "year.csv", fundLedger(100_000, "2025-04-01", "2026-03-31")))
	oneYear := medianOf(5, report)

	b.ReportMetric(float64(closed), "lots")
	for name, took := range map[string]time.Duration{"casparser": peer, "in-memory": inMemory, "command": cold, "command-one-year": oneYear} {
		b.ReportMetric(milliseconds(took), name+"-ms")
		b.ReportMetric(peer.Seconds()/took.Seconds(), name+"-x")
	}
}
