package corrections

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
)

// preferFillsOfContracts drops the rows taken from a broker's report of a future or option, once the account has
// that contract's own fills. The rows are all dated on the day of closing, so they cannot be matched day by day.
func preferFillsOfContracts(l *ledger.Ledger) *ledger.Ledger {
	if !slices.ContainsFunc(l.Securities, func(s *ledger.Security) bool { return s.Derivative && s.Rows.HasCheck }) {
		return l
	}
	hasFills := map[ledger.HoldingID]bool{}
	for _, e := range l.Events {
		if e.IsTrade() && e.Details().Derivative && !e.FromBrokerLot() {
			hasFills[e.HoldingID()] = true
		}
	}
	return l.WithEvents(slices.DeleteFunc(slices.Clone(l.Events), func(e *ledger.Event) bool {
		return e.FromBrokerLot() && hasFills[e.HoldingID()]
	}))
}
