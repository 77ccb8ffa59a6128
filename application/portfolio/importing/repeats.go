package importing

import (
	"fmt"
	"slices"

	"agent-gateway/domain/portfolio/ledger"
)

// countRepeats reports as already known the new rows that another source has stated.
// They are stored all the same, so that undoing either import leaves the other whole.
func (p *plan) countRepeats(statements []reading) {
	var imports []ledger.Import
	checked := false
	for _, batch := range p.batches {
		if len(batch.Events) > 0 {
			imports = append(imports, batch.Import)
		}
		for i := 0; !checked && i < len(batch.Events); i++ {
			checked = batch.Events[i].Type.IsCheck()
		}
	}
	for _, read := range statements {
		read.outcome.Checked = checked
	}
	if len(p.batches) == p.stored || !ledger.MayOverlap(imports) {
		return
	}
	// A ledger takes its events over, and the new ones have yet to be stored.
	copies := slices.Clone(p.batches)
	for i := p.stored; i < len(copies); i++ {
		copies[i].Events = slices.Clone(copies[i].Events)
	}
	repeated := ledger.New(ledger.Records{Accounts: p.accounts.all, Batches: copies}).Repeated
	for i, outcome := range p.outcomes {
		batch := &p.batches[p.stored+i]
		if count := min(repeated[batch.ID], outcome.Added); count > 0 {
			outcome.Added = outcome.Added - count
			outcome.Known = outcome.Known + count
			outcome.Notices = append(outcome.Notices,
				fmt.Sprintf("Another source has %d of these rows. Each counts once, with the better evidence.", count))
			batch.Counts = outcome.Counts
		}
	}
}
