package law_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

func TestSlabs(t *testing.T) {
	// Each sum is the tax on 30 lakh, slab by slab.
	for _, c := range []struct {
		year                calendar.FinancialYear
		regime              law.Regime
		age                 int
		basicExemption, tax int64
	}{
		{2024, law.OldRegime, 59, 250_000, 12_500 + 100_000 + 600_000},
		{2024, law.OldRegime, 60, 300_000, 10_000 + 100_000 + 600_000},
		{2024, law.OldRegime, 80, 500_000, 100_000 + 600_000},
		{2019, "", 40, 250_000, 12_500 + 100_000 + 600_000},
		{2022, law.NewRegime, 80, 250_000, 12_500 + 25_000 + 37_500 + 50_000 + 62_500 + 450_000},
		{2023, law.NewRegime, 40, 300_000, 15_000 + 30_000 + 45_000 + 60_000 + 450_000},
		{2024, law.NewRegime, 40, 300_000, 20_000 + 30_000 + 30_000 + 60_000 + 450_000},
		{2025, law.NewRegime, 40, 400_000, 20_000 + 40_000 + 60_000 + 80_000 + 100_000 + 180_000},
	} {
		s := law.ScheduleFor(c.year, c.regime, c.age)
		assert.Equal(t, fmt.Sprint(c.tax), s.SlabTax(money.Int(3_000_000)).String(), "%+v", c)
		assert.Equal(t, fmt.Sprint(c.basicExemption), s.BasicExemption().String(), "%+v", c)
		assert.True(t, s.SlabTax(s.BasicExemption()).IsZero(), "%+v", c)
	}
}

func TestRebateAndTopSurchargeByYearAndRegime(t *testing.T) {
	type terms struct {
		rebate, limit  string
		tapers         bool
		onSpecialRates law.Settled
		topSurcharge   string
	}
	for _, c := range []struct {
		year   calendar.FinancialYear
		regime law.Regime
		want   terms
	}{
		{2018, law.OldRegime, terms{"2500", "350000", false, law.Yes, "15"}},
		{2025, law.OldRegime, terms{"12500", "500000", false, law.Yes, "37"}},
		{2022, law.NewRegime, terms{"12500", "500000", false, law.Yes, "37"}},
		{2023, law.NewRegime, terms{"25000", "700000", true, law.Open, "25"}},
		{2024, law.NewRegime, terms{"25000", "700000", true, law.Open, "25"}},
		{2025, law.NewRegime, terms{"60000", "1200000", true, law.No, "25"}},
	} {
		s := law.ScheduleFor(c.year, c.regime, 40)
		assert.Equal(t, c.want, terms{
			rebate:         s.Rebate.String(),
			limit:          s.RebateLimit.String(),
			tapers:         s.RebateTapers,
			onSpecialRates: s.RebateOnSpecialRates,
			topSurcharge:   s.Surcharge[len(s.Surcharge)-1].Rate.String(),
		}, "%s, %s", c.year, c.regime)
	}
}

func TestASurchargeStartsAboveItsThreshold(t *testing.T) {
	steps := law.ScheduleFor(2024, law.OldRegime, 40).Surcharge
	for income, want := range map[int64]string{
		5_000_000: "0", 5_000_001: "10", 10_000_000: "10", 10_000_001: "15", 20_000_001: "25", 50_000_001: "37",
	} {
		assert.Equal(t, want, law.Reached(steps, money.Int(income)).Rate.String(), income)
	}
}

func TestWhichGainsHaveTheirSurchargeCapped(t *testing.T) {
	in := func(year calendar.FinancialYear) law.Schedule { return law.ScheduleFor(year, law.OldRegime, 40) }
	assert.True(t, in(2021).CapsSurchargeOn(law.ShortEquity))
	assert.True(t, in(2021).CapsSurchargeOn(law.LongEquity))
	assert.False(t, in(2021).CapsSurchargeOn(law.LongOther))
	assert.True(t, in(2022).CapsSurchargeOn(law.LongOther))
	assert.False(t, in(2022).CapsSurchargeOn(law.VDA))
}

func TestRoundToTen(t *testing.T) {
	for amount, want := range map[string]string{"1234.99": "1230", "1235": "1240", "1240": "1240", "4": "0"} {
		assert.Equal(t, want, law.RoundToTen(money.Must(amount)).String(), amount)
	}
}
