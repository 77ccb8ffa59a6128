package actions

import (
	"slices"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// UnsettledDividends are the listed dividends that the ledger does not bear out. Each is a row dated by its ex-date.
type UnsettledDividends struct {
	// Missing have no payment at all. Differing have payments in their year that come to another amount.
	Missing, Differing []*ledger.Event
}

// CheckDividends holds the listed dividends against the ledger's payments.
func (r *Result) CheckDividends(today calendar.Date) (unsettled UnsettledDividends) {
	p := paymentsOf(r.Ledger)
	open := slices.DeleteFunc(r.dividendsDue(today), p.settleAlone)

	// A user may record a whole year in one row, or all their accounts in one.
	dueInYear := map[holdersYear]money.Decimal{}
	for _, due := range open {
		dueInYear[p.yearOf(due)] = dueInYear[p.yearOf(due)].Add(due.Amount)
	}
	for _, due := range open {
		paid := p.unusedInYearOf(due)
		switch {
		case paid.IsZero():
			unsettled.Missing = append(unsettled.Missing, due)
		case !isSameSum(paid, dueInYear[p.yearOf(due)]):
			unsettled.Differing = append(unsettled.Differing, due)
		}
	}
	return unsettled
}

// payments is the rows that may record a dividend, or dismiss one.
type payments struct {
	ledger *ledger.Ledger
	// bySecurity has the key nil for rows whose security no list knows.
	bySecurity map[*ledger.Security][]*ledger.Event
	// used are those that have settled a listed dividend.
	used map[*ledger.Event]bool
}

// holdersYear is one taxpayer's holding of a share in one year.
type holdersYear struct {
	taxpayer string
	security *ledger.Security
	year     calendar.FinancialYear
}

func paymentsOf(l *ledger.Ledger) payments {
	p := payments{ledger: l, bySecurity: map[*ledger.Security][]*ledger.Event{}, used: map[*ledger.Event]bool{}}
	for _, e := range l.Events {
		dismisses := e.Type == ledger.Declare && e.Details().AppliesTo == ledger.Dividend
		if e.Type != ledger.Dividend && e.Type != ledger.Interest && !dismisses {
			continue
		}
		if e.Security != nil && len(e.Security.Official.Notices) > 0 {
			p.bySecurity[e.Security] = append(p.bySecurity[e.Security], e)
		} else if e.Type == ledger.Dividend && e.Currency() == ledger.Rupees {
			p.bySecurity[nil] = append(p.bySecurity[nil], e)
		}
	}
	return p
}

func (p payments) yearOf(e *ledger.Event) holdersYear {
	taxpayer := p.ledger.Account(e.Account).Taxpayer
	return holdersYear{taxpayer: taxpayer, security: e.Security, year: e.Date.FinancialYear()}
}

// settleAlone reports whether the user dismissed the dividend, or its own payments come to its amount.
func (p payments) settleAlone(due *ledger.Event) bool {
	// A final dividend is declared at a general meeting, which can be another month after the ex-date.
	days := calendar.Span{From: due.Date, To: due.Date + 2*gap.DaysToPayDividend}
	couldPay := func(e *ledger.Event) bool {
		return days.Has(e.Date) && !p.used[e] && p.yearOf(e).taxpayer == p.yearOf(due).taxpayer
	}
	var inAccount []*ledger.Event
	var paid money.Decimal
	for _, e := range p.bySecurity[due.Security] {
		if e.Type == ledger.Declare && e.Date == due.Date && e.AppliesIn(due.Account) {
			return true
		}
		if e.Type != ledger.Declare && couldPay(e) && e.Account == due.Account {
			inAccount = append(inAccount, e)
			paid = paid.Add(e.Amount)
		}
	}
	if paid.IsPos() && (due.Amount.IsZero() || isSameSum(paid, due.Amount)) {
		for _, e := range inAccount {
			p.used[e] = true
		}
		return true
	}
	if paid.IsPos() {
		return false
	}
	// The payment may be in another of the taxpayer's accounts, or under a name that no list knows.
	for _, e := range slices.Concat(p.bySecurity[due.Security], p.bySecurity[nil]) {
		if couldPay(e) && e.Amount.IsPos() && isSameSum(e.Amount, due.Amount) {
			p.used[e] = true
			return true
		}
	}
	return false
}

// unusedInYearOf adds up the taxpayer's other payments on the share, in the dividend's year or soon after its ex-date.
func (p payments) unusedInYearOf(due *ledger.Event) (paid money.Decimal) {
	holder := p.yearOf(due)
	soonAfter := calendar.Span{From: due.Date, To: due.Date + gap.DaysToPayDividend}
	for _, e := range p.bySecurity[due.Security] {
		of := p.yearOf(e)
		if !p.used[e] && of.taxpayer == holder.taxpayer && (of.year == holder.year || soonAfter.Has(e.Date)) {
			paid = paid.Add(e.Amount)
		}
	}
	return paid
}

// isSameSum allows for a company that rounds each payment to the rupee.
func isSameSum(a, b money.Decimal) bool { return ledger.Within(a, b, money.Int(2)) }
