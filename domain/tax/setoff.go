package tax

import (
	"cmp"
	"slices"

	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// Computation takes a year's gains to their tax.
type Computation struct {
	Columns []Column
	// ExemptionLimit is the year's under section 112A; Exempt is the part of it used.
	ExemptionLimit, Exempt, Taxable, Tax money.Decimal
	// CarryForward is the year's own capital loss that found no gain.
	CarryForward Losses
	// Earlier is what is left of earlier years' losses.
	Earlier Stock
}

// slabs is how slab-rate gains are taxed: on top of the taxpayer's other income.
type slabs struct {
	schedule law.Schedule
	income   money.Decimal
}

func (s *slabs) taxOn(gain money.Decimal) money.Decimal {
	return s.schedule.SlabTax(s.income.Add(gain)).Sub(s.schedule.SlabTax(s.income))
}

// compute sets off the year's losses (section 70), then earlier years' (section 74), then applies the 112A exemption.
// It returns nil if slab-rate gains remain and at is nil.
func compute(net columns, earlier Stock, exemption money.Decimal, at *slabs) *Computation {
	cs := net.inSetOffOrder(at)
	result := &Computation{Columns: cs, ExemptionLimit: exemption, Earlier: slices.Clone(earlier)}
	for i := range cs {
		switch c, losses := &cs[i], &result.CarryForward; {
		case c.Net.IsPos():
			c.Taxable = c.Net
		case c.Term == Long:
			losses.LongTerm = losses.LongTerm.Sub(c.Net)
		default:
			losses.ShortTerm = losses.ShortTerm.Sub(c.Net)
		}
	}
	cs.setOff(&result.CarryForward, func(c *Column) *money.Decimal { return &c.SetOff })
	for i := range result.Earlier {
		cs.setOff(&result.Earlier[i].Losses, func(c *Column) *money.Decimal { return &c.BroughtForward })
	}
	for i := range cs {
		c := &cs[i]
		if c.Section == law.LongEquity {
			c.Exempt = c.absorb(&exemption)
		}
		switch {
		case c.Taxable.IsZero():
		case !c.AtSlab():
			c.Tax = money.Paise(money.Percent(c.Taxable, *c.Rate))
		case at == nil:
			return nil
		default:
			c.Tax = money.Paise(at.taxOn(c.Taxable))
		}
		result.Exempt = result.Exempt.Add(c.Exempt)
		result.Taxable = result.Taxable.Add(c.Taxable)
		result.Tax = result.Tax.Add(c.Tax)
	}
	return result
}

// inSetOffOrder returns a copy with the highest rate first and 112A last, since its exemption may cover it.
// The Act prescribes no order. An unknown slab rate counts as nil: if losses cover that column even so,
// its rate cannot matter.
func (cs columns) inSetOffOrder(at *slabs) columns {
	rate := func(c *Column) money.Decimal {
		if c.AtSlab() && at != nil {
			return law.Reached(at.schedule.Slabs, at.income.Add(c.Net)).Rate
		}
		return orZero(c.Rate)
	}
	last := func(c *Column) int {
		if c.Section == law.LongEquity {
			return 1
		}
		return 0
	}
	return slices.SortedFunc(slices.Values(cs), func(a, b Column) int {
		return cmp.Or(cmp.Compare(last(&a), last(&b)), rate(&b).Cmp(rate(&a)), cmp.Compare(b.Term, a.Term),
			cmp.Compare(a.Section, b.Section))
	})
}

// setOff spends long-term losses on long-term gains, then short-term losses on any. Nothing is set against a VDA.
func (cs columns) setOff(losses *Losses, tally func(*Column) *money.Decimal) {
	for _, loss := range []*money.Decimal{&losses.LongTerm, &losses.ShortTerm} {
		for i := range cs {
			c := &cs[i]
			if c.Section != law.VDA && (c.Term == Long || loss == &losses.ShortTerm) {
				*tally(c) = tally(c).Add(c.absorb(loss))
			}
		}
	}
}
