package taxes_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/internal/gatewaytest"
)

// ALPHA is also traded within a day. SPLITCO splits ten for one, and IPOCO was allotted: no tradebook shows either.
const tradebook = `symbol,isin,trade_date,trade_type,quantity,price,trade_id,exchange,segment
ALPHA,INEZ01Z01011,2022-05-02,buy,10,100,1,NSE,EQ
SPLITCO,INEZ03Z01017,2022-05-02,buy,5,1000,2,NSE,EQ
ALPHA,INEZ01Z01011,2023-03-01,buy,10,120,3,NSE,EQ
ALPHA,INEZ01Z01011,2023-06-01,sell,15,150,4,NSE,EQ
ALPHA,INEZ01Z01011,2023-07-03,buy,4,160,5,NSE,EQ
ALPHA,INEZ01Z01011,2023-07-03,sell,4,155,6,NSE,EQ
SPLITCO,INEZ03Z01025,2023-08-01,sell,50,110,7,NSE,EQ
IPOCO,INEZ06Z01010,2023-09-01,sell,20,200,8,NSE,EQ
`

func TestATradebookGivesFirstInFirstOutProfits(t *testing.T) {
	g := gatewaytest.New(t)
	g.Run("import", g.File("tradebook-XZ0009-EQ.csv", tradebook))
	year := lots(g, "2023-24")
	var gains []string
	for _, lot := range year.Lots {
		assert.True(t, lot.Cost.Decimal().IsPos(), lot.Symbol)
		if lot.Symbol == "ALPHA" {
			gains = append(gains, shown(lot.Term, lot.Gain))
		}
	}
	// 10 × (150 - 100), 5 × (150 - 120), and 4 × (155 - 160).
	assert.ElementsMatch(t, []string{"LONG 500.00", "SHORT 150.00", "INTRADAY -20.00"}, gains)
	assert.Contains(t, shown(year.Unresolved), "UNMATCHED_SELL IPOCO")
}

func TestATradebookBecomesCompleteByItsOwnFixes(t *testing.T) {
	g := gatewaytest.New(t)
	g.Run("import", g.File("tradebook-XZ0009-EQ.csv", tradebook))
	answers := map[string][]string{"SPLITCO": {"2022-10-03", "10:1"}, "IPOCO": {"2023-02-01", "170", "", "IPO"}}
	for round := 0; lots(g, "2023-24").Status != "COMPLETE"; round++ {
		require.Less(t, round, 3, lots(g, "2023-24").Unresolved)
		var filled strings.Builder
		for line := range strings.Lines(g.Run("report", "gaps", "--fy", "2023-24", "--format", "csv")) {
			answer, found := answers[strings.Split(line, ",")[4]]
			if !found {
				answer = []string{"yes"}
			}
			filled.WriteString(fillIn(line, answer...))
		}
		g.Import(filled.String())
	}
	year := lots(g, "2023-24")
	// IPOCO adds 20 × (200 - 170) to the short term, and SPLITCO 5,500 - 5,000 to the long.
	assert.Equal(t, "750.00 1000.00 -20.00", shown(year.STCG, year.LTCG, year.Speculative))
}
