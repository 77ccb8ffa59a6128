package backup_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/demo"
	"agent-gateway/application/portfolio"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/samples"
	"agent-gateway/internal/testdb"
)

const oddities = `date,type,account,symbol,quantity,price,amount,note,ratio,to_symbol,cost_share,to_account,acquired_on,currency,fx_rate
2023-01-02,BUY,odd,ODD,10,100,,"=HYPERLINK(""x"")
it's ₹ \ ?0",,,,,,,
2023-01-02,BUY,odd,ODD,10,100,,,,,,,,,
2023-01-02,BUY,odd,ODD,10,100,,,,,,,,,
2023-02-01,DEMERGER,,ODD,,,,,1:2,SPUN,0,,,,
2023-03-01,TRANSFER,odd,ODD,5,,,,,,,even,,,
2023-04-03,TRANSFER_IN,odd,FREE,5,0,,,,,,,2020-01-01,USD,74.5
`

func furnished(t *testing.T) *gatewaytest.Gateway {
	g := gatewaytest.New(t)
	files, err := demo.Files()
	require.NoError(t, err)
	for _, file := range files {
		if file.Name == "ledger.csv" || file.Name == "plans.yaml" {
			g.Run("import", g.File(file.Name, string(file.Content)))
		}
	}
	g.Import("date,type,symbol,quantity,price\n2024-01-01,BUY,UNDONE,1,1\n")
	g.Run("imports", "undo", "2")
	g.Import(oddities)
	g.Run("user", "link", "local", "--subject", "a-subject")
	return g
}

// body is an export without its time, and the digest that covers it.
func body(export string) []string {
	lines := strings.Split(export, "\n")
	return lines[1 : len(lines)-2]
}

func TestAnExportCarriesEverythingToEitherDatabaseAndBack(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		from, to, back := furnished(t), gatewaytest.On(t, location), gatewaytest.New(t)
		export := from.Run("export")
		assert.NotContains(t, export, "a-subject")
		file := to.File("export.jsonl", strings.ReplaceAll(export, "\n", "\r\n"))
		to.Run("restore", file, "--user", "Asha")
		to.Run("restore", file, "--user", "ravi")
		back.Run("restore", back.File("again.jsonl", to.Run("export", "--user", "asha")))
		assert.Equal(t, body(export), body(back.Run("export")))
		for _, command := range [][]string{{"imports", "list", "--json"}, {"plan", "list"}, {"report", "tax_lots", "--fy", "2024-25"}, {"call", "portfolio_get_transactions", `{"limit":1000}`}} {
			assert.Equal(t, from.Run(command...), to.Run(append(command, "--user", "asha")...), command)
		}
		assert.Contains(t, to.Import(oddities, "--user", "asha"), "0 added")
		assert.Contains(t, to.Run("plan", "list"), "No plans")
	})
}

func TestRestoreChangesNothingUnlessItCanDoItAll(t *testing.T) {
	export := furnished(t).Run("export")
	g := gatewaytest.New(t)
	g.Run("plan", "add", "watch", "MINE")
	lines := strings.SplitAfter(export, "\n")
	for text, want := range map[string]string{
		export[:len(export)/2]:                                   "cut short",
		strings.Join(lines[:len(lines)-2], ""):                   "cut short",
		strings.Replace(export, "NILGIRITEA", "NILGIRITEE", 1):   "altered",
		export + export:                                          "altered",
		strings.Replace(export, `"version":1`, `"version":2`, 1): "newer",
		oddities: "not a file that export wrote",
		"":       "not a file that export wrote",
	} {
		assert.Contains(t, g.Fail("restore", g.File("x", text), "--replace"), want)
	}
	whole := g.File("x", export)
	assert.Contains(t, g.Fail("restore", whole), "already has data")
	assert.Contains(t, g.Fail("restore", whole, "--user", "a b"), "a user's name")
	assert.Equal(t, "watch     MINE instrument=MINE\n", g.Run("plan", "list"))
	g.Run("restore", whole, "--replace")
	assert.Equal(t, body(export), body(g.Run("export")))
}

func TestAnExportIsPrivateAndOverwritesNothing(t *testing.T) {
	g, path := gatewaytest.New(t), filepath.Join(t.TempDir(), "mine.jsonl")
	g.Run("export", path)
	assert.Contains(t, g.Fail("export", path), "exists")
	require.NoError(t, os.Chmod(path, 0o644))
	g.Run("export", path, "--replace")
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o600), info.Mode().Perm())
	left, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, left, 1)
}

func TestTheCSVImportsAsTheSameLedger(t *testing.T) {
	from, to := furnished(t), gatewaytest.New(t)
	text := from.Run("export", "--format", "csv")
	assert.Contains(t, text, `"'=HYPERLINK`)
	to.Import(text)
	assert.Equal(t, text, to.Run("export", "--format", "csv"))
	sources := regexp.MustCompile(`"source":\{[^}]*\}`)
	for _, command := range [][]string{{"call", "portfolio_get_transactions", `{"limit":1000}`}, {"call", "portfolio_get_holdings"}, {"report", "tax_lots", "--fy", "2024-25"}} {
		assert.Equal(t, sources.ReplaceAllString(from.Run(command...), ""), sources.ReplaceAllString(to.Run(command...), ""), command)
	}
	assert.Contains(t, from.Import(text), "0 added")
}

func TestTheCSVOfStatementsCountsNothingTwice(t *testing.T) {
	assertTheCSVCountsNothingTwice(t, filepath.Join(samples.ModuleRoot(t), "adapters/statements/testdata/brokers/*.csv"))
}

func TestRealSamples(t *testing.T) {
	assertTheCSVCountsNothingTwice(t, samples.Path(t, "statements", "*", "*.*"))
}

func assertTheCSVCountsNothingTwice(t *testing.T, pattern string) {
	paths, err := filepath.Glob(pattern)
	require.NoError(t, err)
	figures := func(g *gatewaytest.Gateway) (all []string) {
		var held portfolio.Holdings
		require.NoError(t, json.Unmarshal([]byte(g.Run("call", "portfolio_get_holdings", `{"limit":1000}`)), &held))
		for _, h := range held.Holdings {
			all = append(all, h.Symbol+" "+h.Quantity.String())
		}
		return all
	}
	checked := 0
	for _, path := range paths {
		from, to := gatewaytest.New(t), gatewaytest.New(t)
		if _, _, code := from.Try("import", path); code != 0 {
			continue
		}
		text, notices, _ := from.Try("export", "--format", "csv")
		assert.Contains(t, from.Import(text), " 0 added", path)
		if to.Import(text); notices == "" {
			checked++
			assert.ElementsMatch(t, figures(from), figures(to), path)
		}
	}
	assert.Greater(t, checked, 5)
}
