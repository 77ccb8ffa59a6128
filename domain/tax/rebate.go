package tax

import (
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// rebate applies section 87A.
func (income totalIncome) rebate(gross grossTax, readings Readings) money.Decimal {
	schedule := income.schedule
	onSpecialRates := schedule.RebateOnSpecialRates

	eligibleTax := gross.atSlabRates
	if onSpecialRates == law.Yes || onSpecialRates == law.Open && readings.Has(RebateCoversGains) {
		eligibleTax = gross.total().Sub(gross.onLongEquity)
	}

	// The income that is held against the rebate's limit, and the tax on it.
	countedIncome := income.total()
	countedTax := gross.total()
	if onSpecialRates == law.No && readings.Has(RebateLimitIgnoresGains) {
		countedIncome = income.atSlabRates
		countedTax = gross.atSlabRates
	}

	aboveLimit := countedIncome.Sub(schedule.RebateLimit)
	switch {
	case !aboveLimit.IsPos():
		return money.Min(eligibleTax, schedule.Rebate)
	case schedule.RebateTapers:
		// Marginal relief: the tax is at most the income above the limit.
		return money.Min(eligibleTax, atLeastZero(countedTax.Sub(aboveLimit)))
	}
	return money.Zero
}
