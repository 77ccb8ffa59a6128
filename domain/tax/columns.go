package tax

import (
	"time"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// Bands counts the advance-tax periods: to 15 June, 15 September, 15 December, 15 March and 31 March.
const Bands = 5

// Column is the year's gains at one rate, as the return lays them out.
type Column struct {
	Term    Term
	Section law.Section
	// Rate is nil for slab rates, and for the loss on a buyback.
	Rate *money.Decimal
	// Net is gains less losses within the column. The next three come off it to leave Taxable.
	Net, SetOff, BroughtForward, Exempt, Taxable money.Decimal
	// Tax is before cess, surcharge, rebate and unused basic exemption.
	Tax money.Decimal

	accrued [Bands]money.Decimal
}

// AtSlab reports whether the column is taxed with the rest of the taxpayer's income.
func (c *Column) AtSlab() bool { return c.Section == law.ShortOther }

type columns []Column

func (cs *columns) add(g *Gain, band int) {
	section := g.Section
	if section == law.DeemedShort {
		section = law.ShortOther
	}
	term := g.Term
	if section == law.VDA {
		term = ""
	}
	at := 0
	for ; at < len(*cs); at++ {
		c := &(*cs)[at]
		if c.Section == section && c.Term == term && (c.Rate == g.Rate || c.Rate.Equal(*g.Rate)) {
			break
		}
	}
	if at == len(*cs) {
		*cs = append(*cs, Column{Term: term, Section: section, Rate: g.Rate})
	}
	c := &(*cs)[at]
	amount := g.Chargeable()
	c.Net = c.Net.Add(amount)
	c.accrued[band] = c.accrued[band].Add(amount)
}

// bandEnds returns the last day of each band of the year.
func bandEnds(year calendar.FinancialYear) (ends [Bands]calendar.Date) {
	for i := range Bands - 1 {
		ends[i] = calendar.NewDate(int(year), time.June+time.Month(3*i), 15)
	}
	ends[Bands-1] = year.End()
	return ends
}

// ByBand spreads the gain after all set-off over the bands, for table F of Schedule CG, where no cell may be negative.
// The law does not say which band absorbs a loss. The earliest does, which costs the least interest.
func (c *Column) ByBand() (bands [Bands]money.Decimal) {
	left := c.Taxable.Add(c.Exempt)
	for i := Bands - 1; i >= 0; i-- {
		bands[i] = money.Min(left, money.Max(money.Zero, c.accrued[i]))
		left = left.Sub(bands[i])
	}
	return bands
}

// absorb uses as much of relief as the column has room for, and returns how much that was.
func (c *Column) absorb(relief *money.Decimal) money.Decimal {
	used := money.Min(c.Taxable, *relief)
	c.Taxable = c.Taxable.Sub(used)
	*relief = relief.Sub(used)
	return used
}
