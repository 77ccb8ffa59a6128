package ledger

import (
	"cmp"
	"slices"

	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// IncomeKind is how a receipt is taxed.
type IncomeKind string

// The kinds. OtherIncome is a business trust's repayment beyond its issue price (section 56(2)(xii)).
const (
	DividendIncome IncomeKind = "DIVIDEND"
	InterestIncome IncomeKind = "INTEREST"
	OtherIncome    IncomeKind = "OTHER"
)

// Receipt is income other than a gain, in its event's currency.
type Receipt struct {
	Event           *Event
	Account         AccountID
	Kind            IncomeKind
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
	return e.Type == Dividend && e.Currency() == Rupees && law.On(e.Date).DividendsAreExempt
}

// Receipts lists the accounts' income on some days, oldest first. The book must stand at their end, or later.
func (b *Book) Receipts(accounts Selection, days Span) (receipts []Receipt) {
	add := func(e *Event, account AccountID, kind IncomeKind, gross, withheld money.Decimal) {
		if market.Span(days).Has(e.Date) && accounts[account] {
			rate, _ := b.ledger.TaxRate(e, e.Date)
			receipts = append(receipts, Receipt{e, account, kind, gross, withheld, rate})
		}
	}
	for _, e := range b.ledger.payouts() {
		kind := DividendIncome
		if e.Type == Interest {
			kind = InterestIncome
		}
		add(e, e.Account, kind, e.Amount, e.Given().TaxWithheld)
	}
	paid := map[*Event]money.Decimal{}
	for _, r := range b.Repayments {
		paid[r.Event] = paid[r.Event].Add(r.Income)
	}
	for _, r := range b.Repayments {
		if r.Income.IsPos() {
			add(r.Event, r.Account, OtherIncome, r.Income,
				money.Share(r.Event.Given().TaxWithheld, r.Income, paid[r.Event]))
		}
	}
	slices.SortStableFunc(receipts, func(a, b Receipt) int { return cmp.Compare(a.Event.Date, b.Event.Date) })
	return receipts
}

func (l *Ledger) findPayouts() (payouts []*Event) {
	for _, e := range l.Events {
		if e.Type == Dividend || e.Type == Interest || e.Type == Buyback && e.BuybackLaw() == law.BuybackIsDividend {
			payouts = append(payouts, e)
		}
	}
	return payouts
}

// BuybackLaw says how a Buyback is taxed. Sections 2(22)(f) and 10(34A) reach only an Indian company's shares.
func (e *Event) BuybackLaw() law.Buyback {
	s := e.Security
	switch {
	case s.Class == instrument.UnlistedEquity || s.Class == instrument.ListedEquity && s.Listed == No:
		return law.On(e.Date).UnlistedBuyback
	case s.Class == instrument.ListedEquity || s.Class == instrument.Unclassified && s.Currency == Rupees:
		return law.On(e.Date).ListedBuyback
	}
	return law.BuybackIsSale
}
