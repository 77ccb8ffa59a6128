package importing

import (
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/fault"
)

// recogniseEdits finds the held rows whose keys an edit of the file has changed, so that none counts twice.
// A row that gained or lost its symbol takes the held key. An id or a time is also how a user tells
// a new event from its double, so a file in which most new rows differ only by those is refused.
func (p *plan) recogniseEdits(batch ledger.Batch) error {
	if len(p.batches) == 0 {
		return nil
	}
	fresh, unclaimed := p.unmatched(batch)
	count := 0
	lookalikes := 0
	var stated, held *ledger.Event
	for day, events := range fresh {
		count += len(events)
		if unclaimed[day] == nil {
			continue
		}
		doubles := candidatesOf(unclaimed[day])
		for _, e := range events {
			double := doubles.take(e)
			switch {
			case double == nil:
			case double.Time == e.Time && !double.HasID() && !e.HasID():
				e.Key = double.Key
			default:
				lookalikes++
				if stated == nil || e.Row < stated.Row {
					stated = e
					held = double
				}
			}
		}
	}
	if lookalikes < fewestLookalikes || 2*lookalikes <= count {
		return nil
	}
	return fault.New(fault.Conflict,
		"%s, row %d: this and %d more rows are in import %d, but for an id or a time. If they are the same events, "+
			"first run: agent-gateway imports undo %[4]d. If they are further events, "+
			"put the earlier rows in this file too",
		batch.File, stated.Row, lookalikes-1, held.Import)
}

type accountDay struct {
	account ledger.AccountID
	date    calendar.Date
}

// unmatched returns the batch's events that are not held, and those that files of its format hold
// of the same securities, accounts and days, and that it does not state.
func (p *plan) unmatched(batch ledger.Batch) (fresh, unclaimed map[accountDay][]*ledger.Event) {
	fresh = map[accountDay][]*ledger.Event{}
	unclaimed = map[accountDay][]*ledger.Event{}
	var claims []*ledger.Event
	names := map[string]bool{}
	for i := range batch.Events {
		e := &batch.Events[i]
		held := p.index.Find(e.Account, e.Key)
		day := (accountDay{e.Account, e.Date})
		if held != nil {
			claims = append(claims, held)
		} else {
			fresh[day] = append(fresh[day], e)
			names[e.Symbol] = true
			names[string(e.ISIN)] = true
		}
	}
	delete(names, "")
	claimed := map[*ledger.Event]bool{}
	for _, held := range claims {
		if fresh[accountDay{held.Account, held.Date}] != nil {
			claimed[held] = true
		}
	}
	for _, earlier := range p.batches {
		for i := range earlier.Events {
			day := accountDay{earlier.Events[i].Account, earlier.Events[i].Date}
			if earlier.Format != batch.Format || fresh[day] == nil {
				continue
			}
			held := p.index.Find(day.account, earlier.Events[i].Key)
			if (names[held.Symbol] || names[string(held.ISIN)]) && !claimed[held] {
				claimed[held] = true
				unclaimed[day] = append(unclaimed[day], held)
			}
		}
	}
	return fresh, unclaimed
}

// likeness is what no edit that keeps the event changes, beside its account and day, with one of the security's names.
type likeness struct {
	kind                   ledger.Type
	name, quantity, amount string
	hasID                  bool
}

func likenesses(e *ledger.Event, hasID bool) (all []likeness) {
	for _, name := range []string{e.Symbol, string(e.ISIN)} {
		if name != "" && e.Type != ledger.Declare {
			all = append(all, likeness{e.Type, name, e.Quantity.String(), e.Amount.String(), hasID})
		}
	}
	return all
}

type candidate struct {
	*ledger.Event
	taken bool
}

type candidates map[likeness][]*candidate

func candidatesOf(events []*ledger.Event) candidates {
	found := candidates{}
	for _, e := range events {
		c := &candidate{Event: e}
		for _, l := range likenesses(e, e.HasID()) {
			found[l] = append(found[l], c)
		}
	}
	return found
}

// take returns a held event that e may restate. Two ids, or two times, mean two events.
func (all candidates) take(e *ledger.Event) *ledger.Event {
	alike := likenesses(e, false)
	if !e.HasID() {
		alike = append(alike, likenesses(e, true)...)
	}
	for _, l := range alike {
		// Many identical fills are taken in order, and none is looked at again.
		for len(all[l]) > 0 && all[l][0].taken {
			all[l] = all[l][1:]
		}
		for _, c := range all[l] {
			apart := e.Time != 0 && c.Time != 0 && e.Time != c.Time
			if !c.taken && !apart && c.Agrees(e) {
				c.taken = true
				return c.Event
			}
		}
	}
	return nil
}
