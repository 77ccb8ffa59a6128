package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/internal/gatewaytest"
)

func TestAFilesNameChoosesItsFormatUnlessTheFlagDoes(t *testing.T) {
	g := gatewaytest.New(t)
	g.Import("date,type,symbol,quantity,price\n2024-05-02,BUY,PUMPS,10,100\n")
	for _, c := range []struct{ command, name, starts string }{
		{"report open_lots --output", "lots.XLSX", "PK"},
		{"report open_lots --output", "lots.json", "{"},
		{"report open_lots --output", "lots.csv", "symbol,"},
		{"report open_lots --output", "lots.txt", "Financial year"},
		{"report open_lots --format json --output", "lots.csv", "{"},
		{"export", "ledger.csv", "date,"},
		{"export", "mine.jsonl", "{"},
		{"export --format full", "mine.csv", "{"},
	} {
		path := filepath.Join(t.TempDir(), c.name)
		g.Run(append(strings.Fields(c.command), path)...)
		written, err := os.ReadFile(path)
		require.NoError(t, err)
		assert.Equal(t, c.starts, string(written[:len(c.starts)]), c)
	}
}

func TestAProfilesAmountsAreReadAsAPlansAre(t *testing.T) {
	g := gatewaytest.New(t)
	for _, typed := range []string{"1850000", "18,50,000", "₹18.5L"} {
		assert.Contains(t, g.Run("profile", "set", "--fy", "2024-25", "--salary", typed), "18,50,000.00")
	}
	assert.Contains(t, g.Fail("profile", "set", "--fy", "2024-25", "--salary", "1850000,50"), "is not an amount")
}
