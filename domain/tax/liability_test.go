package tax_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax"
	"agent-gateway/domain/tax/law"
)

func liability(t *testing.T, year calendar.FinancialYear, profile tax.Profile, trades ...rows) *tax.Liability {
	t.Helper()
	c := caseWith(trades...)
	c.Profiles[year] = profile
	y := assess(t, c, year)
	require.NotNil(t, y.Liability)
	return y.Liability
}

func newRegime(salary int64, readings ...tax.Reading) tax.Profile {
	profile := salaried(law.NewRegime, salary)
	profile.Readings = readings
	return profile
}

func oldRegime(salary int64) tax.Profile { return salaried(law.OldRegime, salary) }

func TestFromIncomeToTotalTax(t *testing.T) {
	got := liability(t, 2025, newRegime(2_000_004), longGain(2025, 225_000))
	assert.Equal(t, "2225000", got.TotalIncome.String(), "rounded, and with the exempt gain")
	assert.Equal(t, "200000", got.SlabTax.String(), "4 lakh each at 5%, 10%, 15% and 20%")
	assert.Equal(t, "12500", got.SpecialTax.String())
	assert.Equal(t, "8500", got.Cess.String())
	assert.Equal(t, "221000", got.Total.String())
}

func TestUnusedBasicExemption(t *testing.T) {
	// Moneycontrol's example: 15% of 3,79,559 + 9,241 - 3,00,000, where 9,241 is the other income after rounding.
	got := liability(t, 2023, newRegime(9236), shortGain(2023, 379_559), longGain(2023, 38_840))
	assert.Equal(t, "13320", got.SpecialTax.String())

	got = liability(t, 2025, newRegime(300_000), longGain(2025, 225_000), shortGain(2025, 100_000))
	assert.Equal(t, "100000", got.BasicExemptionUsed.String())
	assert.Equal(t, "12500", got.SpecialTax.String(), "it went to the gain at 20%")

	got = liability(t, 2025, newRegime(0), cryptoGain(2025, 100_000))
	assert.Equal(t, "30000", got.SpecialTax.String(), "a virtual asset gets none")
}

func TestRebate(t *testing.T) {
	for name, c := range map[string]struct {
		year    calendar.FinancialYear
		profile tax.Profile
		trades  rows
		want    string
	}{
		"FY 2018-19 gives at most 2,500":       {2018, oldRegime(350_000), nil, "2500"},
		"the old regime, at its limit":         {2024, oldRegime(500_000), nil, "12500"},
		"and nothing just above it":            {2024, oldRegime(500_010), nil, "0"},
		"it covers 111A: 20% of 50,000":        {2024, oldRegime(250_000), shortGain(2024, 50_000), "10000"},
		"but never 112A":                       {2024, oldRegime(250_000), longGain(2024, 200_000), "0"},
		"an exempt gain can cross the limit":   {2024, oldRegime(450_000), longGain(2024, 60_000), "0"},
		"the new regime in FY 2023-24":         {2023, newRegime(700_000), nil, "25000"},
		"only the slab tax, 5% of one lakh":    {2024, newRegime(400_000), shortGain(2024, 50_000), "5000"},
		"the new regime in FY 2025-26":         {2025, newRegime(1_200_000), nil, "60000"},
		"tax of 61,500 falls to 10,000":        {2025, newRegime(1_210_000), nil, "51500"},
		"tax of 75,000 is below the excess":    {2025, newRegime(1_300_000), nil, "0"},
		"gains count toward the 12 lakh limit": {2025, newRegime(1_100_000), shortGain(2025, 300_000), "0"},

		"read to cover gains, 5,000 and 10,000": {
			2024, newRegime(400_000, tax.RebateCoversGains), shortGain(2024, 50_000), "15000",
		},
		"a reading that FY 2025-26 closes": {
			2025, newRegime(400_000, tax.RebateCoversGains), shortGain(2025, 50_000), "0",
		},
		"read to ignore gains, the slab tax on 11 lakh": {
			2025, newRegime(1_100_000, tax.RebateLimitIgnoresGains), shortGain(2025, 300_000), "50000",
		},
	} {
		assert.Equal(t, c.want, liability(t, c.year, c.profile, c.trades).Rebate.String(), name)
	}
}

