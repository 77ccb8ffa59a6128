package ledgercsv

import (
	"agent-gateway/adapters/shared/table"
	"agent-gateway/domain/portfolio/ledger"
)

// checkLatestDate refuses a row of the gaps report that has been given a date too late to close its gap.
func checkLatestDate(row *table.Row, e *ledger.Event) {
	latest := row.Date("latest_date")
	if !latest.IsZero() && e.Date > latest {
		row.Fail("date", "a %s on %s cannot close this gap, which needs one on or before %s", e.Type, e.Date, latest)
	}
}
