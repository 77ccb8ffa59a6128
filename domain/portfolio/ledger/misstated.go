package ledger

import (
	"fmt"
	"slices"
)

// misstate doubts a position because of a row that only its author can put right.
func (b *Book) misstate(p *Position, e *Event, format string, args ...any) *Doubt {
	held, _ := p.Totals()
	doubt := b.doubt(ActionUnresolved, p, e, held)
	doubt.Why = fmt.Sprintf("The %s on %s ", e.Type, e.Date) + fmt.Sprintf(format, args...)
	doubt.Misstated = true
	return doubt
}

// checkReach notes an action that finds no position. If its account has no other rows, the name is a slip,
// and the accounts that do hold the security have missed the action.
func (b *Book) checkReach(e *Event) {
	if e.FromList() || len(b.holders(e)) > 0 {
		return
	}
	b.unreached = append(b.unreached, e)
	if e.Account == EveryAccount || slices.ContainsFunc(b.ledger.Events, func(other *Event) bool {
		return other.Type.NeedsAccount() && (other.Account == e.Account || other.Given().ToAccount == e.Account)
	}) {
		return
	}
	for _, p := range b.positions[e.Security.index] {
		if len(p.Lots) > 0 && !b.statedFor(p, e) && !b.statedFor(&Position{Account: EveryAccount}, e) {
			b.misstate(p, e, "names an account that has no trades, %s.", b.ledger.Account(e.Account).Name)
		}
	}
}

// statedFor reports whether a row gives the same action for the position's own account.
func (b *Book) statedFor(p *Position, e *Event) bool {
	return slices.ContainsFunc(b.today, func(other *Event) bool {
		return other.Account == p.Account && other.sameAction(e)
	})
}

func (e *Event) sameAction(other *Event) bool {
	return e.Type == other.Type && e.Security == other.Security && e.Target == other.Target
}

// Idle returns the user's actions on a security that their accounts never held, which may be misspelt.
func (b *Book) Idle() []*Event {
	return slices.DeleteFunc(slices.Clone(b.unreached), func(e *Event) bool { return len(b.holders(e)) > 0 })
}
