package sec_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/adapters/providers/yahoo"
	"agent-gateway/domain/research/facts"
	"agent-gateway/internal/replay"
)

// Yahoo's data vendor reads the same filings by its own rules, derived quarters included.
func TestAppleAgreesWithYahoo(t *testing.T) {
	filed := statements(t, "0000320193").Facts
	slices.Reverse(filed) // the latest restatement first
	compared := 0
	for _, name := range []string{"timeseries_AAPL_annual.json", "timeseries_AAPL_quarterly.json", "timeseries_AAPL_quarterly_2025.json"} {
		for _, theirs := range replay.Saved(t, yahoo.SavedFiles{}, replay.Recording(t, "yahoo", name)).Evidence.Facts {
			i := slices.IndexFunc(filed, func(f facts.Fact) bool {
				return f.Metric == theirs.Metric && f.PeriodType == theirs.PeriodType && max(f.PeriodEnd-theirs.PeriodEnd, theirs.PeriodEnd-f.PeriodEnd) <= 7
			})
			// Yahoo's debt includes leases, and its EBITDA other income.
			if i >= 0 && theirs.Metric != facts.Debt && theirs.Metric != facts.EBITDA {
				compared++
				assert.Equal(t, theirs.Value.String(), filed[i].Value.String(), "%s %s %s", theirs.Metric, theirs.PeriodType, theirs.PeriodEnd)
			}
		}
	}
	assert.Greater(t, compared, 100)
	t.Log(compared)
}
