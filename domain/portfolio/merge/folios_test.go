package merge_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"agent-gateway/domain/shared/money"
	"agent-gateway/internal/ledgertest"
)

const fund = " INFZ10Z01AB7 listed=no"

func TestAnOrderIsTheFoliosWhenFundSideUnitsAndNAVAgreeWithinFiveDays(t *testing.T) {
	folio := ledgertest.CAS("2024-01-10 BUY 100.124 at 50 account=second" + fund)
	for order, wantRows := range map[string]int{
		"2024-01-10 BUY 100.124 at 50" + fund:                       1,
		"2024-01-05 BUY 100.124 at 50" + fund:                       1,
		"2024-01-10 BUY 100.12 at 50" + fund:                        1,
		"2024-01-10 BUY 100.124 at 50 FUND name_only=yes listed=no": 1,
		"2024-01-04 BUY 100.124 at 50" + fund:                       2,
		"2024-01-10 BUY 100.127 at 50" + fund:                       2,
		"2024-01-10 BUY 100.124 at 50.02" + fund:                    2,
		"2024-01-10 SELL 100.124 at 50" + fund:                      2,
		"2024-01-10 BUY 100.124 at 50 INFZ10Z01CD3 listed=no":       2,
		"2024-01-10 BUY 100.124 at 50 account=spouse" + fund:        2,
	} {
		assert.Len(t, merged(folio, ledgertest.Tradebook("groww", order)).Ledger.Events, wantRows, order)
	}
}

func TestARegistrarIsKnownByItsOriginAndNotByItsFormatsName(t *testing.T) {
	const order = "2024-01-10 BUY 100 at 50" + fund
	platform := ledgertest.Tradebook("groww", order)
	broker := ledgertest.Tradebook("nsdl", order+" account=second").InFormat("cas-nsdl")
	registrar := ledgertest.CAS(order + " account=second").InFormat("statement")

	assert.Len(t, merged(platform, broker).Ledger.Events, 2)
	assert.Len(t, merged(platform, registrar).Ledger.Events, 1)
}

func TestTwoStatementsOfARenamedSchemeCountOnce(t *testing.T) {
	before := ledgertest.CAS("2024-01-10 BUY 100 BLUECHIP at 50" + fund)
	after := ledgertest.CAS("2024-01-10 BUY 100 LARGE CAP at 50" + fund)
	assert.Len(t, merged(before, after).Ledger.Events, 1)
}

func TestAPlatformsBalanceOverTwoFoliosChecksNeither(t *testing.T) {
	const january = "2024-01-10 BUY 100 at 50" + fund
	const february = "2024-02-10 BUY 90 at 55" + fund
	result := merged(
		ledgertest.Tradebook("groww", january, february, "2024-03-31 HOLDING 190"+fund),
		ledgertest.CAS(january+" account=second", february+" account=main-AB1234"),
	)
	want := []string{
		"2024-01-10 BUY 100 INFZ10Z01AB7 for 5000 account=second",
		"2024-02-10 BUY 90 INFZ10Z01AB7 for 4950 account=main-AB1234",
	}
	assert.Equal(t, want, ledgertest.Rows(result.Ledger.Events))
}

func TestAPlatformsOrdersJoinTheirFolioInAnyOrder(t *testing.T) {
	ledgertest.Check(t, func(t *rapid.T) {
		var orders, spousesOrders, registered, want []string
		months := rapid.IntRange(2, 8).Draw(t, "months")
		firstInStatement := rapid.IntRange(1, months-1).Draw(t, "the statement's first month")
		for month := 1; month <= months; month++ {
			nav := money.Int(int64(49 + month))
			units := money.Scale(money.Int(5000), money.Int(1), nav).Trunc(3)
			instalmentOn := func(day int) string {
				return fmt.Sprintf("2024-0%d-0%d BUY %s at %s for 5000%s", month, day, units, nav, fund)
			}
			// Two instalments of one day are alike in everything.
			for range rapid.IntRange(1, 2).Draw(t, "instalments") {
				order := instalmentOn(1) + " exchange=BSE"
				orders = append(orders, order)
				spousesOrders = append(spousesOrders, order+" account=spouse")

				inFolio := order + " account=second"
				if month >= firstInStatement {
					inFolio = instalmentOn(rapid.IntRange(1, 4).Draw(t, "allotted on")) + " charges=0.25 account=second"
					registered = append(registered, inFolio)
				}
				want = append(want, inFolio)
			}
		}
		imported := rapid.Permutation(files{
			ledgertest.Tradebook("zerodha", orders...),
			ledgertest.Tradebook("groww", spousesOrders...),
			ledgertest.CAS(registered...),
		}).Draw(t, "order")
		require.Equal(t, keptByDay(ledgertest.Typed(append(want, spousesOrders...)...)), keptByDay(imported...))
	})
}
