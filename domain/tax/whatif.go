package tax

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Outcome is a year before and after sales that have not happened.
type Outcome struct {
	Before, After *Year
	// Gains are the supposed sales' own lots.
	Gains []*Gain
	// Lacking is the quantity that found no lot.
	Lacking money.Decimal
}

// Suppose replays the ledger with the sales in it, so that it promises exactly what recording them would give.
// They must all be on one day of before's year.
func (c Case) Suppose(before *Year, sales ...*ledger.Event) Outcome {
	if len(sales) == 0 {
		return Outcome{Before: before, After: before}
	}
	c.Snapshot = c.Portfolio.Suppose(sales[0].Date, sales...)
	outcome := Outcome{Before: before, After: c.assess(before.Year, before.profile, before.earlier)}
	for _, sale := range sales {
		outcome.Lacking = outcome.Lacking.Add(sale.Quantity)
	}
	for i := range outcome.After.Gains {
		if g := &outcome.After.Gains[i]; g.Sale.Event.Key == "" {
			outcome.Gains = append(outcome.Gains, g)
			outcome.Lacking = outcome.Lacking.Sub(g.Lot.Quantity)
		}
	}
	return outcome
}

// ExtraTax is the change in tax on capital gains, or nil if either side is unresolved.
func (o Outcome) ExtraTax() *money.Decimal {
	if o.Before.Computation == nil || o.After.Computation == nil {
		return nil
	}
	return new(o.After.Computation.Tax.Sub(o.Before.Computation.Tax))
}

// ExtraLiability is the change in the whole year's tax, or nil without a profile.
func (o Outcome) ExtraLiability() *money.Decimal {
	if o.Before.Liability == nil || o.After.Liability == nil {
		return nil
	}
	return new(o.After.Liability.Total.Sub(o.Before.Liability.Total))
}

// Turns returns the later days on which the same sale might be taxed less:
// when its first and its last short-term lot turn long-term.
func (o Outcome) Turns() (days []calendar.Date) {
	for _, g := range o.Gains {
		if g.Term == Short && !g.LongFrom().IsZero() {
			days = append(days, g.LongFrom())
		}
	}
	if len(days) == 0 {
		return nil
	}
	return slices.Compact([]calendar.Date{slices.Min(days), slices.Max(days)})
}
