package planfile

import (
	"context"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"agent-gateway/domain/portfolio/planning"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

const clean = `# Ours
liabilities:
  - name: Home
    principal: 50,00,000
    prepayments:
      2025-04-01: 2L
watchlist:
  - INFY
`

func load(text string) (planning.Plans, error) {
	entries, err := Read(context.Background(), ports.File{Content: []byte(text)})
	if err != nil {
		return nil, err
	}
	plans, _, err := planning.Plans{}.Merge(entries)
	return plans, err
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	want, err := load(clean)
	require.NoError(t, err)
	require.Len(t, want, 2)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	require.NoError(t, err)
	for _, text := range []string{
		"\ufeff" + clean, utf16, strings.ReplaceAll(clean, "\n", "\r\n"), "---\n\n" + clean + "goals:\n",
		strings.NewReplacer("liabilities", "Loans", "principal", "Principal", "watchlist", "---\nWatchlist").Replace(clean),
		strings.Replace(clean, "  2025-04-01", "- 1-4-2025", 1),
	} {
		got, err := load(text)
		require.NoError(t, err, text)
		assert.Equal(t, want, got, text)
	}
}

func TestErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		strings.Replace(clean, "50,00,000", "lots", 1):              "line 4, principal: \"lots\" is not an amount",
		strings.Replace(clean, "    principal", "\tprincipal", 1):   "line 3: found a tab",
		strings.Replace(clean, "watchlist", "wishlist", 1):          "line 7: \"wishlist\" is not a kind of plan",
		strings.Replace(clean, "    principal: 50,00,000\n", "", 1): "line 3, principal: a liability needs it",
		clean + "  - infy\n":      "line 9, name: the watch on line 8 is also named",
		"goals:\n  name: House\n": "line 2: start each plan with a dash",
		"goals:\n  - &a [x]\n":    "line 2: expected a plain value",
		"goals:\n  - {name: House, target: 1,00,000, by: 2030-1-1}\n": "line 2: within braces, write amounts without commas",
	} {
		_, err := load(text)
		assert.ErrorContains(t, err, want)
	}
	_, err := load(clean + strings.Repeat("#\n", maxBytes))
	assert.True(t, fault.Is(err, fault.TooLarge))
}

func TestOtherFilesAreNotRecognised(t *testing.T) {
	for _, text := range []string{"", "date,type,note\n2024-01-01,BUY,\"x\ngoals:\n\"\n", "Client: AB1234\ndate,type\n", `{"goals": []}`} {
		_, err := Read(context.Background(), ports.File{Content: []byte(text)})
		assert.ErrorIs(t, err, ports.ErrUnrecognised, text)
	}
}

func FuzzRead(f *testing.F) {
	f.Add(clean)
	f.Add("sips:\n- {name: &n a, amount: 1k, start: 2020-1-1, note: *n}\ngoals: [{name: b, target: 1, by: 2030-1-1, holdings: [a, b]}]")
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := load(text); err != nil && fault.Is(err, fault.Internal) {
			require.ErrorIs(t, err, ports.ErrUnrecognised)
		}
	})
}
