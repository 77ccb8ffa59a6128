package law_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

func on(day string) *law.Law { return law.On(calendar.MustDate(day)) }

func TestEachAmendmentStartsOnItsDay(t *testing.T) {
	for _, c := range []struct {
		day           string
		rule          func(*law.Law) any
		before, after any
	}{
		{"2019-07-05", func(l *law.Law) any { return l.ListedBuyback }, law.BuybackIsSale, law.BuybackIsExempt},
		{"2020-04-01", func(l *law.Law) any { return l.DividendsAreExempt }, true, false},
		{"2022-04-01", func(l *law.Law) any { return l.VDARate.String() }, "0", "30"},
		{"2022-04-01", func(l *law.Law) any { return l.BonusStrippingCoversShares }, false, true},
		{"2023-04-01", func(l *law.Law) any { return l.LowEquityFundsAreShort }, false, true},
		{"2024-04-01", func(l *law.Law) any { return l.Exemption.String() }, "100000", "125000"},
		{"2024-07-23", func(l *law.Law) any { return l.ShortEquityRate.String() }, "15", "20"},
		{"2024-07-23", func(l *law.Law) any { return l.LongEquityRate.String() }, "10", "12.5"},
		{"2024-07-23", func(l *law.Law) any { return l.IndexedRate.String() }, "20", "0"},
		{"2024-07-23", func(l *law.Law) any { return l.PlainRate.String() }, "10", "12.5"},
		{"2024-07-23", func(l *law.Law) any { return l.ListedMonths }, 12, 12},
		{"2024-07-23", func(l *law.Law) any { return l.ListedUnitMonths }, 36, 12},
		{"2024-07-23", func(l *law.Law) any { return l.UnlistedShareMonths }, 24, 24},
		{"2024-07-23", func(l *law.Law) any { return l.OtherMonths }, 36, 24},
		{"2024-07-23", func(l *law.Law) any { return l.UnlistedBondsAreShort }, false, true},
		{"2024-10-01", func(l *law.Law) any { return l.ListedBuyback }, law.BuybackIsExempt, law.BuybackIsDividend},
		{"2024-10-01", func(l *law.Law) any { return l.UnlistedBuyback }, law.BuybackIsExempt, law.BuybackIsDividend},
		{"2025-04-01", func(l *law.Law) any { return l.LowEquityFundsAreShort }, true, false},
		{"2026-04-01", func(l *law.Law) any { return l.ListedBuyback }, law.BuybackIsDividend, law.BuybackIsSale},
		{"2026-04-01", func(l *law.Law) any { return l.AnySGBRedemptionIsExempt }, true, false},
		{"2026-04-01", func(l *law.Law) any { return l.Act() }, "Income-tax Act, 1961", "Income-tax Act, 2025"},
	} {
		day := calendar.MustDate(c.day)
		assert.Equal(t, c.before, c.rule(law.On(day-1)), "the day before %s", day)
		assert.Equal(t, c.after, c.rule(law.On(day)), "on %s", day)
	}
}

func TestADayOutsideTheTableGetsTheNearestLaw(t *testing.T) {
	assert.Same(t, law.On(law.FirstYear.Start()), on("2010-01-01"))
	assert.Same(t, law.On(law.LastYear.End()), on("2040-01-01"))
}

func TestSectionsAreCitedFromTheActInForce(t *testing.T) {
	assert.Equal(t, "112A", on("2026-03-31").Cite(law.LongEquity))
	for section, want := range map[law.Section]string{
		law.ShortEquity:   "196",
		law.LongOther:     "197",
		law.LongEquity:    "198",
		law.DeemedShort:   "76",
		law.SetOff:        "108",
		law.CarryForward:  "111",
		law.RebateSection: "156",
		"":                "",
	} {
		assert.Equal(t, want, on("2026-04-01").Cite(section))
	}
}

func TestIndexedCost(t *testing.T) {
	for _, c := range []struct {
		acquired, sold calendar.FinancialYear
		want, why      string
	}{
		{2016, 2019, "10946.97", "289 / 264"},
		{2010, 2023, "20838.32", "348 / 167"},
		{2001, 2024, "36300", "363 / 100"},
		{1995, 2018, "28000", "an older purchase counts from FY 2001-02"},
	} {
		assert.Equal(t, c.want, law.Indexed(money.Int(10_000), c.acquired, c.sold).String(), c.why)
	}
}
