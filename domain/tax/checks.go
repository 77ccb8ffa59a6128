package tax

import (
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
)

// countChecks counts the statements' doubts about sales of the year that make no lot for touch to see:
// one that only the broker reports, and one that found none of the units that a statement shows.
func (d doubts) countChecks(year calendar.FinancialYear) {
	unmatched := map[holding]calendar.Date{}
	for doubt := range d.counted {
		if key := (holding{doubt.Account, doubt.Security}); doubt.Kind == ledger.Unmatched {
			unmatched[key] = max(unmatched[key], doubt.Date)
		}
	}
	for _, doubt := range d.all {
		if !doubt.FromCheck() {
			continue
		}
		sold := unmatched[holding{doubt.Account, doubt.Security}]
		if doubt.Event.Type == ledger.BrokerLot && doubt.Event.Date.FinancialYear() == year || sold > doubt.Event.Date {
			d.counted[doubt] = true
		}
	}
}
