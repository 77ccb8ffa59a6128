package demo_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/demo"
	"agent-gateway/domain/research/company"
	"agent-gateway/domain/research/thesis"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/internal/evidence"
)

func TestTheMadeUpThesesShowEveryStatusWheneverTheDemoStarts(t *testing.T) {
	for day := 0; day < 366; day += 23 {
		now := evidence.Now.AddDate(0, 0, day)
		companies, findings := demo.Research(now)
		dossiers, theses, err := demo.Dossiers(now)
		require.NoError(t, err)
		statuses := map[string]thesis.Status{}
		for _, held := range theses {
			i := slices.IndexFunc(companies, func(c instrument.Instrument) bool { return c.ID == held.InstrumentID })
			statuses[held.Symbol] = held.Judge(company.New(companies[i], findings[i].Evidence), now).Status
		}
		require.Equal(t, map[string]thesis.Status{
			"THARSOLAR": thesis.Broken, "KONKANPORT": thesis.Weakening, "MALWAPHARM": thesis.Unknown, "TAPTISOFT": thesis.Intact, "DECCANBANK": thesis.Intact,
		}, statuses, now)
		for _, d := range dossiers[len(theses):] {
			require.Equal(t, "FULL", d.Status, "%s at %s", d.Symbol, now)
			require.NotEmpty(t, d.Proposed)
		}
	}
}
