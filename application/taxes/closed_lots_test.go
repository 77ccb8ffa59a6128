package taxes_test

import (
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/internal/gatewaytest"
)

const activityWithClosedLots = `Statement,Header,Field Name,Field Value
Statement,Data,Period,"April 1, 2024 - March 31, 2025"
Account Information,Data,Account,U7000009
Trades,Header,DataDiscriminator,Asset Category,Currency,Symbol,Date/Time,Quantity,T. Price,Proceeds,Comm/Fee,Code
Trades,Data,Order,Stocks,USD,ZEN,"2024-05-06, 10:00:00",10,10,-100,0,O
Trades,Data,Order,Stocks,USD,ZEN,"2024-06-03, 10:00:00",10,20,-200,0,O
Trades,Data,Order,Stocks,USD,ZEN,"2024-07-01, 10:00:00",10,30,-300,0,O
Trades,Data,Order,Stocks,USD,ZEN,"2024-08-05, 10:00:00",-14,40,560,0,C
Trades,Data,ClosedLot,Stocks,USD,ZEN,2024-07-01,10,30,,,ST
Trades,Data,ClosedLot,Stocks,USD,ZEN,2024-06-03,4,20,,,ST
`

// The same account's trades, with the sale in two executions.
var flexWithClosedLots = strings.ReplaceAll(`<FlexQueryResponse><FlexStatements>
<FlexStatement accountId="U7000009" fromDate="20240401" toDate="20250331"><Trades>
<Trade ZEN dateTime="20240506;100000" quantity="10" tradePrice="10"/>
<Trade ZEN dateTime="20240603;100000" quantity="10" tradePrice="20"/>
<Trade ZEN dateTime="20240701;100000" quantity="10" tradePrice="30"/>
<Trade ZEN dateTime="20240805;100000" quantity="-6" tradePrice="40"/>
<Lot ZEN dateTime="20240805;100000" buySell="SELL" quantity="6" openDateTime="20240701;100000"/>
<Trade ZEN dateTime="20240805;100001" quantity="-8" tradePrice="40"/>
<Lot ZEN dateTime="20240805;100001" buySell="SELL" quantity="4" openDateTime="20240701;100000"/>
<Lot ZEN dateTime="20240805;100001" buySell="SELL" quantity="4" openDateTime="20240603;100000"/>
</Trades></FlexStatement></FlexStatements></FlexQueryResponse>`,
	"ZEN", `assetCategory="STK" currency="USD" symbol="ZEN"`)

const dollarAtEighty = `date,type,currency,fx_rate
2024-04-30,DECLARE,USD,80
2024-05-31,DECLARE,USD,80
2024-06-30,DECLARE,USD,80
2024-07-31,DECLARE,USD,80
`

type gainsOfYear struct{ Status, STCG string }

func gainsOf2024(g *gatewaytest.Gateway) gainsOfYear {
	// A foreign short-term gain is at slab rates, which need a profile.
	profile(g, "2024-25", "--regime new --age 40 --salary 2000000")
	year := lots(g, "2024-25")
	return gainsOfYear{Status: string(year.Status), STCG: year.STCG.Indian()}
}

func TestASaleTakesTheLotsThatInteractiveBrokersClosed(t *testing.T) {
	withoutLots := regexp.MustCompile(`.*ClosedLot.*\n`).ReplaceAllString(activityWithClosedLots, "")
	// 560 less 10 at 30 and 4 at 20, at 80 rupees.
	want := gainsOfYear{Status: "COMPLETE", STCG: "14,400.00"}
	for name, files := range map[string][]string{
		"an activity statement":     {activityWithClosedLots},
		"a Flex query":              {flexWithClosedLots},
		"both":                      {activityWithClosedLots, flexWithClosedLots},
		"after a file without lots": {withoutLots, activityWithClosedLots},
	} {
		t.Run(name, func(t *testing.T) {
			g := gatewaytest.New(t).Offline()
			g.Import(dollarAtEighty)
			for _, content := range files {
				g.Run("import", g.File("statement", content))
			}
			assert.Equal(t, want, gainsOf2024(g))

			exported := filepath.Join(t.TempDir(), "ledger.csv")
			g.Run("export", exported)
			g.Run("import", exported)
			assert.Equal(t, want, gainsOf2024(g), "with its own export")
			other := gatewaytest.New(t).Offline()
			other.Run("import", exported)
			assert.Equal(t, want, gainsOf2024(other), "in another store")
		})
	}
}

func TestAClosedLotThatTheLedgerLacksIsAGapUntilAnotherIsNamed(t *testing.T) {
	g := gatewaytest.New(t).Offline()
	g.Import(dollarAtEighty)
	statement := strings.NewReplacer("ZEN,2024-06-03,4", "ZEN,2021-06-03,4", "-14,40,560", "-4,40,160",
		"Trades,Data,ClosedLot,Stocks,USD,ZEN,2024-07-01,10,30,,,ST\n", "").Replace(activityWithClosedLots)
	g.Run("import", g.File("statement.csv", statement))
	assert.Equal(t, "PARTIAL", gainsOf2024(g).Status)

	g.Import("date,type,symbol,currency,applies_to,acquired_on\n2024-08-05,DECLARE,ZEN,USD,SELL,2024-06-03\n")
	assert.Equal(t, gainsOfYear{Status: "COMPLETE", STCG: "6,400.00"}, gainsOf2024(g))
}