func TestSurcharge(t *testing.T) {
	// The old regime's tax is 1,12,500 on ten lakh, and 30% of the rest.
	const lakh = 100_000
	const crore = 100 * lakh
	bondGain := func(sold string) rows { return roundTrip(instrument.ListedBond, "2019-04-10", sold, crore) }
	dividend := rows{event(ledger.Dividend, "2024-09-02", 1, 3*crore)}
	for name, c := range map[string]struct {
		year    calendar.FinancialYear
		profile tax.Profile
		trades  rows
		want    string
	}{
		"none at 50 lakh":                {2024, oldRegime(50 * lakh), nil, "0"},
		"10% of 16,12,500":               {2024, oldRegime(60 * lakh), nil, "161250"},
		"15% of 43,12,500":               {2024, oldRegime(150 * lakh), nil, "646875"},
		"25% of 88,12,500":               {2024, oldRegime(3 * crore), nil, "2203125"},
		"37% of 1,78,12,500":             {2024, oldRegime(6 * crore), nil, "6590625"},
		"in FY 2018-19, 15% of that":     {2018, oldRegime(6 * crore), nil, "2671875"},
		"new regime, 25% of 1,75,80,000": {2025, newRegime(6 * crore), nil, "4395000"},

		// 10,000 over a threshold bears 3,000 of tax, so the surcharge can rise by only 7,000.
		"marginal relief at 50 lakh":         {2024, oldRegime(50*lakh + 10_000), nil, "7000"},
		"and at a crore, on top of 2,81,250": {2024, oldRegime(crore + 10_000), nil, "288250"},
		// At 20% the 10,000 bears 2,000.
		"and on gains alone": {2024, oldRegime(0), shortGain(2024, 50*lakh+10_000), "8000"},

		"25% on salary's tax, and 15% of 20 lakh on gains": {
			2024, oldRegime(3 * crore), shortGain(2024, crore), "2503125",
		},
		"gains cannot lift salary past 15%, of 43,12,500 + 30,00,000": {
			2024, oldRegime(150 * lakh), shortGain(2024, 150*lakh), "1096875",
		},
		"nor can dividends: 15% of 88,12,500":     {2024, oldRegime(0), dividend, "1321875"},
		"section 112's 10 lakh at 25% in 2021-22": {2021, oldRegime(3 * crore), bondGain("2021-09-02"), "2453125"},
		"and at 15% from 2022-23":                 {2022, oldRegime(3 * crore), bondGain("2022-09-02"), "2353125"},
	} {
		assert.Equal(t, c.want, liability(t, c.year, c.profile, c.trades).Surcharge.String(), name)
	}
}

func TestIncomeBesidesGains(t *testing.T) {
	foreign := inDollars(80)
	foreign.TaxWithheld = money.Int(2)
	c := caseWith(rows{
		buy("2019-01-02", 10, 100),
		event(ledger.Dividend, "2020-03-31", 10, 7),
		event(ledger.Dividend, "2020-04-01", 10, 50).With(ledger.Details{TaxWithheld: money.Int(50)}),
		event(ledger.Interest, "2020-05-04", 1, 300).Of("BOND").With(ledger.Details{Exempt: ledger.No}),
		event(ledger.Dividend, "2020-06-01", 1, 10).Of("ABROAD").With(foreign),
	})
	assert.Equal(t, "0", assess(t, c, 2019).Income.Dividends.String(), "exempt until 31 March 2020")
	income := assess(t, c, 2020).Income
	assert.Equal(t, "1300", income.Dividends.String(), "500 + 10 × 80")
	assert.Equal(t, "300", income.Interest.String())
	assert.Equal(t, "50", income.Withheld.String(), "only in India")
}

func TestWhatAProfileLacks(t *testing.T) {
	income := new(money.Zero)
	assert.Equal(t, []gap.Field{gap.Regime, gap.Salary, gap.OtherTaxableIncome}, tax.Profile{}.Lacks(2024))
	assert.Equal(t, []gap.Field{gap.Age}, tax.Profile{Salary: income}.Lacks(2019), "there was only one regime")
	assert.Equal(t, []gap.Field{gap.Age}, tax.Profile{Regime: law.OldRegime, Salary: income}.Lacks(2024))
	assert.Empty(t, tax.Profile{Regime: law.NewRegime, OtherIncome: income}.Lacks(2024))
}

func TestAProfileThatCannotBeTrueIsRefused(t *testing.T) {
	for _, c := range []struct {
		profile tax.Profile
		want    string
	}{
		{oldRegime(-1), "positive amounts"},
		{stated(tax.Losses{Business: money.Int(-1)}), "positive amounts"},
		{tax.Profile{Regime: "newer"}, "old or new"},
		{tax.Profile{Regime: law.NewRegime}, "began in FY 2020-21"},
		{tax.Profile{Age: 131}, "the age"},
		{tax.Profile{FiledOnTime: "late"}, "yes or no"},
		{tax.Profile{Readings: tax.Readings{"lenient"}}, `"lenient" is not a reading`},
	} {
		assert.ErrorContains(t, c.profile.Check(2019), c.want)
	}
	assert.NoError(t, newRegime(1, tax.AllReadings...).Check(2020))
}
