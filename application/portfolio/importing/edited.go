package importing

import (
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/fault"
)

// recogniseEdits keeps a file that was edited and imported again from counting its rows twice, since an edit
// can change a row's key. A row that only gained or lost its symbol takes the key of the held one.
// A row that gained or lost an id or a time may be the same event or a second one, and only the user knows:
// a file in which most new rows are like that is refused.
func (p *plan) recogniseEdits(batch ledger.Batch) error {
	if len(p.batches) == 0 {
		return nil
	}
	fresh, unstated := p.unmatched(batch)
	count := 0
	lookalikes := 0
	var stated, held *ledger.Event
	for day, events := range fresh {
		count += len(events)
		if unstated[day] == nil {
			continue
		}
		possible := candidatesOf(unstated[day])
		for _, e := range events {
			earlier := possible.take(e)
			switch {
			case earlier == nil:
			case earlier.Time == e.Time && !earlier.HasID() && !e.HasID():
				e.Key = earlier.Key
			default:
				lookalikes++
				if stated == nil || e.Row < stated.Row {
					stated = e
					held = earlier
				}
			}
		}
	}
	if !mostlyLookalikes(lookalikes, count) {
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

// unmatched returns the two sides that an edit would leave. fresh is the batch's events that are not held.
// unstated is the held events that the batch lacks, from files of the same format, on fresh's days and securities.
func (p *plan) unmatched(batch ledger.Batch) (fresh, unstated map[accountDay][]*ledger.Event) {
	fresh = map[accountDay][]*ledger.Event{}
	unstated = map[accountDay][]*ledger.Event{}
	var restated []*ledger.Event
	names := map[string]bool{}
	for i := range batch.Events {
		e := &batch.Events[i]
		held := p.index.Find(e.Account, e.Key)
		day := accountDay{e.Account, e.Date}
		if held != nil {
			restated = append(restated, held)
		} else {
			fresh[day] = append(fresh[day], e)
			names[e.Symbol] = true
			names[string(e.ISIN)] = true
		}
	}
	delete(names, "")
	seen := map[*ledger.Event]bool{}
	for _, held := range restated {
		if fresh[accountDay{held.Account, held.Date}] != nil {
			seen[held] = true
		}
	}
	for _, earlier := range p.batches {
		for i := range earlier.Events {
			day := accountDay{earlier.Events[i].Account, earlier.Events[i].Date}
			if earlier.Format != batch.Format || fresh[day] == nil {
				continue
			}
			held := p.index.Find(day.account, earlier.Events[i].Key)
			if (names[held.Symbol] || names[string(held.ISIN)]) && !seen[held] {
				seen[held] = true
				unstated[day] = append(unstated[day], held)
			}
		}
	}
	return fresh, unstated
}

// likeness is what an edit leaves unchanged in a row of one account and day.
// An event has one for its symbol and one for its ISIN, since an edit may add or remove either.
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
