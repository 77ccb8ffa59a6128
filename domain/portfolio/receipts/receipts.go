// Package receipts lists the income that a ledger shows besides gains: dividends, interest and the like.
package receipts

import (
	"cmp"
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// Kind is how a receipt is taxed.
type Kind string

// The kinds. Other is a business trust's repayment beyond its issue price (section 56(2)(xii)).
const (
	Dividend Kind = "DIVIDEND"
	Interest Kind = "INTEREST"
	Other    Kind = "OTHER"
)

// Receipt is income other than a gain, in its event's currency.
type Receipt struct {
	Event           *ledger.Event
	Account         ledger.AccountID
	Kind            Kind
	Gross, Withheld money.Decimal
	// Rate is rupees per unit of that currency under Rule 115, or zero if it is not known.
	Rate money.Decimal
}

// InRupees returns the gross and the tax withheld, which are zero without a Rate.
func (r *Receipt) InRupees() (gross, withheld money.Decimal) {
	return money.Paise(r.Gross.Mul(r.Rate)), money.Paise(r.Withheld.Mul(r.Rate))
}

// Exempt applies section 10(34) and (35).
func (r *Receipt) Exempt() bool {
	e := r.Event
	return e.Type == ledger.Dividend && e.Currency() == ledger.Rupees && law.On(e.Date).DividendsAreExempt
}

// During lists the accounts' income on some days, oldest first. repayments are those of a replay through those days.
func During(l *ledger.Ledger, repayments []lots.Repayment, accounts ledger.Selection, days ledger.Span) []Receipt {
	receipts := append(payouts(l.During(days.From, days.To)), incomeIn(repayments)...)
	receipts = slices.DeleteFunc(receipts, func(r Receipt) bool {
		return !accounts[r.Account] || !days.Has(r.Event.Date)
	})
	for i := range receipts {
		e := receipts[i].Event
		receipts[i].Rate, _ = l.TaxRate(e, e.Date)
	}
	slices.SortStableFunc(receipts, func(a, b Receipt) int { return cmp.Compare(a.Event.Date, b.Event.Date) })
	return receipts
}

func payouts(events []*ledger.Event) (receipts []Receipt) {
	for _, e := range events {
		var kind Kind
		switch {
		case e.Type == ledger.Interest:
			kind = Interest
		case e.Type == ledger.Dividend, e.Type == ledger.Buyback && e.BuybackLaw() == law.BuybackIsDividend:
			kind = Dividend
		default:
			continue
		}
		receipts = append(receipts, Receipt{
			Event:    e,
			Account:  e.Account,
			Kind:     kind,
			Gross:    e.Amount,
			Withheld: e.Details().TaxWithheld,
		})
	}
	return receipts
}

// incomeIn returns the taxable parts of returns of capital.
// Accounts share a row's tax withheld as they share its income.
func incomeIn(repayments []lots.Repayment) (receipts []Receipt) {
	incomeOfRow := map[*ledger.Event]money.Decimal{}
	for _, r := range repayments {
		incomeOfRow[r.Event] = incomeOfRow[r.Event].Add(r.Income)
	}
	for _, r := range repayments {
		if !r.Income.IsPos() {
			continue
		}
		receipts = append(receipts, Receipt{
			Event:    r.Event,
			Account:  r.Account,
			Kind:     Other,
			Gross:    r.Income,
			Withheld: money.Share(r.Event.Details().TaxWithheld, r.Income, incomeOfRow[r.Event]),
		})
	}
	return receipts
}
