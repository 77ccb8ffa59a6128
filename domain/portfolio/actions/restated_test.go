package actions_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
	"agent-gateway/internal/ledgertest"
)

func TestTheISINAndNotTheFilesDaySaysWhetherALotWasRestated(t *testing.T) {
	const before = "INEZ01Z01011"
	const after = "INEZ01Z01029"
	for name, c := range map[string]struct {
		printed, listed instrument.ISIN
		units, savedOn  string
		held            string
		gaps            int
	}{
		"downloaded after":                    {after, after, "50", "2022-12-18", "50", 0},
		"downloaded before":                   {before, after, "10", "2022-05-27", "50", 0},
		"downloaded before, and copied later": {before, after, "10", "2022-12-18", "50", 0},
		"nothing tells":                       {before, "", "10", "2022-12-18", "10", 1},
	} {
		data := ledgertest.Notices(fiveForOne)
		if c.listed != "" {
			data.Listings = []market.Listing{{ISIN: c.listed, Symbol: "ACME", SeenOn: day("2023-03-28")}}
		}
		row := fmt.Sprintf("2022-02-21 BUY %s ACME %s for 900 restated_through=%s", c.units, c.printed, c.savedOn)
		result := apply(data, row)
		assert.Equal(t, []string{c.held + " ACME for 900 on 2022-02-21"}, openLots(result), name)
		assert.Len(t, result.Gaps, c.gaps, name)
	}
}

func TestABonusOnRestatedLotsIsNotSplitAgain(t *testing.T) {
	const restated = "2022-05-23 BUY 50 ACME for 900 restated_through=2023-07-06"
	data := ledgertest.Notices(oneForOne, "2023-03-28 Split Rs 10 To Rs 2")
	data.History = map[market.Subject]func() market.Series{
		"NSE:ACME": func() market.Series { return market.Series{{Date: exDate + 1, Price: money.Int(45)}} },
	}
	want := []string{"50 ACME for 900 on 2022-05-23", "50 ACME for 0 on 2022-06-01"}
	assert.Equal(t, want, openLots(apply(data, restated)))
	assert.Nil(t, holdingOn(exDate+1, data, restated).Quote, "that day's price is of five of these units")
}
