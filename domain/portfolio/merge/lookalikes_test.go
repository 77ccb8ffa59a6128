package merge_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/merge"
	"agent-gateway/domain/shared/market"
	"agent-gateway/internal/ledgertest"
)

func TestWhichTradesOfTheDaysAroundAreAskedAbout(t *testing.T) {
	const trade = "2024-01-01 BUY 10 ACME for 1000"
	const next = "2024-01-02 BUY 10 ACME for 1004"
	const elsewhere = next + " account=second"
	for name, c := range map[string]struct {
		second    ledgertest.File
		questions int
	}{
		"typed":                     {ledgertest.Typed(next), 1},
		"typed in another account":  {ledgertest.Typed(elsewhere), 1},
		"typed four days later":     {ledgertest.Typed("2024-01-05 BUY 10 ACME for 1004"), 0},
		"typed at 3% more":          {ledgertest.Typed("2024-01-02 BUY 10 ACME for 1030"), 0},
		"a typed daily SIP":         {ledgertest.Typed(trade, next), 0},
		"the broker's next file":    {ledgertest.Tradebook("zerodha", next), 0},
		"another broker's file":     {ledgertest.Tradebook("groww", elsewhere), 0},
		"mapped in the account":     {ledgertest.Issued("", ledger.MappedFile, next), 1},
		"mapped in another account": {ledgertest.Issued("", ledger.MappedFile, elsewhere), 0},
	} {
		imported := files{ledgertest.Tradebook("zerodha", trade), c.second}
		last := ledgertest.Stored(imported...).Batches[1]
		assert.Len(t, merge.Lookalikes(ledgertest.Identified(market.Data{}, imported...), last), c.questions, name)
	}
}
