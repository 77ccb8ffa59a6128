package yahoomcp

import (
	"cmp"
	"strings"

	"agent-gateway/adapters/shared/figures"
	"agent-gateway/domain/research/facts"
)

// measure is what a metric's value is counted in.
type measure int

const (
	// inAccounts is money in the statements' currency, and inMarket money in the price's.
	inAccounts measure = iota + 1
	inMarket
	inPercent
	inRatio
	inCount
	inWords
)

// flowMetrics and balanceMetrics are the contract's period metrics. Any metric that is not listed voids a result.
var (
	flowMetrics = map[string]measure{
		"revenue":             inAccounts,
		"total_revenue":       inAccounts,
		"pat":                 inAccounts,
		"net_income":          inAccounts,
		"net_profit":          inAccounts,
		"operating_income":    inAccounts,
		"operating_profit":    inAccounts,
		"ebit":                inAccounts,
		"ebitda":              inAccounts,
		"pbt":                 inAccounts,
		"tax":                 inAccounts,
		"finance_cost":        inAccounts,
		"interest_expense":    inAccounts,
		"eps":                 inAccounts,
		"capex":               inAccounts,
		"operating_cash_flow": inAccounts,
		"investing_cash_flow": inAccounts,
		"financing_cash_flow": inAccounts,
		"free_cash_flow":      inAccounts,
		"operating_margin":    inPercent,
		"profit_margin":       inPercent,
		"ebitda_margin":       inPercent,
		"roe":                 inPercent,
		"roce":                inPercent,
	}
	balanceMetrics = map[string]measure{
		"cash_and_equivalents": inAccounts,
		"total_cash":           inAccounts,
		"debt_or_borrowings":   inAccounts,
		"total_debt":           inAccounts,
		"total_assets":         inAccounts,
		"total_liabilities":    inAccounts,
		"equity":               inAccounts,
		"current_assets":       inAccounts,
		"current_liabilities":  inAccounts,
		"receivables":          inAccounts,
		"inventory":            inAccounts,
	}
	snapshotMetrics = map[facts.SnapshotMetric]measure{
		facts.TrailingEPS:               inMarket,
		facts.ForwardEPS:                inMarket,
		facts.MarketCap:                 inMarket,
		facts.AnalystTargetLow:          inMarket,
		facts.AnalystTargetMedian:       inMarket,
		facts.AnalystTargetMean:         inMarket,
		facts.AnalystTargetHigh:         inMarket,
		facts.TrailingFCF:               inAccounts,
		facts.TrailingOCF:               inAccounts,
		facts.TotalCash:                 inAccounts,
		facts.TotalDebt:                 inAccounts,
		facts.TrailingPE:                inRatio,
		facts.ForwardPE:                 inRatio,
		facts.PriceToBook:               inRatio,
		facts.EVToEBITDA:                inRatio,
		facts.CurrentRatio:              inRatio,
		facts.AnalystRecommendationMean: inRatio,
		facts.TrailingROE:               inPercent,
		facts.TrailingROA:               inPercent,
		facts.TrailingROCE:              inPercent,
		facts.TrailingProfitMargin:      inPercent,
		facts.TrailingOperatingMargin:   inPercent,
		facts.RevenueGrowth:             inPercent,
		facts.EarningsGrowth:            inPercent,
		facts.DebtToEquity:              inPercent,
		facts.AnalystCount:              inCount,
		facts.AnalystConsensus:          inWords,
		"sector":                        inWords,
		"industry":                      inWords,
	}
)

// measure returns 0 for a metric that the contract lacks.
func (f fact) measure() measure {
	if f.PeriodType == "" {
		return snapshotMetrics[facts.SnapshotMetric(f.Metric)]
	}
	return cmp.Or(flowMetrics[f.Metric], balanceMetrics[f.Metric])
}

// amount scales the value by its declared unit, never by its size. A value whose unit cannot be told is unknown.
func (f fact) amount(traded figures.Currency) (value figures.Number, unit string) {
	value = figures.Parse(string(f.Value))
	declared := strings.ToLower(f.Unit)
	m := f.measure()
	switch {
	case m == inRatio:
		return value, facts.Ratio
	case m == inCount:
		return value, facts.Count
	// The contract labels debt to equity a ratio, yet it holds a percentage.
	case m == inPercent && (declared == facts.Percent || declared == "%" || f.Metric == string(facts.DebtToEquity)):
		return value, facts.Percent
	case m == inPercent:
		return value.Percent().If(declared == facts.Ratio || declared == "fraction"), facts.Percent
	// Beside a price in pence, Yahoo gives some amounts in pence and some in pounds.
	case m == inMarket && declared == "":
		return value.If(traded.ISO() != "" && !traded.IsMinor()), traded.ISO()
	}
	unit, _, _ = strings.Cut(strings.Replace(f.Unit, " per ", "/", 1), "/") // EPS may be in "USD/share"
	value.Value, unit = facts.InWholeUnits(value.Value, unit)
	return value.If(unit != "" && figures.Currency(unit).ISO() == unit), unit
}
