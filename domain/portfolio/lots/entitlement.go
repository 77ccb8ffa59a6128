package lots

import (
	"slices"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// A trust pays within fifteen days of declaring a distribution, and the ex-date lies between the two.
const paidWithinDays = 15

// checkEntitlement questions a return of capital that the units held do not explain,
// or that other units may have earned, since its row may bear the day of payment.
func (b *Book) checkEntitlement(e *ledger.Event, held money.Decimal) {
	positions := b.positionsReachedBy(e)
	paidOn, stated := unitsPaidOn(e, held)
	if stated && paidOn.Equal(held) {
		return
	}
	unexplained := stated || held.IsZero() && e.Amount.IsPos()

	if e.Details().ExDate.IsZero() {
		traded := slices.DeleteFunc(slices.Clone(positions), func(p *Position) bool {
			return !p.changedSince(e.Date - paidWithinDays)
		})
		for _, p := range traded {
			// Every sale since the earliest possible ex-date may have another cost.
			b.raiseOnAllUnits(gap.ExDateUnknown, p, e).Date = e.Date - paidWithinDays
		}
		if len(traded) > 0 {
			return
		}
	}
	if !unexplained {
		return
	}
	if len(positions) == 0 {
		positions = b.possibleHolders(e)
	}
	for _, p := range positions {
		// The money may be income, or belong to a sale that the ledger lacks.
		asSale(b.raise(gap.RepaymentWithoutUnits, p, e, money.Max(money.Zero, paidOn.Sub(held))))
	}
}

// unitsPaidOn returns the units that the row says it was paid on, by its quantity or by its amount and price.
func unitsPaidOn(e *ledger.Event, held money.Decimal) (units money.Decimal, stated bool) {
	switch {
	case e.Quantity.IsPos():
		return e.Quantity, true
	case e.Price.IsZero() || e.Amount.IsZero():
		return money.Zero, false
	}
	// A price is rounded to the paisa, and an amount may be to the rupee.
	rounding := money.Scale(held, money.Int(1), money.Int(200)).Add(money.Int(1))
	if held.IsPos() && !e.Price.Mul(held).Sub(e.Amount).Abs().GreaterThan(rounding) {
		return held, true
	}
	return money.Scale(e.Amount, money.Int(1), e.Price).RoundHAZ(3), true
}

// changedSince reports whether the position has sold units since that day, or added some to older ones.
func (p *Position) changedSince(day calendar.Date) bool {
	isNew := func(lot Lot) bool { return lot.AcquiredOn >= day }
	isOld := func(lot Lot) bool { return lot.AcquiredOn < day }
	return p.lastSoldOn >= day || slices.ContainsFunc(p.Lots, isNew) && slices.ContainsFunc(p.Lots, isOld)
}

// possibleHolders returns an empty position in the row's account, or else in each taxpayer's first.
func (b *Book) possibleHolders(e *ledger.Event) (positions []*Position) {
	seen := map[string]bool{}
	for _, account := range b.ledger.Accounts {
		if e.AppliesIn(account.ID) && !seen[account.Taxpayer] {
			seen[account.Taxpayer] = true
			positions = append(positions, &Position{Account: account.ID, Security: e.Security})
		}
	}
	return positions
}
