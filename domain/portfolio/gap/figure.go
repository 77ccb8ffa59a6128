package gap

import "slices"

// Figure names a kind of figure that a gap can alter.
type Figure string

// The figures.
const (
	// Holdings is the units held, and their cost. Value is what they are worth.
	Holdings Figure = "HOLDINGS"
	Value    Figure = "VALUE"
	// Gains is each lot's gain, term and section.
	Gains Figure = "GAINS"
	// TaxOnGains is what set-off and the exemption leave, and the tax on that.
	TaxOnGains Figure = "TAX_ON_GAINS"
	// DerivativesProfit is the result of futures and options, and OtherIncome is dividends and interest.
	DerivativesProfit Figure = "DERIVATIVES_PROFIT"
	OtherIncome       Figure = "OTHER_INCOME"
	// TotalTax is the tax on the whole year's income.
	TotalTax Figure = "TOTAL_TAX"
)

// withDependents lists each figure, and then those that are worked out from it.
var withDependents = map[Figure][]Figure{
	Holdings:          {Holdings, Value, Gains, TaxOnGains, TotalTax},
	Value:             {Value},
	Gains:             {Gains, TaxOnGains, TotalTax},
	TaxOnGains:        {TaxOnGains, TotalTax},
	DerivativesProfit: {DerivativesProfit, TotalTax},
	OtherIncome:       {OtherIncome, TotalTax},
	TotalTax:          {TotalTax},
}

// Figures returns those that the gap can alter. The caller must not change the list.
func (c Code) Figures() []Figure { return withDependents[codes[c].first] }

// Touches reports whether the gap can alter any of the figures.
func (c Code) Touches(figures ...Figure) bool {
	return slices.ContainsFunc(c.Figures(), func(f Figure) bool { return slices.Contains(figures, f) })
}

// Touching returns the gaps that can alter any of the figures.
func Touching(gaps []*Gap, figures ...Figure) []*Gap {
	return slices.DeleteFunc(slices.Clone(gaps), func(g *Gap) bool { return !g.Code.Touches(figures...) })
}

// Status says whether a result can be relied on.
type Status string

// The statuses. Partial is an answer, not an error.
const (
	Complete Status = "COMPLETE"
	Partial  Status = "PARTIAL"
)

// StatusOf decides the status of every result, from the gaps that touch its figures.
// Complete is earned only when nothing in the store speaks against them.
func StatusOf(gaps []*Gap) Status {
	if len(gaps) > 0 {
		return Partial
	}
	return Complete
}
