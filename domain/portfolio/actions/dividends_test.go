package actions_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/internal/ledgertest"
)

func TestListedDividendsAreHeldAgainstThePayments(t *testing.T) {
	const held = "2022-02-21 BUY 10 ACME for 900"
	unsettled := func(notices []string, rows ...string) (found string) {
		checked := apply(ledgertest.Notices(notices...), rows...).CheckDividends(calendar.MustDate("2025-02-25"))
		for _, due := range checked.Missing {
			found += "missing " + due.Amount.String()
		}
		for _, due := range checked.Differing {
			found += "differing " + due.Amount.String()
		}
		return found
	}
	listed := []string{"2022-06-01 Dividend - Rs 7 Per Share"}
	for row, want := range map[string]string{
		"2022-06-01 SELL 10 ACME for 950":             "missing 70",
		"2022-05-31 SELL 10 ACME for 950":             "",
		"2023-06-28 DIVIDEND ACME for 70":             "missing 70",
		"2022-06-28 DIVIDEND ACME for 70":             "",
		"2022-06-28 DIVIDEND ACME for 63":             "differing 70",
		"2022-06-28 DIVIDEND ACME for 140":            "differing 70",
		"2022-06-28 DIVIDEND ACMELTD for 70":          "",
		"2022-06-01 DECLARE ACME applies_to=DIVIDEND": "",
	} {
		assert.Equal(t, want, unsettled(listed, held, row), row)
	}

	twoAccounts := []string{held, "2022-02-21 BUY 30 ACME for 2700 account=second", "2022-06-28 DIVIDEND ACME for 70"}
	assert.Equal(t, "missing 210", unsettled(listed, twoAccounts...))

	twoInAYear := []string{listed[0], "2022-11-01 Interim Dividend - Rs 5 Per Share"}
	assert.Empty(t, unsettled(twoInAYear, held, "2023-03-31 DIVIDEND ACME for 120"), "a year's total")

	revised := []string{listed[0], "2022-06-01 Dividend - Rs 8 Per Share (Purpose Revised)"}
	assert.Equal(t, "missing 0", unsettled(revised, held), "the amount is asked, and only once")
}
