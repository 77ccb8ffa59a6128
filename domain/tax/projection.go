package tax

import (
	"slices"

	"agent-gateway/domain/shared/money"
)

// Projection is a year's tax with further gains added. It is far quicker than a replay with the sales in it,
// but it misses what a sale does to other lots, as in bonus stripping.
type Projection struct {
	year    *Year
	columns columns
	slabs   *slabRates
}

// Projection returns one with nothing added yet.
func (y *Year) Projection() Projection {
	return Projection{year: y, columns: slices.Clone(y.columns), slabs: y.slabRates()}
}

// Clone returns a copy that can be added to without changing p.
func (p Projection) Clone() Projection {
	p.columns = slices.Clone(p.columns)
	return p
}

// Add counts one more gain, which must have no gap.
func (p *Projection) Add(g *Gain) {
	const anyBand = 0 // The tax does not depend on it.
	p.columns.add(g, anyBand)
}

// Computation returns the tax on the gains, or nil if it needs a slab rate that is unknown.
func (p Projection) Computation() *Computation {
	return compute(p.columns, p.year.earlier.confirmed, p.year.exemption(), p.slabs)
}

// TotalTax returns the tax on the whole income, before cess and rounding, if that income is known.
func (p Projection) TotalTax() (tax money.Decimal, known bool) {
	if p.slabs == nil {
		return money.Zero, false
	}
	y := *p.year
	y.columns = p.columns
	heads := y.setOffOtherHeads(y.earlier.confirmed)
	income := y.totalIncome(heads, y.gainsInReturn(heads))
	gross := income.grossTax()
	rebate := income.rebate(gross, y.profile.Readings)
	return gross.total().Sub(rebate).Add(income.surcharge(gross)), true
}
