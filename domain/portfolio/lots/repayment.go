package lots

import (
	"slices"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

// Repayment is one account's part of a return of capital.
type Repayment struct {
	Event   *ledger.Event
	Account ledger.AccountID
	Amount  money.Decimal
	// Income is the part that is taxed as other income and leaves cost alone (section 56(2)(xii)).
	Income money.Decimal
}

// returnCapital lowers the cost of the lots held (Explanation to section 48). Repayments past the issue price are
// income. Where no row gives that price, each lot's own cost stands for it, which is exact for units bought at issue.
func (b *Book) returnCapital(e *ledger.Event) {
	if !b.affordsVisit(e, stepsToChangeALot) {
		return
	}
	positions := slices.DeleteFunc(b.positionsReachedBy(e), func(p *Position) bool { return len(p.Lots) == 0 })
	var unitsLeft money.Decimal
	for _, p := range positions {
		unitsLeft = unitsLeft.Add(p.Quantity())
	}
	b.checkEntitlement(e, unitsLeft)
	if unitsLeft.IsZero() {
		return
	}
	if e.Price.IsZero() {
		b.checkOneTaxpayer(e, positions)
	}
	amountLeft := e.Amount
	if amountLeft.IsZero() {
		amountLeft = money.Paise(e.Price.Mul(unitsLeft))
	}
	perUnit := money.Scale(amountLeft, money.Int(1), unitsLeft)

	for _, p := range positions {
		repayment := Repayment{Event: e, Account: p.Account}
		capitalPerUnit := p.withinIssuePrice(perUnit)
		for i := range p.Lots {
			lot := &p.Lots[i]
			// Sharing out what is left makes the parts add up to the whole, to the paisa.
			paid := money.Share(amountLeft, lot.Quantity, unitsLeft)
			amountLeft = amountLeft.Sub(paid)
			unitsLeft = unitsLeft.Sub(lot.Quantity)

			capital := money.Min(lot.Cost, money.Share(paid, capitalPerUnit, perUnit))
			lot.Cost = lot.Cost.Sub(capital)
			repayment.Amount = repayment.Amount.Add(paid)
			repayment.Income = repayment.Income.Add(paid.Sub(capital))
		}
		p.repaidPerUnit = p.repaidPerUnit.Add(perUnit)
		b.Repayments = append(b.Repayments, repayment)
	}
}

// checkOneTaxpayer questions an amount that would be shared among several people, since it is likely what one received.
func (b *Book) checkOneTaxpayer(e *ledger.Event, positions []*Position) {
	first := b.ledger.Account(positions[0].Account).Taxpayer
	isAnothers := func(p *Position) bool { return b.ledger.Account(p.Account).Taxpayer != first }
	if !slices.ContainsFunc(positions, isAnothers) {
		return
	}
	for _, p := range positions {
		b.raiseOnAllUnits(gap.RepaymentOfSeveralTaxpayers, p, e)
	}
}

// withinIssuePrice returns the part of a repayment on each unit that does not take their total past the issue price.
func (p *Position) withinIssuePrice(perUnit money.Decimal) money.Decimal {
	if p.Security.IssuePrice.IsZero() {
		return perUnit
	}
	notYetRepaid := money.Max(money.Zero, p.Security.IssuePrice.Sub(p.repaidPerUnit))
	return money.Min(perUnit, notYetRepaid)
}
