package importing

import (
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/fault"
)

// A family often makes the same trade on the same day, so a few lookalikes prove nothing.
const fewestLookalikes = 5

// mostlyLookalikes reports whether so many of a file's rows look like held ones that it must be a copy.
func mostlyLookalikes(lookalikes, rows int) bool {
	return lookalikes >= fewestLookalikes && 2*lookalikes > rows
}

// checkOtherAccounts refuses exchange trades that another account holds, which would count them twice.
func (p *plan) checkOtherAccounts(events []ledger.Event, file string) error {
	for _, other := range p.accounts.all {
		e, held := p.heldIn(other.ID, events)
		if e != nil {
			return fault.New(fault.Conflict,
				"%s, row %d: this trade is already in the account %s of the taxpayer %s. "+
					"Import the file with --account %q --taxpayer %q, or first run: agent-gateway imports undo %d",
				file, e.Row, other.Name, other.Taxpayer, other.Name, other.Taxpayer, held.Import)
		}
	}
	return nil
}

// heldIn returns a trade that the account holds too. One is enough if it has an id.
// Without ids, most of the file must be there, or all of it at the same times of day.
func (p *plan) heldIn(account ledger.AccountID, events []ledger.Event) (stated, held *ledger.Event) {
	trades := 0
	lookalikes := 0
	simultaneous := 0
	for i := range events {
		e := &events[i]
		if e.Exchange == "" || e.Account == account {
			continue
		}
		trades++
		twin := p.index.Find(account, e.Key)
		if twin == nil || twin.Type != e.Type || !twin.Quantity.Equal(e.Quantity) {
			continue
		}
		if e.HasID() {
			return e, twin
		}
		if e.Time != 0 && e.Time == twin.Time {
			simultaneous++
		}
		lookalikes++
		if stated == nil {
			stated = e
			held = twin
		}
	}
	if simultaneous < trades && !mostlyLookalikes(lookalikes, trades) {
		return nil, nil
	}
	return stated, held
}
