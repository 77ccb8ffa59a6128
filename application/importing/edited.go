package importing

import (
	"agent-gateway/domain/calendar"
	"agent-gateway/domain/fault"
	"agent-gateway/domain/ledger"
)

// recogniseEdits finds the held rows whose keys an edit of the file has changed, so that none counts twice.
// A row that gained or lost its symbol takes the held key. An id or a time is also how a user tells
// a new event from its double, so a file in which most new rows differ only by those is refused.
func (p *plan) recogniseEdits(batch ledger.Batch) error {
	doubles := p.unclaimed(batch)
	if len(doubles) == 0 {
		return nil
	}
	fresh, lookalikes := 0, 0
	var stated, held *ledger.Event
	for i := range batch.Events {
		e := &batch.Events[i]
		if p.index.Find(e.Account, e.Key) != nil {
			continue
		}
		fresh++
		switch double := doubles.take(e); {
		case double == nil:
		case double.Time == e.Time && !double.HasID() && !e.HasID():
			e.Key = double.Key
		default:
			if lookalikes++; stated == nil {
				stated, held = e, double
			}
		}
	}
	if lookalikes < fewestLookalikes || 2*lookalikes <= fresh {
		return nil
	}
	return fault.New(fault.Conflict, "%s, row %d: this and %d more rows are in import %d, but for an id or a time. If they are the same events, first run: agent-gateway imports undo %[4]d. If they are further events, put the earlier rows in this file too",
		batch.File, stated.Row, lookalikes-1, held.Import)
}

// likeness is what no edit that keeps the event changes, with one of the security's names.
type likeness struct {
	account                ledger.AccountID
	date                   calendar.Date
	kind                   ledger.Type
	name, quantity, amount string
	hasID                  bool
}

func likenesses(e *ledger.Event, hasID bool) (all []likeness) {
	for _, name := range []string{e.Symbol, string(e.ISIN)} {
		if name != "" && e.Type != ledger.Declare {
			all = append(all, likeness{e.Account, e.Date, e.Type, name, e.Quantity.String(), e.Amount.String(), hasID})
		}
	}
	return all
}

type candidate struct {
	*ledger.Event
	taken bool
}

type candidates map[likeness][]*candidate

// unclaimed returns the events that files of the batch's format hold on its new rows' dates, and that it does not state.
func (p *plan) unclaimed(batch ledger.Batch) candidates {
	if len(p.batches) == 0 {
		return nil
	}
	claimed, dates := map[*ledger.Event]bool{}, map[calendar.Date]bool{}
	for i := range batch.Events {
		e := &batch.Events[i]
		if held := p.index.Find(e.Account, e.Key); held != nil {
			claimed[held] = true
		} else {
			dates[e.Date] = true
		}
	}
	found := candidates{}
	for _, earlier := range p.batches {
		for i := range earlier.Events {
			e := &earlier.Events[i]
			if earlier.Format != batch.Format || !dates[e.Date] {
				continue
			}
			if held := p.index.Find(e.Account, e.Key); !claimed[held] {
				claimed[held] = true
				c := &candidate{Event: held}
				for _, l := range likenesses(held, held.HasID()) {
					found[l] = append(found[l], c)
				}
			}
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
			if apart := e.Time != 0 && c.Time != 0 && e.Time != c.Time; !c.taken && !apart && c.Agrees(e) {
				c.taken = true
				return c.Event
			}
		}
	}
	return nil
}
