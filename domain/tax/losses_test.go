package tax_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax"
	"agent-gateway/domain/tax/law"
)

var onTime = tax.Profile{FiledOnTime: ledger.Yes}

func stated(losses tax.Losses) tax.Profile {
	return tax.Profile{FiledOnTime: ledger.Yes, Losses: &losses}
}

func TestALossAppliesOnlyOnceItsReturnIsConfirmed(t *testing.T) {
	c := caseWith(shortGain(2023, -30_000), shortGain(2024, 100_000))
	for filedOnTime, want := range map[ledger.Answer]struct {
		tax, wouldSave string
		years          int
	}{
		ledger.Yes:     {"14000", "0", 1},
		ledger.Unknown: {"20000", "6000", 1},
		ledger.No:      {"20000", "0", 0},
	} {
		c.Profiles[2023] = tax.Profile{FiledOnTime: filedOnTime}
		y := assess(t, c, 2024)
		assert.Equal(t, want.tax, y.Computation.Tax.String(), filedOnTime)
		assert.Equal(t, want.wouldSave, y.WouldSave.String(), filedOnTime)
		assert.Len(t, y.LossesIfAllConfirmed(), want.years, filedOnTime)
	}
}

func TestTheOldestLossIsUsedFirstAndYearsBetweenUseItUp(t *testing.T) {
	c := caseWith(shortGain(2021, -30_000), shortGain(2022, -50_000), longGain(2023, 20_000), shortGain(2024, 25_000))
	c.Profiles = tax.Profiles{2021: onTime, 2022: onTime}
	y := assess(t, c, 2024)
	left := func(losses tax.PastLosses) (all []string) {
		for _, past := range losses {
			all = append(all, fmt.Sprint(past.Year, " ", past.ShortTerm))
		}
		return all
	}
	assert.Equal(t, []string{"2021-22 10000", "2022-23 50000"}, left(y.ConfirmedLosses()))
	assert.Equal(t, []string{"2021-22 0", "2022-23 35000"}, left(y.Computation.Earlier))
	assert.Equal(t, "35000", y.Computation.LossesLeft().String())
}

func TestAStatedLossReplacesTheLedgersAndKeepsItsTerm(t *testing.T) {
	c := caseWith(shortGain(2023, -30_000), shortGain(2024, 100_000), longGain(2024, 200_000))
	c.Profiles[2023] = stated(tax.Losses{LongTerm: money.Int(500_000)})
	got := assess(t, c, 2024).Computation
	assert.Equal(t, "100000", got.Taxable.String())
	assert.Equal(t, "300000", got.LossesLeft().String())
}

func TestLossesLapseAfterEightYearsAndSpeculativeOnesAfterFour(t *testing.T) {
	c := caseWith()
	c.Profiles[2016] = stated(tax.Losses{ShortTerm: money.Int(1), Speculative: money.Int(2), Business: money.Int(3)})
	assert.Equal(t, "2", assess(t, c, 2020).ConfirmedLosses()[0].Speculative.String())
	assert.Equal(t, "0", assess(t, c, 2021).ConfirmedLosses()[0].Speculative.String())
	assert.Equal(t, "1", assess(t, c, 2024).ConfirmedLosses()[0].ShortTerm.String())
	assert.Equal(t, "3", assess(t, c, 2024).ConfirmedLosses()[0].Business.String())
	assert.Empty(t, assess(t, c, 2025).ConfirmedLosses())
}

func TestALossOnDerivativesGoesAgainstAllButSalaryAndVirtualAssets(t *testing.T) {
	c := caseWith(intradayGain(2024, 10_000), longGain(2024, 40_000), cryptoGain(2024, 7000))
	c.Derivatives = derivatives(map[calendar.FinancialYear]int64{2024: -100_000})
	profile := salaried(law.NewRegime, 1_000_000)
	profile.OtherIncome = new(money.Int(20_000))
	c.Profiles[2024] = profile
	y := assess(t, c, 2024)
	assert.Equal(t, "70000", y.Liability.BusinessSetOff.String(), "10,000 + 20,000 + 40,000")
	assert.Equal(t, "30000", y.Liability.CarryForward.Business.String())
	assert.Equal(t, "1007000", y.Liability.TotalIncome.String())
	assert.Equal(t, "40000", y.Computation.Exempt.String(), "the tax on gains alone takes no notice of it")
}

