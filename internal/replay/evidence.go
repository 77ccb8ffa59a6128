package replay

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

// Now is later than every made-up answer and every recording.
var Now = time.Date(2026, time.October, 1, 12, 0, 0, 0, time.UTC)

// Facts returns the facts of one metric and period, in the order given.
func Facts(
	evidence acquisition.Evidence, metric facts.Metric, period facts.PeriodType, end string,
) (found []facts.Fact) {
	for _, fact := range evidence.Facts {
		if fact.Metric == metric && fact.PeriodType == period && fact.PeriodEnd.String() == end {
			found = append(found, fact)
		}
	}
	return found
}

// Value writes the last of those facts as "94036000000 USD", or nothing if there is none.
func Value(evidence acquisition.Evidence, metric facts.Metric, period facts.PeriodType, end string) (value string) {
	for _, fact := range Facts(evidence, metric, period, end) {
		value = fact.Value.String() + " " + fact.Unit
	}
	return value
}

// Snapshots writes each snapshot as Value does.
func Snapshots(evidence acquisition.Evidence) map[facts.SnapshotMetric]string {
	values := map[facts.SnapshotMetric]string{}
	for _, s := range evidence.Snapshots {
		values[s.Metric] = s.Value.String() + " " + s.Unit
		if s.Text != "" {
			values[s.Metric] = s.Text
		}
	}
	return values
}

// Code returns the code of a provider's failure, or nothing for success.
func Code(err error) acquisition.Code {
	if err == nil {
		return ""
	}
	return acquisition.FailureOf(err).Code
}

// Saved reads a file that the reader must recognise and accept.
func Saved(t testing.TB, reader ports.SavedFileReader, content []byte) acquisition.SavedFile {
	t.Helper()
	file, recognised, err := reader.ReadSaved(content, Now)
	require.NoError(t, err)
	require.True(t, recognised)
	RequireSound(t, file.Evidence)
	return file
}

// FuzzSaved checks that whatever a file holds, the reader declines it, explains its fault, or gives sound records.
func FuzzSaved(f *testing.F, reader ports.SavedFileReader, seeds ...string) {
	for _, seed := range seeds {
		Saved(f, reader, []byte(seed))
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, content []byte) {
		file, _, err := reader.ReadSaved(content, Now)
		if err != nil {
			require.True(t, fault.Is(err, fault.Invalid), err)
			return
		}
		RequireSound(t, file.Evidence)
	})
}

// RequireSound checks what the ports promise of every record.
func RequireSound(t testing.TB, evidence acquisition.Evidence) {
	t.Helper()
	for _, f := range evidence.Facts {
		sound := !f.PeriodEnd.IsZero() && f.PeriodType != "" && f.Basis != "" && f.Unit != "" && f.Source.URL != "" &&
			f.Source.Provider != ""
		require.True(t, sound, "%+v", f)
	}
	for _, p := range evidence.Prices {
		require.True(t, p.Close.IsPos() && len(p.Currency) == 3 && !p.Day.IsZero() && p.Source.URL != "", "%+v", p)
	}
	for _, s := range evidence.Splits {
		require.True(t, s.New.IsPos() && s.Old.IsPos(), "%+v", s)
	}
	for _, s := range evidence.Shareholding {
		require.True(t, !s.PeriodEnd.IsZero() && s.Source.URL != "", "%+v", s)
	}
	for _, e := range append(evidence.News, evidence.Events...) {
		require.True(t, e.Headline != "" && e.Source.URL != "" && !e.Source.PublishedAt.IsZero(), "%+v", e)
	}
}
