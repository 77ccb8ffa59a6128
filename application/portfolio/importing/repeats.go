package importing

import (
	"fmt"

	"agent-gateway/domain/portfolio/identify"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/merge"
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
	if len(p.batches) == p.stored || !merge.MayOverlap(imports) {
		return
	}
	l := ledger.New(ledger.Records{Accounts: p.accounts.all, Batches: p.batches})
	repeated := merge.Sources(identify.Securities(l, p.directory)).Repeated
	for i, outcome := range p.outcomes {
		batch := &p.batches[p.stored+i]
		if count := min(repeated[batch.ID], outcome.Added); count > 0 {
			outcome.Added -= count
			outcome.Known += count
			outcome.Notices = append(outcome.Notices,
				fmt.Sprintf("Another source has %d of these rows. Each counts once, with the better evidence.", count))
			batch.Counts = outcome.Counts
		}
	}
}
