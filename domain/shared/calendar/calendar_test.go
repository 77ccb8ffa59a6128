package calendar_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"agent-gateway/domain/shared/calendar"
)

func TestDatesAgreeWithTheStandardLibrary(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		day := time.Date(1900, 1, 1+rapid.IntRange(0, 80000).Draw(t, "days"), 0, 0, 0, 0, time.UTC)
		date, err := calendar.ParseDate(day.Format(time.DateOnly))
		require.NoError(t, err)
		assert.Equal(t, day.Format(time.DateOnly), date.String())
		assert.Equal(t, day, date.Time())
	})
}

func TestAddingMonthsStopsAtTheMonthsEnd(t *testing.T) {
	assert.Equal(t, "2025-02-28", calendar.MustDate("2024-02-29").AddMonths(12).String())
	assert.Equal(t, "2024-02-29", calendar.MustDate("2024-05-31").AddMonths(-3).String())
	assert.Equal(t, "2024-03-31", calendar.MustDate("2023-03-31").AddMonths(12).String())
}

func TestTheDayTurnsAtMidnightInIndia(t *testing.T) {
	midnight := time.Date(2025, 3, 31, 18, 30, 0, 0, time.UTC)
	assert.Equal(t, "2024-25", calendar.Today(midnight.Add(-time.Second)).FinancialYear().String())
	assert.Equal(t, "2025-26", calendar.Today(midnight).FinancialYear().String())
}

func TestFinancialYearSpellings(t *testing.T) {
	for _, text := range []string{"2024-25", "FY 2024-25", "fy24-25", "2024-2025", "2024/25"} {
		year, err := calendar.ParseFinancialYear(text)
		require.NoError(t, err, text)
		assert.Equal(t, calendar.FinancialYear(2024), year, text)
	}
	for _, text := range []string{"", "2024", "FY25", "2024-26", "AY 2025-26"} {
		_, err := calendar.ParseFinancialYear(text)
		assert.ErrorContains(t, err, "2024-25", text)
	}
}
