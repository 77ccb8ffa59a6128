package tax

import (
	"slices"

	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// surcharge gives marginal relief: passing a threshold never costs more than the income above it.
func (income totalIncome) surcharge(gross grossTax) money.Decimal {
	full, aboveThreshold := income.surchargeBeforeRelief(gross)
	if full.IsZero() {
		return full
	}
	atThreshold := income.reducedBy(aboveThreshold)
	taxAtThreshold := atThreshold.grossTax()
	surchargeAtThreshold, _ := atThreshold.surchargeBeforeRelief(taxAtThreshold)
	mostPayable := taxAtThreshold.total().Add(surchargeAtThreshold).Add(aboveThreshold)
	return atLeastZero(money.Min(full, mostPayable.Sub(gross.total())))
}

// surchargeBeforeRelief also returns the income above the highest threshold passed.
// The rates above the cap are reached only by income that the cap does not cover.
func (income totalIncome) surchargeBeforeRelief(gross grossTax) (surcharge, aboveThreshold money.Decimal) {
	schedule := income.schedule
	counted := income.total().Sub(gross.cappedIncome)
	step := law.Reached(schedule.Surcharge, counted)
	if !step.Rate.GreaterThan(schedule.SurchargeCap) {
		counted = income.total()
		step = law.Reached(schedule.SurchargeUpToCap(), counted)
	}
	onUncapped := money.Percent(gross.total().Sub(gross.cappedTax), step.Rate)
	onCapped := money.Percent(gross.cappedTax, money.Min(step.Rate, schedule.SurchargeCap))
	return money.Paise(onUncapped.Add(onCapped)), counted.Sub(step.Above)
}

// reducedBy takes an amount off the income: off that at slab rates first, then off the highest special rate.
func (income totalIncome) reducedBy(amount money.Decimal) totalIncome {
	setOff(&amount, &income.atSlabRates)
	income.atSpecialRates = slices.Clone(income.atSpecialRates)
	for i := range income.atSpecialRates {
		setOff(&amount, &income.atSpecialRates[i].Taxable)
	}
	return income
}
