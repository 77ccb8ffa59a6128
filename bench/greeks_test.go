//go:build bench

package bench

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/reference"
	"agent-gateway/domain/options/chains"
	"agent-gateway/domain/options/pricing"
	"agent-gateway/e2e/quantlib"
	"agent-gateway/internal/samples"
	"agent-gateway/ports"
)

// valueChains gives every option its implied volatility and Greeks, as the product does: forward prices and decimals included.
func valueChains(chains []*chains.Chain, into []pricing.Valuation) []pricing.Valuation {
	for _, chain := range chains {
		for i := range chain.Series {
			pricer := pricing.NewPricer(chain, &chain.Series[i])
			for _, q := range pricer.Quotes {
				if q.Kind.IsOption() {
					v, _ := pricer.ValueQuote(q)
					into = append(into, v)
				}
			}
		}
	}
	return into
}

// BenchmarkGreeks times a whole F&O bhavcopy on one thread each. QuantLib gets ready floats, and neither side's reading is timed.
func BenchmarkGreeks(b *testing.B) {
	const name = "BhavCopy_NSE_FO_0_0_0_20250911_F_0000.csv.zip"
	published, err := reference.ReadDerivatives(b.Context(), ports.File{Name: name, Content: samples.Read(b, "reference", name)})
	require.NoError(b, err)
	valued := valueChains(published.Chains, nil)
	cases := make([]quantlib.Case, len(valued))
	for i, v := range valued {
		cases[i] = quantlib.Case{Model: v.Model, Given: v.Price}
	}

	var ours, theirs []float64
	var reply quantlib.Reply
	for range 5 {
		began := time.Now()
		valued = valueChains(published.Chains, valued[:0])
		ours = append(ours, time.Since(began).Seconds())
		reply = quantlib.Ask(b, "price", cases)
		theirs = append(theirs, reply.Seconds)
	}
	solved := 0
	for i, answer := range reply.Answers {
		if v := valued[i]; answer.Implied == nil || *answer.Implied == 0 {
			require.Zero(b, v.Volatility, "%+v", v)
		} else if v.Volatility > 0 {
			require.InDelta(b, *answer.Implied, v.Volatility, 1e-4, "%+v", v)
			solved++
		}
	}
	slices.Sort(ours)
	slices.Sort(theirs)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(len(cases)), "options")
	b.ReportMetric(float64(solved), "solved")
	b.ReportMetric(1000*ours[2], "gateway-ms")
	b.ReportMetric(1000*theirs[2], "quantlib-ms")
	b.ReportMetric(theirs[2]/ours[2], "times-faster")
}
