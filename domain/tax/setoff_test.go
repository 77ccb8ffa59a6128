package tax_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/tax/law"
	"agent-gateway/internal/taxtest"
)

func TestSetOffAndExemption(t *testing.T) {
	// Sales before 23 July 2024 are at 15% and 10%, and later ones at 20% and 12.5%.
	shortInMay := func(gain int64) rows { return roundTrip(instrument.ListedEquity, "2024-04-10", "2024-05-02", gain) }
	longInMay := func(gain int64) rows { return roundTrip(instrument.ListedEquity, "2020-04-10", "2024-05-02", gain) }
	longBond := func(gain int64) rows { return roundTrip(instrument.ListedBond, "2020-04-10", "2024-05-02", gain) }
	type figures struct{ exempt, taxable, tax, shortLossLeft, longLossLeft string }
	for name, c := range map[string]struct {
		trades []rows
		want   figures
	}{
		"a loss comes off before the exemption": {
			[]rows{longGain(2024, 400_000), longGain(2024, -200_000)}, figures{"125000", "75000", "9375", "0", "0"},
		},
		"even off gains that it would cover": {
			[]rows{longGain(2024, 100_000), shortGain(2024, -30_000)}, figures{"70000", "0", "0", "0", "0"},
		},
		"a long-term loss leaves a short-term gain alone": {
			[]rows{shortGain(2024, 50_000), longGain(2024, -80_000)}, figures{"0", "50000", "10000", "0", "80000"},
		},
		"a short-term loss goes against any gain, and the rest carries forward": {
			[]rows{shortGain(2024, -90_000), shortInMay(10_000), longBond(20_000)},
			figures{"0", "0", "0", "60000", "0"},
		},
		"a long-term loss is used first": {
			[]rows{longBond(50_000), longGain(2024, -40_000), shortGain(2024, -40_000)},
			figures{"0", "0", "0", "30000", "0"},
		},
		"the gain at 20% is relieved before the one at 15%": {
			[]rows{shortInMay(50_000), shortGain(2024, 50_000), slabGain(2024, -50_000)},
			figures{"0", "50000", "7500", "0", "0"},
		},
		"a bond at 10% is relieved before 112A at 12.5%": {
			[]rows{longGain(2024, 100_000), longBond(50_000), shortGain(2024, -50_000)},
			figures{"100000", "0", "0", "0", "0"},
		},
		"one exemption covers both halves of the year, the 12.5% first": {
			[]rows{longInMay(100_000), longGain(2024, 100_000)}, figures{"125000", "75000", "7500", "0", "0"},
		},
		"the exemption is only for 112A": {
			[]rows{longBond(50_000)}, figures{"0", "50000", "5000", "0", "0"},
		},
		"a virtual asset's loss counts for nothing": {
			[]rows{cryptoGain(2024, 50_000), cryptoGain(2024, -35_000)}, figures{"0", "50000", "15000", "0", "0"},
		},
		"and its gain absorbs no loss": {
			[]rows{cryptoGain(2024, 50_000), shortGain(2024, -35_000)}, figures{"0", "50000", "15000", "35000", "0"},
		},
		"an intraday loss is no capital loss": {
			[]rows{shortGain(2024, 50_000), intradayGain(2024, -35_000)}, figures{"0", "50000", "10000", "0", "0"},
		},
	} {
		got := assess(t, caseWith(c.trades...), 2024).Computation
		require.NotNil(t, got, name)
		assert.Equal(t, c.want, figures{
			exempt:        got.Exempt.String(),
			taxable:       got.Taxable.String(),
			tax:           got.Tax.String(),
			shortLossLeft: got.CarryForward.ShortTerm.String(),
			longLossLeft:  got.CarryForward.LongTerm.String(),
		}, name)
	}
}

func TestTheExemptionRoseIn2024(t *testing.T) {
	for year, left := range map[int]string{2023: "40000", 2024: "65000"} {
		y := assess(t, caseWith(longGain(year, 60_000)), calendar.FinancialYear(year))
		assert.Equal(t, left, y.Computation.ExemptionLeft().String(), year)
	}
}

func TestALossRelievesASlabGainFirstOnlyIfItsRateIsHigher(t *testing.T) {
	loss := roundTrip(instrument.ListedEquity, "2024-04-10", "2024-05-02", -50_000)
	c := caseWith(slabGain(2024, 50_000), shortGain(2024, 50_000), loss)
	c.Profiles[2024] = salaried(law.NewRegime, 2_000_000)
	assert.Equal(t, "10000", assess(t, c, 2024).Computation.Tax.String(), "30% is relieved, and 20% is left")
	c.Profiles[2024] = salaried(law.NewRegime, 400_000)
	assert.Equal(t, "2500", assess(t, c, 2024).Computation.Tax.String(), "20% is relieved, and 5% is left")
}

func TestASlabGainIsTheTopSliceOfIncome(t *testing.T) {
	c := caseWith(slabGain(2024, 100_000))
	c.Profiles[2024] = salaried(law.OldRegime, 960_000)
	assert.Equal(t, "26000", assess(t, c, 2024).Computation.Tax.String(), "40,000 at 20% and 60,000 at 30%")
}

func TestAdvanceTaxBands(t *testing.T) {
	bands := func(gains map[string]int64) string {
		var trades []rows
		for day, gain := range gains {
			trades = append(trades, roundTrip(instrument.ListedEquity, "2025-04-01", day, gain))
		}
		return fmt.Sprint(assess(t, caseWith(trades...), 2025).Computation.Columns[0].ByBand())
	}
	assert.Equal(t, "[1 22 300 4000 50000]", bands(map[string]int64{
		"2025-06-15": 1, "2025-06-16": 2, "2025-09-15": 20, "2025-12-15": 300, "2026-03-15": 4000, "2026-03-16": 50_000,
	}))
	assert.Equal(t, "[0 150 0 0 0]", bands(map[string]int64{"2025-05-02": 100, "2025-08-01": 200, "2026-01-02": -150}),
		"a loss absorbs the earliest gains")
}

func TestAYearHasOnlyItsOwnSalesAndItsTaxpayers(t *testing.T) {
	y := assess(t, taxtest.Case(
		buy("2024-01-02", 4, 100),
		sell("2024-03-31", 1, 101), sell("2024-04-01", 1, 120), sell("2025-03-31", 1, 400), sell("2025-04-01", 1, 5100),
		buy("2024-01-02", 1, 100).In(taxtest.SpousesAccount), sell("2024-09-02", 1, 9000).In(taxtest.SpousesAccount),
	), 2024)
	assert.Equal(t, "20", y.ShortTerm.String())
	assert.Equal(t, "300", y.LongTerm.String())
}

func TestAYearBeforeTheTableIsRefused(t *testing.T) {
	_, err := taxtest.Case().Assess(2017)
	assert.ErrorContains(t, err, "FY 2018-19 and later")
}
