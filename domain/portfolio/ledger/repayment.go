package ledger

import (
	"slices"

	"agent-gateway/domain/shared/money"
)

// Repayment is one account's part of a return of capital.
type Repayment struct {
	Event   *Event
	Account AccountID
	Amount  money.Decimal
	// Income is the part that is taxed as other income and leaves cost alone (section 56(2)(xii)).
	Income money.Decimal
}

// repay lowers the cost of the lots held (Explanation to section 48). Repayments past the issue price are income.
// Where no row gives that price, each lot's own cost stands for it, which is exact for units bought at issue.
func (b *Book) repay(e *Event) {
	holders := b.holders(e)
	var held money.Decimal
	for _, p := range holders {
		quantity, _ := p.Totals()
		held = held.Add(quantity)
	}
	if held.IsZero() {
		return
	}
	if e.Price.IsZero() {
		b.checkOneTaxpayer(e, holders)
	}
	total := e.Amount
	if total.IsZero() {
		total = money.Paise(e.Price.Mul(held))
	}
	perUnit := money.Scale(total, money.Int(1), held)
	for _, p := range holders {
		if len(p.Lots) == 0 {
			continue
		}
		repayment := Repayment{Event: e, Account: p.Account}
		untaxed := p.untaxedPart(perUnit)
		for i := range p.Lots {
			lot := &p.Lots[i]
			paid := money.Share(total, lot.Quantity, held)
			total = total.Sub(paid)
			held = held.Sub(lot.Quantity)
			relief := money.Min(lot.Cost, money.Share(paid, untaxed, perUnit))
			lot.Cost = lot.Cost.Sub(relief)
			repayment.Amount = repayment.Amount.Add(paid)
			repayment.Income = repayment.Income.Add(paid.Sub(relief))
		}
		p.repaid = p.repaid.Add(perUnit)
		b.Repayments = append(b.Repayments, repayment)
	}
}

// checkOneTaxpayer doubts an amount that would be shared among several people,
// when it is likely what one of them received.
func (b *Book) checkOneTaxpayer(e *Event, holders []*Position) {
	holders = slices.DeleteFunc(slices.Clone(holders), func(p *Position) bool { return len(p.Lots) == 0 })
	first := b.ledger.Account(holders[0].Account).Taxpayer
	if slices.ContainsFunc(holders, func(p *Position) bool { return b.ledger.Account(p.Account).Taxpayer != first }) {
		for _, p := range holders {
			b.misstate(p, e,
				"gives an amount, but several taxpayers hold the units. Name the account, or give the price per unit.")
		}
	}
}

func (p *Position) untaxedPart(perUnit money.Decimal) money.Decimal {
	if p.Security.IssuePrice.IsZero() {
		return perUnit
	}
	return money.Min(perUnit, money.Max(money.Zero, p.Security.IssuePrice.Sub(p.repaid)))
}
