// Package returns measures how investments have done.
package returns

import (
	"agent-gateway/domain/portfolio"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Stake is one account's holding of one security, in rupees.
type Stake struct {
	Account  ledger.AccountID
	Security *ledger.Security
	Quantity money.Decimal
	// Value is nil without a price or an exchange rate, and Cost without the rates of its purchases.
	Value, Cost *money.Decimal
	PricedOn    calendar.Date
}

// Stakes values the accounts' holdings on day, account by account.
func Stakes(l *ledger.Ledger, book *portfolio.Snapshot, accounts ledger.Selection, day calendar.Date) (stakes []Stake) {
	for _, account := range l.Accounts {
		if !accounts[account.ID] {
			continue
		}
		for _, h := range book.Holdings(ledger.Selection{account.ID: true}, day) {
			stake := Stake{Account: account.ID, Security: h.Security, Quantity: h.Quantity}
			if h.Rupees.CostKnown {
				stake.Cost = new(h.Rupees.Cost)
			}
			if h.Rupees.ValueKnown {
				stake.Value = new(h.Rupees.Value)
				stake.PricedOn = h.Quote.Date
			}
			stakes = append(stakes, stake)
		}
	}
	return stakes
}
