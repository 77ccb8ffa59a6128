package importing

import (
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
)

// recogniseEdits keeps a file that was edited and imported again from counting its rows twice, since the symbol
// is part of a row's key. A row that only gained, lost or changed its symbol takes the key of the held one.
func (p *plan) recogniseEdits(batch ledger.Batch) {
	if len(p.batches) == 0 {
		return
	}
	fresh, unstated := p.unmatched(batch)
	for day, events := range unstated {
		possible := candidatesOf(events)
		for _, e := range fresh[day] {
			if earlier := possible.take(e); earlier != nil {
				e.Key = earlier.Key
			}
		}
	}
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
	time                   calendar.TimeOfDay
}

func likenesses(e *ledger.Event) (all []likeness) {
	for _, name := range []string{e.Symbol, string(e.ISIN)} {
		if name != "" && e.Type != ledger.Declare && !e.HasID() {
			all = append(all, likeness{e.Type, name, e.Quantity.String(), e.Amount.String(), e.Time})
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
		for _, l := range likenesses(e) {
			found[l] = append(found[l], c)
		}
	}
	return found
}

// take returns a held event that e restates, if there is one.
func (all candidates) take(e *ledger.Event) *ledger.Event {
	for _, l := range likenesses(e) {
		// Many identical fills are taken in order, and none is looked at again.
		for len(all[l]) > 0 && all[l][0].taken {
			all[l] = all[l][1:]
		}
		if len(all[l]) > 0 && all[l][0].Agrees(e) {
			all[l][0].taken = true
			return all[l][0].Event
		}
	}
	return nil
}
