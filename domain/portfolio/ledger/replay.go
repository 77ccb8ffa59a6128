package ledger

import (
	"slices"

	"agent-gateway/domain/shared/calendar"
)

// Forever is later than any event.
var Forever = calendar.NewDate(9999, 12, 31)

// Whole returns the outcome of Replay, which the first call works out and all share.
func (l *Ledger) Whole() *Book { return l.whole() }

// Replay applies every event, keeps every disposal, and holds the book against the statements on the way.
func (l *Ledger) Replay() *Book {
	// Each disposal uses up a lot or a sale, so this is nearly always room enough.
	room := 0
	for _, s := range l.Securities {
		if !s.Derivative {
			room += s.rows
		}
	}
	book := l.openBook(l.Events)
	book.Disposals = make([]Disposal, 0, room)
	book.keepsDisposals = true
	book.checked = l.reconcile(book)
	book.close(Forever)
	return book
}

// BookOn returns the lots and doubts at the end of day. It is shared, and its Disposals say nothing.
func (l *Ledger) BookOn(day calendar.Date) *Book {
	if l.restsAfter(day) {
		return l.Whole()
	}
	last := l.lastBook.Load()
	if last != nil && last.through == day {
		return last
	}
	book := l.openBook(l.Events)
	book.checked = l.Reconciled()
	book.close(day)
	l.lastBook.Store(book)
	return book
}

// restsAfter reports whether nothing after day changes a lot or raises a doubt.
func (l *Ledger) restsAfter(day calendar.Date) bool {
	moves := func(e *Event) bool { return e.hasLots() && !e.Type.IsStatement() }
	return !slices.ContainsFunc(l.During(day+1, Forever), moves) && len(l.listedDoubts(day)) == len(l.actionDoubts)
}

// Follow returns a book to Advance through only the wanted securities.
// It also has those that merge or demerge, whose lots may become theirs.
func (l *Ledger) Follow(wanted func(*Security) bool) *Book {
	followed := make([]bool, len(l.Securities))
	for i, s := range l.Securities {
		followed[i] = s.reorganised || wanted(s)
	}
	if !slices.Contains(followed, true) {
		return l.openBook(nil)
	}
	var events []*Event
	for _, e := range l.Events {
		if e.Security != nil && followed[e.Security.index] {
			events = append(events, e)
		}
	}
	return l.openBook(events)
}

func (l *Ledger) openBook(events []*Event) *Book {
	return &Book{ledger: l, positions: make([][]*Position, len(l.Securities)), ahead: events}
}

// close carries the book through day, and adds the doubts that no replay raises.
// A statement of any date can show that earlier units are missing.
func (b *Book) close(day calendar.Date) {
	b.Advance(day)
	b.through = day
	b.raised = slices.Clip(b.Doubts)
	b.Doubts = slices.Concat(b.checked.doubts, b.raised, b.ledger.listedDoubts(day))
}

// Suppose returns the book as it would be at the end of day's financial year with more events, all of day.
// They need their Security set, and come after that day's others. The book has that year's disposals alone.
func (l *Ledger) Suppose(day calendar.Date, more ...*Event) *Book {
	b := l.BookOn(day - 1)
	year := day.FinancialYear()
	fork := *b
	fork.ahead = slices.Concat(l.On(day), more, l.During(day+1, year.End()))
	fork.Doubts = b.raised
	fork.keepsDisposals = true
	fork.Repayments = slices.Clip(b.Repayments)
	fork.Passages = slices.Clip(b.Passages)
	fork.unreached = slices.Clip(b.unreached)
	fork.positions = slices.Clone(b.positions)
	copied := make([]bool, len(b.positions))
	room := len(fork.ahead)
	for _, e := range fork.ahead {
		for _, s := range [...]*Security{e.Security, e.Target} {
			if s != nil && !copied[s.index] {
				var lots int
				fork.positions[s.index], lots = copyOf(b.positions[s.index])
				copied[s.index] = true
				room = room + lots
			}
		}
	}
	before := l.Whole().DisposalsIn(year.Start(), day-1)
	fork.Disposals = append(make([]Disposal, 0, len(before)+room), before...)
	fork.close(year.End())
	return &fork
}

// copyOf returns positions that can change without changing these, and how many lots they have.
func copyOf(positions []*Position) (copies []*Position, lots int) {
	for _, p := range positions {
		c := *p
		c.Lots = slices.Clone(p.Lots)
		c.isins = slices.Clip(p.isins)
		c.day = dayTrades{}
		copies = append(copies, &c)
		lots = lots + len(p.Lots)
	}
	return copies, lots
}
