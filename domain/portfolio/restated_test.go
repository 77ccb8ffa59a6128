package portfolio_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
)

func TestTheISINAndNotTheFilesDaySaysWhetherALotWasRestated(t *testing.T) {
	const before, after = instrument.ISIN("INEZ01Z01011"), instrument.ISIN("INEZ01Z01029")
	for name, c := range map[string]struct {
		printed, listed instrument.ISIN
		units           int
		savedOn         calendar.Date
		held            string
		doubts          int
	}{
		"downloaded after":                    {after, after, 50, exDate + 200, "50", 0},
		"downloaded before":                   {before, after, 10, exDate - 5, "50", 0},
		"downloaded before, and copied later": {before, after, 10, exDate + 200, "50", 0},
		"nothing tells":                       {before, "", 10, exDate + 200, "10", 1},
	} {
		data := listing("Split Rs 10 To Rs 2")
		if c.listed != "" {
			data.Listings = []market.Listing{{ISIN: c.listed, Symbol: "ACME", SeenOn: exDate + 300}}
		}
		bought := acme(ledger.Buy, exDate-100, c.units, 900, ledger.Details{RestatedThrough: c.savedOn})
		bought.ISIN = c.printed
		l := informed(data, bought)
		assert.Equal(t, []string{"1: " + c.held + " for 900 on 2022-02-21"}, openLots(l), name)
		assert.Len(t, l.Latest().Gaps, c.doubts, name)
	}
}
