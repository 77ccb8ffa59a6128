package company

import (
	"cmp"
	"math"

	"agent-gateway/domain/research/facts"
)

// yearsJudged is how far back quality and growth look.
const yearsJudged = 5

func (c *Company) measureQuality(m Measures) {
	annual := func(formula func([]float64) float64, metrics ...facts.Metric) *Figure {
		return c.from(facts.Annual, formula, metrics...)
	}
	onCapital := func(v []float64) float64 { return 100 * over(v[0], v[1]-v[2]) }
	overProfit := func(v []float64) float64 { return v[0] / math.Abs(v[1]) }

	m[ROE] = cmp.Or(annual(percentOf, facts.PAT, facts.Equity), c.reported(facts.Annual, facts.ROE),
		c.snapshot(facts.TrailingROE))
	m[ROCE] = cmp.Or(
		newest(
			annual(onCapital, facts.OperatingProfit, facts.TotalAssets, facts.CurrentLiabilities),
			annual(onCapital, facts.EBIT, facts.TotalAssets, facts.CurrentLiabilities)),
		c.reported(facts.Annual, facts.ROCE), c.snapshot(facts.TrailingROCE))
	m[OperatingMargin] = cmp.Or(annual(percentOf, facts.OperatingProfit, facts.Revenue),
		c.reported(facts.Annual, facts.OperatingMargin), c.snapshot(facts.TrailingOperatingMargin))
	m[NetMargin] = cmp.Or(annual(percentOf, facts.PAT, facts.Revenue),
		c.reported(facts.Annual, facts.ProfitMargin), c.snapshot(facts.TrailingProfitMargin))
	m[CashConversion] = annual(overProfit, facts.OperatingCashFlow, facts.PAT)
	m[FCFConversion] = newest(
		annual(func(v []float64) float64 { return (v[0] - v[1]) / math.Abs(v[2]) }, facts.OperatingCashFlow,
			facts.Capex, facts.PAT),
		annual(overProfit, facts.FreeCashFlow, facts.PAT))
	m[ProfitableYears] = inProfit(first(yearsJudged, c.Book.Series(facts.Annual, 2, facts.PAT)))
	m[NetMarginDeviation] = marginDeviation(first(yearsJudged,
		c.Book.Series(facts.Annual, 2, facts.PAT, facts.Revenue)))
}

func first[T any](n int, list []T) []T { return list[:min(n, len(list))] }

// inProfit returns the percentage of periods that ended in profit.
func inProfit(rows []facts.Row) *Figure {
	profitable := 0.0
	for _, row := range rows {
		if row[0].Value.IsPos() {
			profitable++
		}
	}
	return figure(100*profitable/float64(len(rows)), CiteRows(rows...))
}

// marginDeviation returns the population standard deviation of net margins.
func marginDeviation(rows []facts.Row) *Figure {
	var sum, squares float64
	for _, row := range rows {
		margin := 100 * over(number(row[0]), number(row[1]))
		sum = sum + margin
		squares = squares + margin*margin
	}
	n := float64(len(rows))
	return figure(math.Sqrt(max(0, squares/n-sum*sum/(n*n))), CiteRows(rows...))
}
