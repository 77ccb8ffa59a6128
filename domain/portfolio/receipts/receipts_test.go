package receipts_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/portfolio/receipts"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/internal/ledgertest"
)

// received returns the main account's income.
func received(days ledger.Span, rows ...string) []receipts.Receipt {
	l := ledgertest.Ledger(rows...)
	return receipts.During(l, lots.Replay(l).Repayments, ledger.Selection{ledgertest.Main: true}, days)
}

func TestWhatIsIncomeOfAYear(t *testing.T) {
	income := received(ledgertest.Days("2024-04-01", "2025-03-31"),
		"2024-01-10 BUY 10 REIT for 1000 issue_price=100",
		"2024-01-10 BUY 30 REIT for 3000 account=second",
		"2024-03-31 DIVIDEND ACME for 1",
		"2024-04-01 DIVIDEND ACME for 500 tax_withheld=50",
		"2024-04-01 DIVIDEND ACME for 2 account=second",
		"2024-05-01 RETURN_OF_CAPITAL REIT at 90",
		"2024-06-01 RETURN_OF_CAPITAL REIT at 30 tax_withheld=80",
		"2024-07-01 DIVIDEND ZEN for 10 tax_withheld=2.50 currency=USD fx_rate=80",
		"2024-09-30 BUYBACK 1 ACME for 3",
		"2024-10-01 BUYBACK 1 ACME for 900",
		"2025-03-31 INTEREST for 70",
		"2025-04-01 INTEREST for 4",
	)
	var inRupees []string
	for _, r := range income {
		gross, withheld := r.InRupees()
		inRupees = append(inRupees, fmt.Sprint(r.Event.Date, " ", r.Kind, " ", gross, " less ", withheld))
	}
	assert.Equal(t, []string{
		"2024-04-01 DIVIDEND 500 less 50",
		// 20 on each of 10 units is past the issue price, and the account has a quarter of the units.
		"2024-06-01 OTHER 200 less 20",
		"2024-07-01 DIVIDEND 800 less 200",
		"2024-10-01 DIVIDEND 900 less 0",
		"2025-03-31 INTEREST 70 less 0",
	}, inRupees)
}

func TestForeignIncomeWithNoRateKeepsItsOwnAmount(t *testing.T) {
	receipt := received(calendar.Always, "2024-07-01 DIVIDEND ZEN for 10 currency=USD")[0]
	assert.Equal(t, "10", receipt.Gross.String())
	assert.True(t, receipt.Rate.IsZero())
}

func TestOnlyIndianDividendsBeforeApril2020AreExempt(t *testing.T) {
	for row, want := range map[string]bool{
		"2020-03-31 DIVIDEND ACME for 10":             true,
		"2020-04-01 DIVIDEND ACME for 10":             false,
		"2020-03-31 DIVIDEND ZEN for 10 currency=USD": false,
		"2020-03-31 INTEREST for 10":                  false,
	} {
		assert.Equal(t, want, received(calendar.Always, row)[0].Exempt(), row)
	}
}

func TestInterestIsExemptTaxedOrInDoubt(t *testing.T) {
	for row, want := range map[string]string{
		"":                                "taxed",
		"SAVER asset_class=PPF":           "exempt",
		"asset_class=PPF":                 "exempt",
		"SAVER asset_class=FD":            "taxed",
		"SAVER asset_class=EPF":           "in doubt",
		"PPF":                             "in doubt",
		"SAVER exempt=yes":                "exempt",
		"SAVER exempt=no":                 "taxed",
		"SAVER currency=USD":              "taxed",
		"ROADS asset_class=LISTED_BOND":   "taxed",
		"REIT asset_class=BUSINESS_TRUST": "taxed",
		"FREE asset_class=LISTED_BOND":    "exempt",
	} {
		r := received(calendar.Always, "2020-01-01 DECLARE FREE exempt=yes", "2024-07-01 INTEREST for 10 "+row)[0]
		assert.Equal(t, want == "exempt", r.Exempt(), row)
		assert.Equal(t, want == "in doubt", r.MayBeExempt(), row)
	}
}

func TestTaxWithheldFromASaleOrARepaymentIsKept(t *testing.T) {
	income := received(calendar.Always,
		"2024-01-10 BUY 10 REIT for 1000",
		"2024-05-01 RETURN_OF_CAPITAL REIT at 3 tax_withheld=2",
		"2024-06-01 SELL 10 REIT for 1100 tax_withheld=11",
	)
	var kept []string
	for _, r := range income {
		kept = append(kept, fmt.Sprint(r.Gross, " less ", r.Withheld))
	}
	assert.Equal(t, []string{"0 less 2", "0 less 11"}, kept)
}
