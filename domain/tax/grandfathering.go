package tax

import (
	"cmp"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// grandfather applies section 55(2)(ac): the 2018 value can erase a gain but never make a loss.
// So a sale at or below cost does not need it.
func (a assessor) grandfather() {
	if a.Lot.AcquiredOn > law.ValuationDay {
		return
	}
	if a.Lot.Reorganised() {
		a.Unsettled = cmp.Or(a.Unsettled, FMVEndsAtMerger)
		if a.readings.Has(FMVEndsAtMerger) {
			return
		}
	}
	if value, known := a.Value2018(); known {
		a.Cost = money.Max(a.Cost, money.Min(value, a.Sale.Gross))
	} else if a.Sale.Gross.GreaterThan(a.Cost) {
		a.gaps.add(gap.FMVMissing)
	}
}

// Value2018 returns what the lot was worth on 31 January 2018, if that is known.
// The lot's own rows come before what is said of the security.
func (g *Gain) Value2018() (money.Decimal, bool) {
	for _, perUnit := range []money.Decimal{
		g.Lot.Origin.Details().FMV2018, g.Sale.Event.Details().FMV2018, g.Lot.Security2018().Value2018(),
	} {
		if perUnit.IsPos() {
			return g.Lot.Value2018(perUnit), true
		}
	}
	return money.Zero, false
}

// ValuesToDisclose returns the 2018 values that the tax does not need, because the sale was at a loss,
// but Schedule 112A asks for.
func (c Case) ValuesToDisclose(y *Year) []*gap.Gap {
	gaps := gapGroups{}
	for i := range y.Gains {
		g := &y.Gains[i]
		if g.Section != law.LongEquity || g.Lot.AcquiredOn > law.ValuationDay || g.Lacks(gap.FMVMissing) {
			continue
		}
		if _, known := g.Value2018(); !known {
			gaps.raiseValue2018Missing(g)
		}
	}
	return gaps.sorted(c.Portfolio.Ledger)
}
