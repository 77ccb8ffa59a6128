package sec_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/adapters/providers/yahoo"
	"agent-gateway/domain/research/facts"
	"agent-gateway/internal/replay"
	"agent-gateway/internal/replay/madeup"
)

// assertAgreement compares what was filed with Yahoo's time series, and returns how many figures both have.
func assertAgreement(t *testing.T, filed []facts.Fact, timeSeries ...[]byte) (compared int) {
	slices.Reverse(filed) // the latest restatement first
	for _, content := range timeSeries {
		for _, theirs := range replay.Saved(t, yahoo.SavedFiles{}, content).Evidence.Facts {
			i := slices.IndexFunc(filed, func(f facts.Fact) bool {
				daysApart := max(f.PeriodEnd-theirs.PeriodEnd, theirs.PeriodEnd-f.PeriodEnd)
				return f.Metric == theirs.Metric && f.PeriodType == theirs.PeriodType && daysApart <= 7
			})
			// Yahoo's debt includes leases, and its EBITDA other income.
			if i >= 0 && theirs.Metric != facts.Debt && theirs.Metric != facts.EBITDA {
				compared++
				assert.Equal(t, theirs.Value.String(), filed[i].Value.String(),
					"%s %s %s", theirs.Metric, theirs.PeriodType, theirs.PeriodEnd)
			}
		}
	}
	return compared
}

func TestTheSameAccountsReadAlikeFromTheSECAndYahoo(t *testing.T) {
	filed := statements(t, replay.SEC(t), "0009000001").Facts
	assert.Equal(t, 22, assertAgreement(t, filed, madeup.File(t, "yahoo", "timeseries_LNTN_all.json")))
}