func TestThisYearsBusinessLossComesBeforeAnEarlierCapitalLoss(t *testing.T) {
	c := caseWith(shortGain(2024, 50_000))
	c.Derivatives = derivatives(map[calendar.FinancialYear]int64{2024: -40_000})
	c.Profiles = tax.Profiles{2023: stated(tax.Losses{ShortTerm: money.Int(30_000)}), 2024: salaried(law.NewRegime, 0)}
	assert.Equal(t, "20000", assess(t, c, 2024).Liability.Earlier[0].ShortTerm.String())
	assert.Equal(t, "20000", assess(t, c, 2025).ConfirmedLosses()[0].ShortTerm.String())
}

func TestAnIntradayLossWaitsForIntradayProfit(t *testing.T) {
	c := caseWith(intradayGain(2023, -50_000), intradayGain(2024, 20_000))
	c.Derivatives = derivatives(map[calendar.FinancialYear]int64{2023: 80_000, 2024: 90_000})
	profile := salaried(law.NewRegime, 0)
	profile.FiledOnTime = ledger.Yes
	c.Profiles = tax.Profiles{2023: profile, 2024: profile}

	first := assess(t, c, 2023).Liability
	assert.Equal(t, "80000", first.TotalIncome.String())
	assert.Equal(t, "50000", first.CarryForward.Speculative.String())
	second := assess(t, c, 2024).Liability
	assert.Equal(t, "90000", second.TotalIncome.String())
	assert.Equal(t, "30000", second.Earlier[0].Speculative.String())
}

func TestAnEarlierBusinessLossGoesOnlyAgainstBusinessProfit(t *testing.T) {
	c := caseWith(intradayGain(2024, 20_000), shortGain(2024, 5000))
	c.Derivatives = derivatives(map[calendar.FinancialYear]int64{2024: 30_000})
	c.Profiles = tax.Profiles{2023: stated(tax.Losses{Business: money.Int(90_000)}), 2024: salaried(law.NewRegime, 0)}
	got := assess(t, c, 2024).Liability
	assert.Equal(t, "50000", got.BusinessBroughtForward.String())
	assert.Equal(t, "5000", got.TotalIncome.String())
}

func TestAnUnresolvedYearHoldsBackALaterOneOnlyThroughItsLosses(t *testing.T) {
	unresolved := rows{buy("2022-04-11", 1, 100), sell("2022-09-02", 1, 50).WithSTT(ledger.Unknown)}
	older := stated(tax.Losses{ShortTerm: money.Int(500)})
	for name, c := range map[string]struct {
		profiles tax.Profiles
		gain     int64
		want     []gap.Code
	}{
		"no return is confirmed":      {nil, 1000, nil},
		"its return is confirmed":     {tax.Profiles{2022: onTime}, 1000, []gap.Code{gap.YearsLossesUnknown}},
		"but its losses are stated":   {tax.Profiles{2022: older}, 1000, nil},
		"or there is no gain to meet": {tax.Profiles{2022: onTime}, -1000, nil},
		"it may have used older ones": {tax.Profiles{2021: older}, 1000, []gap.Code{gap.OlderLossesUnknown}},
	} {
		taxCase := caseWith(unresolved, shortGain(2024, c.gain))
		taxCase.Profiles = c.profiles
		y := assess(t, taxCase, 2024)
		require.Equal(t, c.want, codes(y.Gaps), name)
		for _, g := range y.Gaps {
			assert.EqualValues(t, 2022, g.Year, name)
		}
	}

	c := caseWith(unresolved, shortGain(2030, 1000), shortGain(2031, 1000))
	c.Profiles[2022] = onTime
	assert.Len(t, assess(t, c, 2030).Gaps, 1)
	assert.Empty(t, assess(t, c, 2031).Gaps, "by then they have lapsed")
}

func TestAnUnknownBusinessLossHoldsBackOnlyTheTotalTax(t *testing.T) {
	c := caseWith(shortGain(2023, 0), shortGain(2024, 1000))
	c.Derivatives = derivatives(map[calendar.FinancialYear]int64{2023: -40_000})
	// Without FY 2023-24's other income, nobody knows how much of its loss was left.
	c.Profiles = tax.Profiles{2023: onTime, 2024: salaried(law.NewRegime, 0)}
	y := assess(t, c, 2024)
	assert.Equal(t, []gap.Code{gap.BusinessLossUnknown}, codes(y.TotalTaxGaps()))
	assert.Equal(t, "200", y.Computation.Tax.String())
	assert.Nil(t, y.Liability)
}
