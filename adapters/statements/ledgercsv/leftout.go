package ledgercsv

import (
	"slices"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/domain/portfolio/ledger"
)

// leftOut checks a row that an export carries for one that a statement's reader left out.
func leftOut(row *table.Row, e *ledger.Event) {
	kind := e.Details().LeftOut
	if !slices.Contains(ledger.LeftOutKinds, kind) {
		row.Fail("left_out", "%q is not one of %s", kind, joined(ledger.LeftOutKinds))
	}
}
