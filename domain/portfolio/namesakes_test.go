package portfolio_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
)

func TestOneSymbolInIndiaAndAbroadIsTwoSecurities(t *testing.T) {
	for _, isin := range []instrument.ISIN{"", "US0000000002"} {
		rupees, dollars := acme(ledger.Buy, exDate-100, 10, 900, ledger.Details{}), acme(ledger.Buy, exDate-200, 3, 60, ledger.Details{Currency: "USD"})
		sold := acme(ledger.Sell, exDate+9, 1, 25, ledger.Details{})
		dollars.Account, dollars.ISIN, sold.Account = 2, isin, 2
		data := listing("Split Rs 10 To Rs 2")
		data.Listings = []market.Listing{{ISIN: "INEZ01Z01029", Symbol: "ACME", SeenOn: exDate + 300}}

		l := informed(data, rupees, dollars, sold)
		_, err := l.Find("acme")
		assert.ErrorContains(t, err, "ACME INR, ACME USD")
		_, err = l.Find("acme usd")
		assert.NoError(t, err)

		var held []string
		for _, h := range l.Latest().Holdings(ledger.Selection{1: true, 2: true}, exDate+999) {
			held = append(held, fmt.Sprint(h.Quantity, " for ", h.Cost, " ", h.Security.Currency, " ", h.Security.ISIN))
		}
		assert.Equal(t, []string{"50 for 900 INR INEZ01Z01029", "2 for 40 USD " + string(isin)}, held)
	}
}
