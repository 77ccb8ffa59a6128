package actions_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/internal/ledgertest"
)

func TestAListedDividendIsMissingUntilSomeRowRecordsIt(t *testing.T) {
	const held = "2022-02-21 BUY 10 ACME for 900"
	missing := func(notices []string, rows ...string) (amounts []string) {
		result := apply(ledgertest.Notices(notices...), rows...)
		for _, due := range result.UnrecordedDividends(calendar.MustDate("2025-02-25")) {
			amounts = append(amounts, due.Amount.String())
		}
		return amounts
	}
	listed := []string{"2022-06-01 Dividend - Rs 7 Per Share"}

	assert.Equal(t, []string{"70"}, missing(listed, held))
	assert.Equal(t, []string{"70"}, missing(listed, held, "2022-06-01 SELL 10 ACME for 950"), "sold on the ex-date")
	assert.Equal(t, []string{"70"}, missing(listed, held, "2022-11-01 DIVIDEND ACME for 70"), "a later dividend")
	assert.Empty(t, missing(listed, held, "2022-05-31 SELL 10 ACME for 950"))
	assert.Empty(t, missing(listed, held, "2022-06-28 DIVIDEND ACME for 63"))
	assert.Empty(t, missing(listed, held, "2022-06-28 DIVIDEND ACMELTD for 70"))
	assert.Empty(t, missing(listed, held, "2022-06-01 DECLARE ACME applies_to=DIVIDEND"))

	revised := []string{listed[0], "2022-06-01 Dividend - Rs 8 Per Share (Purpose Revised)"}
	assert.Equal(t, []string{"0"}, missing(revised, held), "the amount is asked, and only once")
}
