package importing_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/internal/gatewaytest"
)

func TestDatesThatCouldBeReadEitherWayNeedTheirOrder(t *testing.T) {
	for _, c := range []struct{ name, content, tool string }{
		{"ledger.csv", "date,type,symbol,quantity,price\n3/8/2023,BUY,ACME,1,10\n", "portfolio_get_transactions"},
		{"mapped.csv", "Day,Side,Scrip,Qty,Rate\n3/8/2023,Buy,ACME,1,10\n", "portfolio_get_transactions"},
		{"dividends.csv", "Symbol,Ex-date,Qty,Dividend per share,Total dividend\nACME,3/8/2023,1,2,2\n", "portfolio_get_transactions"},
		{"plans.yaml", "goals:\n  - {name: House, target: 5L, by: 3/8/2023}\n", "portfolio_get_goals"},
	} {
		for order, want := range map[string]string{"day-first": "2023-08-03", "month-first": "2023-03-08"} {
			g := gatewaytest.New(t)
			g.Run(saveDayMapping(g, "2023-08-03")...)
			path := g.File(c.name, c.content)
			assert.Contains(t, g.Fail("import", path), "--dates day-first or --dates month-first", c.name)
			g.Run("import", path, "--dates", order)
			assert.Contains(t, g.Run("call", c.tool), want, c.name)
		}
	}
}

func saveDayMapping(g *gatewaytest.Gateway, day string) []string {
	sample := g.File("sample.csv", "Day,Side,Scrip,Qty,Rate\n"+day+",Buy,ACME,1,10\n")
	return []string{"mappings", "save", "any", sample, "--date=Day", "--type=Side", "--symbol=Scrip", "--quantity=Qty", "--price=Rate"}
}

func TestAMappingCanSettleTheOrderOfDates(t *testing.T) {
	g := gatewaytest.New(t)
	save := saveDayMapping(g, "3/8/2023")
	assert.Contains(t, g.Fail(save...), "--day-first or --month-first")
	g.Run(append(save, "--day-first")...)
	g.Run("import", g.File("trades.csv", "Day,Side,Scrip,Qty,Rate\n4/9/2023,Buy,ACME,1,10\n"))
	assert.Contains(t, g.Run("call", "portfolio_get_transactions"), "2023-09-04")
}

func TestALedgerIsMonthFirstOnlyIfItsOwnerSaysSo(t *testing.T) {
	const start = "date,type,symbol,quantity,price\n3/8/2023,BUY,ACME,1,10\n"
	g := gatewaytest.New(t)
	american := g.File("american.csv", start+"3/28/2023,BUY,ACME,1,10\n")
	assert.Contains(t, g.Fail("import", american), "--dates month-first")

	indian := g.File("indian.csv", start+"28/4/2023,BUY,ACME,1,10\n")
	g.Run("import", american, indian, "--dates", "month-first")
	transactions := g.Run("call", "portfolio_get_transactions")
	for _, day := range []string{"2023-03-08", "2023-03-28", "2023-08-03", "2023-04-28"} {
		assert.Contains(t, transactions, day)
	}
}
