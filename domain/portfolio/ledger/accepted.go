package ledger

import "agent-gateway/domain/shared/calendar"

// AcceptedYears are those for which the user says that an account's ledger is right where its broker's report differs.
type AcceptedYears map[accountYear]bool

type accountYear struct {
	account AccountID
	year    calendar.FinancialYear
}

// AcceptedOverBroker reads the DECLARE rows that apply to BROKER_LOT and name no security.
func (l *Ledger) AcceptedOverBroker() AcceptedYears {
	accepted := AcceptedYears{}
	for _, e := range l.Events {
		if e.Type == Declare && e.Details().AppliesTo == BrokerLot && e.Security == nil {
			accepted[accountYear{e.Account, e.Date.FinancialYear()}] = true
		}
	}
	return accepted
}

// Has reports whether a declaration is for that year, and for that account or for all.
func (a AcceptedYears) Has(account AccountID, year calendar.FinancialYear) bool {
	return a[accountYear{account, year}] || a[accountYear{EveryAccount, year}]
}
