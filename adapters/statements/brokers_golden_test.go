package statements_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/statements"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

func brokerFixtures(t testing.TB) []ports.File {
	paths, err := filepath.Glob("testdata/brokers/*.[cx][sm][vl]")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	files := make([]ports.File, len(paths))
	for i, path := range paths {
		files[i] = ports.File{Name: filepath.Base(path), Content: []byte(brokerFixture(t, filepath.Base(path))), SavedOn: calendar.MustDate("2025-01-31")}
	}
	return files
}

func brokerFixture(t testing.TB, name string) string {
	content, err := os.ReadFile(filepath.Join("testdata/brokers", name))
	require.NoError(t, err)
	return string(content)
}

// describeEvents includes the keys: ledgers have stored them, so a change would import old rows again.
func describeEvents(s ports.Statement) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s %s %s %s\n", s.Format, s.Origin.Institution, s.ClientID, s.PAN)
	for _, e := range s.Events {
		details, _ := json.Marshal(e.Details())
		line := fmt.Sprintf("%s %s %s %s %s %s %s quantity=%s price=%s amount=%s charges=%s stt=%s %s %s key=%s",
			e.Date, e.Time, e.Type, e.Symbol, e.ISIN, e.Label, e.Exchange, e.Quantity, e.Price, e.Amount, e.Charges, e.STT, e.STTPaid, details, e.Key)
		fmt.Fprintln(&text, strings.Join(strings.Fields(line), " "))
	}
	return text.String()
}

func describeOrigin(origin ledger.Origin) string {
	period := "no stated period"
	if origin.Period != (calendar.Span{}) {
		period = fmt.Sprintf("%s to %s", origin.Period.From, origin.Period.To)
	}
	return fmt.Sprintf("%s of %v, %s", origin.Kind, origin.Segments, period)
}

// Set UPDATE_GOLDEN=1 to write the expected files again.
func TestBrokersFilesGiveTheirGoldenEvents(t *testing.T) {
	for _, file := range brokerFixtures(t) {
		t.Run(file.Name, func(t *testing.T) {
			statement, err := statements.Reader{}.Read(t.Context(), file)
			require.NoError(t, err)
			got := describeEvents(statement) + describeOrigin(statement.Origin) + "\n"
			for _, row := range statement.Ignored {
				got += fmt.Sprintf("row %d ignored: %s\n", row.Row, row.Why)
			}
			if os.Getenv("UPDATE_GOLDEN") != "" {
				require.NoError(t, os.WriteFile("testdata/brokers/"+file.Name+".golden", []byte(got), 0o600))
			}
			require.Equal(t, brokerFixture(t, file.Name+".golden"), got)
		})
	}
}

func FuzzBrokersFiles(f *testing.F) {
	for _, file := range brokerFixtures(f) {
		f.Add(file.Content)
	}
	f.Fuzz(readsOrRefuses)
}

func TestBrokersFilesWithCellsSwappedAreReadOrRefused(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	cell := regexp.MustCompile(`[^,"\n]+`)
	for _, file := range brokerFixtures(t) {
		cells := append(cell.FindAllString(string(file.Content), -1), slices.Repeat([]string{"", "0", "-1", "0.0000000000000000001", "999999999999999999"}, 10)...)
		for range 100 {
			readsOrRefuses(t, cell.ReplaceAllFunc(file.Content, func(own []byte) []byte {
				if random.IntN(len(cells)) < 3 {
					return []byte(cells[random.IntN(len(cells))])
				}
				return own
			}))
		}
	}
}

func readsOrRefuses(t *testing.T, content []byte) {
	statement, err := statements.Reader{}.Read(t.Context(), ports.File{Name: "any.csv", Content: content})
	if err != nil {
		require.NotEqual(t, fault.Internal, fault.From(err).Kind, err)
		return
	}
	for _, e := range statement.Events {
		require.NotEmpty(t, e.Key)
		require.Equal(t, statement.Undated, e.Date.IsZero(), "%s", content)
		// Only a balance can be short.
		require.False(t, e.Quantity.IsNeg() && e.Type != ledger.Balance || e.Amount.IsNeg(), "%s", content)
	}
}
