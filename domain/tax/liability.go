package tax

import (
	"slices"

	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// Liability is the tax on the taxpayer's whole income for the year.
type Liability struct {
	// BusinessSetOff is this year's loss on derivatives set against other heads; BusinessBroughtForward,
	// earlier years' business losses used.
	BusinessSetOff, BusinessBroughtForward money.Decimal
	TotalIncome, SlabIncome                money.Decimal
	// BasicExemptionUsed is the part that other income left over for gains at special rates.
	BasicExemptionUsed             money.Decimal
	SlabTax, SpecialTax            money.Decimal
	Rebate, Surcharge, Cess, Total money.Decimal
	// CarryForward is the year's own losses of every kind, and Earlier what is left of older ones.
	CarryForward Losses
	Earlier      Stock
}

// base is total income, split by how it is taxed.
type base struct {
	schedule law.Schedule
	normal   money.Decimal
	// dividends is the part of normal whose surcharge may be capped.
	dividends money.Decimal
	special   columns
}

// base returns the income after all set-off, and the gains' part in it.
func (y *Year) base(h heads) (base, *Computation) {
	b := base{schedule: y.schedule(), normal: h.normal, dividends: y.Income.Dividends}
	gains := y.computeAfter(h, &slabs{b.schedule, h.normal})
	for _, c := range gains.Columns {
		if c.AtSlab() {
			b.normal = b.normal.Add(c.Taxable)
		} else if c.Rate != nil {
			b.special = append(b.special, c)
		}
	}
	slices.SortStableFunc(b.special, func(a, b Column) int { return b.Rate.Cmp(*a.Rate) })
	return b, gains
}

// dueWith is the whole year's tax before cess and rounding, if its gains were net.
func (y Year) dueWith(net columns) money.Decimal {
	y.columns = net
	b, _ := y.base(y.setOffHeads(y.earlier.confirmed))
	levied := b.levy()
	return levied.sum().Sub(b.rebate(levied, y.profile.Readings)).Add(b.surcharge(levied))
}

func (y *Year) liability(h heads) *Liability {
	b, gains := y.base(h)
	l := &Liability{
		BusinessSetOff: h.businessSetOff.Add(h.againstGains), BusinessBroughtForward: h.broughtForward,
		TotalIncome: law.RoundToTen(b.total()), CarryForward: gains.CarryForward, Earlier: gains.Earlier,
	}
	l.CarryForward.Speculative = h.carried.Speculative
	l.CarryForward.Business = h.carried.Business
	// As in the return, the rounding falls on the income at slab rates.
	b.normal = money.Max(money.Zero, b.normal.Add(l.TotalIncome.Sub(b.total())))
	levied := b.levy()
	l.SlabIncome = b.normal
	l.BasicExemptionUsed = levied.basicUsed
	l.SlabTax = levied.slab
	l.SpecialTax = levied.special
	l.Rebate = b.rebate(levied, y.profile.Readings)
	l.Surcharge = b.surcharge(levied)
	due := levied.sum().Sub(l.Rebate).Add(l.Surcharge)
	l.Cess = Cess(due)
	l.Total = law.RoundToTen(due.Add(l.Cess))
	return l
}

// Cess returns the health and education cess on tax.
func Cess(tax money.Decimal) money.Decimal { return money.Paise(money.Percent(tax, law.CessRate)) }

// total counts gains that the 112A exemption covers: they bear no tax, but they are income.
func (b base) total() money.Decimal {
	total := b.normal
	for _, c := range b.special {
		total = total.Add(c.Taxable).Add(c.Exempt)
	}
	return total
}

type levy struct {
	basicUsed, slab, special money.Decimal
	// longEquity is the part of special that no rebate covers.
	longEquity money.Decimal
	// cappedIncome and cappedTax are those whose surcharge is capped.
	cappedIncome, cappedTax money.Decimal
}

func (l levy) sum() money.Decimal { return l.slab.Add(l.special) }

// levy gives unused basic exemption to the highest rate first (provisos to sections 111A, 112 and 112A).
// A VDA gets none.
func (b base) levy() (l levy) {
	l.slab = money.Paise(b.schedule.SlabTax(b.normal))
	if b.schedule.CapsDividends && b.normal.IsPos() {
		l.cappedIncome = money.Min(b.dividends, b.normal)
		l.cappedTax = money.Share(l.slab, l.cappedIncome, b.normal)
	}
	unused := money.Max(money.Zero, b.schedule.BasicExemption().Sub(b.normal))
	for _, c := range b.special {
		income := c.Taxable.Add(c.Exempt)
		if c.Section != law.VDA {
			l.basicUsed = l.basicUsed.Add(c.absorb(&unused))
		}
		tax := money.Paise(money.Percent(c.Taxable, *c.Rate))
		l.special = l.special.Add(tax)
		if c.Section == law.LongEquity {
			l.longEquity = l.longEquity.Add(tax)
		}
		if c.Section == law.LongEquity || c.Section == law.ShortEquity ||
			c.Section == law.LongOther && b.schedule.Caps112 {
			l.cappedIncome = l.cappedIncome.Add(income)
			l.cappedTax = l.cappedTax.Add(tax)
		}
	}
	return l
}

// rebate applies section 87A.
func (b base) rebate(l levy, readings Readings) money.Decimal {
	s := b.schedule
	income := b.total()
	tax := l.sum()
	covered := l.slab
	if s.RebateOnSpecialRates == law.Yes || s.RebateOnSpecialRates == law.Open && readings.Has(RebateCoversGains) {
		covered = tax.Sub(l.longEquity)
	}
	if s.RebateOnSpecialRates == law.No && readings.Has(RebateLimitIgnoresGains) {
		income = b.normal
		tax = l.slab
	}
	excess := income.Sub(s.RebateLimit)
	switch {
	case !excess.IsPos():
		return money.Min(covered, s.Rebate)
	case s.RebateTapers:
		return money.Min(covered, money.Max(money.Zero, tax.Sub(excess)))
	}
	return money.Zero
}

// surcharge gives marginal relief: passing a threshold never costs more than the income above it.
func (b base) surcharge(l levy) money.Decimal {
	full, over := b.fullSurcharge(l)
	if full.IsZero() {
		return full
	}
	at := b.less(over)
	lower := at.levy()
	surchargeAt, _ := at.fullSurcharge(lower)
	most := lower.sum().Add(surchargeAt).Add(over)
	return money.Max(money.Zero, money.Min(full, most.Sub(l.sum())))
}

// fullSurcharge also returns the income above the threshold passed.
// The rates above the cap are reached only by income that the cap does not cover.
func (b base) fullSurcharge(l levy) (surcharge, over money.Decimal) {
	s := b.schedule
	income := b.total().Sub(l.cappedIncome)
	step := law.Reached(s.Surcharge, income)
	if !step.Rate.GreaterThan(s.SurchargeCap) {
		income = b.total()
		step = law.Reached(s.Surcharge[:2], income)
	}
	surcharge = money.Percent(l.sum().Sub(l.cappedTax), step.Rate).Add(money.Percent(l.cappedTax,
		money.Min(step.Rate, s.SurchargeCap)))
	return money.Paise(surcharge), income.Sub(step.Above)
}

// less takes an amount off the income: off that at slab rates first, then off the highest special rate.
func (b base) less(amount money.Decimal) base {
	off := money.Min(amount, b.normal)
	b.normal = b.normal.Sub(off)
	amount = amount.Sub(off)
	b.special = slices.Clone(b.special)
	for i := range b.special {
		b.special[i].absorb(&amount)
	}
	return b
}
