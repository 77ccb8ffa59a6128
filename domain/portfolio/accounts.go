package portfolio

import (
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// AccountHolding is one account's holding of one security, in rupees.
type AccountHolding struct {
	Account  ledger.AccountID
	Security *ledger.Security
	Quantity money.Decimal
	// Value is nil without a price or an exchange rate, and Cost without the rates of its purchases.
	Value, Cost *money.Decimal
	PricedOn    calendar.Date
}

// HoldingsByAccount values the holdings on day. Unlike Holdings, it keeps each account's apart.
func (s *Snapshot) HoldingsByAccount(accounts ledger.Selection, day calendar.Date) (held []AccountHolding) {
	for _, account := range s.portfolio.Accounts {
		if !accounts[account.ID] {
			continue
		}
		for _, h := range s.Holdings(ledger.Selection{account.ID: true}, day) {
			holding := AccountHolding{Account: account.ID, Security: h.Security, Quantity: h.Quantity}
			if h.Rupees.CostKnown {
				holding.Cost = new(h.Rupees.Cost)
			}
			if h.Rupees.ValueKnown {
				holding.Value = new(h.Rupees.Value)
				holding.PricedOn = h.Quote.Date
			}
			held = append(held, holding)
		}
	}
	return held
}
