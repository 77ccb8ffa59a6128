package company

import (
	"cmp"

	"agent-gateway/domain/research/facts"
)

func (c *Company) measureBalance(m Measures) {
	m[DebtToEquity] = cmp.Or(
		c.from(facts.AsAt, percentOf, facts.Debt, facts.Equity),
		positive(c.snapshot(facts.DebtToEquity)))
	m[NetDebtToEquity] = c.from(facts.AsAt, netDebtToEquity, facts.Debt, facts.Cash, facts.Equity)
	m[CurrentRatio] = cmp.Or(
		c.from(facts.AsAt, ratio, facts.CurrentAssets, facts.CurrentLiabilities),
		c.snapshot(facts.CurrentRatio))
	m[DebtChange] = c.change(facts.AsAt, facts.Debt, yearBefore)
	// Operating profit is after depreciation, so where EBITDA is not reported the cover errs low.
	m[InterestCover] = newest(
		c.from(facts.Annual, ratio, facts.EBITDA, facts.FinanceCost),
		c.from(facts.Annual, ratio, facts.OperatingProfit, facts.FinanceCost))
	m[CapitalAdequacy] = c.reported(facts.AsAt, facts.CapitalAdequacy)
	m[GrossNPA] = c.reported(facts.AsAt, facts.GrossNPA)
	m[NetNPA] = c.reported(facts.AsAt, facts.NetNPA)
}
