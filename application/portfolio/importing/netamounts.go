package importing

import (
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
)

// folioEntry is what two readings of one row of a registrar's statement have in common.
type folioEntry struct {
	account       ledger.AccountID
	date          calendar.Date
	kind          ledger.Type
	scheme, units string
}

func folioEntryOf(e *ledger.Event) folioEntry {
	return folioEntry{account: e.Account, date: e.Date, kind: e.Type, scheme: e.Name(), units: e.Quantity.String()}
}

func bearsTax(e *ledger.Event) bool { return e.STT.IsPos() || e.Details().TaxWithheld.IsPos() }

// recogniseNetAmounts finds a redemption or dividend that is held without the tax that its statement prints below it.
// Its amount is then net of that tax, and so its key is another. The row takes that key, and is refused as a
// contradiction where it would have counted twice.
func (p *plan) recogniseNetAmounts(batch ledger.Batch) {
	if batch.Origin.Kind != ledger.RegistrarStatement {
		return
	}
	restated := map[*ledger.Event]bool{}
	for _, e := range batch.Events {
		restated[p.index.Find(e.Account, e.Key)] = true
	}
	untaxed := map[folioEntry]string{}
	for _, earlier := range p.batches {
		if earlier.Origin.Kind != ledger.RegistrarStatement {
			continue
		}
		for _, e := range earlier.Events {
			held := p.index.Find(e.Account, e.Key)
			if !restated[held] && !bearsTax(held) {
				untaxed[folioEntryOf(held)] = held.Key
			}
		}
	}
	for i := range batch.Events {
		e := &batch.Events[i]
		key, found := untaxed[folioEntryOf(e)]
		if found && bearsTax(e) && p.index.Find(e.Account, e.Key) == nil {
			e.Key = key
		}
	}
}
