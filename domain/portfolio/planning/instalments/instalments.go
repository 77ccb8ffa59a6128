// Package instalments checks a SIP's instalments against the purchases in the ledger.
package instalments

import (
	"cmp"
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/planning"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Outcome is what the ledger says of an instalment.
type Outcome string

// The outcomes. Unconfirmed is an instalment in days that the ledger does not cover.
const (
	Paid        Outcome = "PAID"
	OtherAmount Outcome = "OTHER_AMOUNT"
	Missed      Outcome = "MISSED"
	Unconfirmed Outcome = "UNCONFIRMED"
)

// Payment is an instalment that has fallen due.
type Payment struct {
	planning.Instalment
	Outcome Outcome
	Paid    money.Decimal
}

// Evidence is what the ledger holds for one SIP.
type Evidence struct {
	SIP *planning.SIP
	// Purchases are of its instrument in its accounts, oldest first.
	Purchases []*ledger.Event
	// From and Through are the first and last days on which those accounts show anything.
	From, Through calendar.Date
}

// Units are allotted a few days after the debit, later still around holidays.
const (
	daysEarly = 2
	daysLate  = 7
)

// Confirm matches each SIP's instalments through today with purchases. A purchase pays only one,
// and those of the right amount are matched first, so that two SIPs in one fund each find their own.
func Confirm(all []Evidence, today calendar.Date) [][]Payment {
	payments := make([][]Payment, len(all))
	used := map[*ledger.Event]bool{}
	for i, evidence := range all {
		for due := range evidence.SIP.Instalments(0, today) {
			payment := Payment{Instalment: due}
			for _, e := range evidence.near(due.Date) {
				if !used[e] && covers(due.Amount, e.Amount, e) {
					used[e] = true
					payment.Outcome = Paid
					payment.Paid = e.Amount.Add(e.Charges)
					break
				}
			}
			payments[i] = append(payments[i], payment)
		}
	}
	for i, evidence := range all {
		for j := range payments[i] {
			if payment := &payments[i][j]; payment.Outcome == "" {
				evidence.matchParts(payment, used)
			}
		}
	}
	return payments
}

// matchParts gives its outcome to an instalment that no single purchase matched. An order for shares may fill in parts.
func (ev Evidence) matchParts(payment *Payment, used map[*ledger.Event]bool) {
	var last *ledger.Event
	for _, e := range ev.near(payment.Date) {
		if !used[e] && (last == nil || e.Date == last.Date) {
			used[e] = true
			last = e
			payment.Paid = payment.Paid.Add(e.Amount).Add(e.Charges)
		}
	}
	switch {
	case last != nil && covers(payment.Amount, payment.Paid, last):
		payment.Outcome = Paid
	case last != nil:
		payment.Outcome = OtherAmount
	case payment.Date >= ev.From && payment.Date.AddDays(ev.daysLate()) <= ev.Through:
		payment.Outcome = Missed
	default:
		payment.Outcome = Unconfirmed
	}
}

// daysLate stops short of the next instalment's window.
func (ev Evidence) daysLate() int {
	if days := ev.SIP.DaysApart(); days > 0 {
		return min(daysLate, days-daysEarly-1)
	}
	return daysLate
}

// near returns the purchases that are close enough to a due date to pay it.
func (ev Evidence) near(due calendar.Date) []*ledger.Event {
	first := func(day calendar.Date) int {
		at, _ := slices.BinarySearchFunc(ev.Purchases, day, func(e *ledger.Event, day calendar.Date) int {
			return cmp.Compare(e.Date, day)
		})
		return at
	}
	return ev.Purchases[first(due.AddDays(-daysEarly)):first(due.AddDays(ev.daysLate()+1))]
}

// covers allows 1% for stamp duty and charges and, where units are whole, the price of one.
func covers(due, paid money.Decimal, purchase *ledger.Event) bool {
	room := money.Percent(due, money.Int(1))
	units := purchase.Quantity
	if units.IsPos() && units.Equal(units.Trunc(0)) && paid.LessThan(due) {
		room = money.Max(room, money.Scale(purchase.Amount, money.Int(1), units))
	}
	return !due.Sub(paid).Abs().GreaterThan(room)
}
