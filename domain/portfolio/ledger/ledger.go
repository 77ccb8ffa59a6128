package ledger

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
)

// Ledger is one user's distinct events, in order, each tied to its security.
// It does not change once built, so requests can share it.
type Ledger struct {
	Accounts   []Account
	Imports    []Import
	Events     []*Event
	Securities []*Security
	Reference  Reference
	Sources    []*Source
	// Repeated counts each import's events that an earlier one, from another source, had already stated.
	Repeated map[ImportID]int
	// Listed is the announced corporate actions since each security's first row, in date order, future ones too.
	Listed []*ListedAction

	// actionsChecked is the day through which the user vouches for every security's corporate actions.
	actionsChecked calendar.Date
	whole          func() *Book
	payouts        func() []*Event
	// lastBook spares a second replay to the next page of a past day's report.
	lastBook atomic.Pointer[Book]
	// actionDoubts are about listed actions, in date order.
	actionDoubts []Doubt
}

// New builds the ledger from its records alone.
func New(records Records) *Ledger { return Informed(records, market.Data{}, 0) }

// Informed builds the ledger from its records, whose events it takes over, and from the reference data
// that records.Query asks for. Listed actions apply through today.
func Informed(records Records, data market.Data, today calendar.Date) *Ledger {
	directory := market.NewDirectory(data)
	l := &Ledger{Accounts: records.Accounts, Events: distinct(records)}
	for _, batch := range records.Batches {
		l.Imports = append(l.Imports, batch.Import)
	}
	l.Securities = identifyApart(l.Events, directory)
	l.Sources = sourcesOf(records.Batches)
	if l.countOnce() {
		l.Securities = identifyApart(l.Events, directory)
	}
	l.whole = sync.OnceValue(l.Replay)
	l.payouts = sync.OnceValue(l.findPayouts)
	l.applyDeclarations()
	l.foldSwitches()
	l.inform(directory, today)
	return l
}

// Account returns the account with that ID, or the zero Account.
func (l *Ledger) Account(id AccountID) Account {
	at, found := slices.BinarySearchFunc(l.Accounts, id, func(a Account, id AccountID) int {
		return cmp.Compare(a.ID, id)
	})
	if !found {
		return Account{}
	}
	return l.Accounts[at]
}

// Import returns the import with that ID, or the zero Import.
func (l *Ledger) Import(id ImportID) Import {
	at, found := slices.BinarySearchFunc(l.Imports, id, func(i Import, id ImportID) int {
		return cmp.Compare(i.ID, id)
	})
	if !found {
		return Import{}
	}
	return l.Imports[at]
}

// On returns one day's events.
func (l *Ledger) On(day calendar.Date) []*Event { return l.During(day, day) }

// During returns the events from one day through another.
func (l *Ledger) During(from, through calendar.Date) []*Event {
	events := l.Through(through)
	return events[min(len(events), len(l.Through(from-1))):]
}

// Through returns the events up to and including day.
func (l *Ledger) Through(day calendar.Date) []*Event {
	end, _ := slices.BinarySearchFunc(l.Events, day+1, func(e *Event, day calendar.Date) int {
		return cmp.Compare(e.Date, day)
	})
	return l.Events[:end]
}
