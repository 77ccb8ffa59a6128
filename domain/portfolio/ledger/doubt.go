package ledger

import (
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
)

// DoubtKind says why an account's lots of a security cannot be trusted.
type DoubtKind int

// The kinds of doubt.
const (
	// Unmatched is a sale of units that the ledger never acquired.
	Unmatched DoubtKind = iota
	// ISINChanged is a sale under a new ISIN while units remain under the old one.
	ISINChanged
	// HistoryIncomplete is evidence of units that the ledger lacks.
	// It touches every sale from Date on; a zero Date is all.
	HistoryIncomplete
	// ActionUnresolved is a corporate action without its terms.
	// It touches lots acquired before Date and sold from then on.
	ActionUnresolved
)

// Doubt is something that the ledger cannot account for.
type Doubt struct {
	Kind     DoubtKind
	Account  AccountID
	Security *Security
	Date     calendar.Date
	// Event raised it: the sale, the check or the action.
	Event *Event
	// Quantity is the units that are lacking or affected.
	Quantity money.Decimal
	// Why is a sentence for the user, for the last two kinds.
	Why string
	// Misstated says that Event itself must be corrected, and Sold that it is a sale in law, which no lot shows.
	Misstated, Sold bool
	// Missing is the events that a check shows and the ledger lacks.
	Missing []Event
	// OldISIN and LastBought describe the units left behind by a change of ISIN.
	OldISIN    instrument.ISIN
	LastBought calendar.Date
}

// FromCheck reports whether a statement raised the doubt, by showing more than the ledger has.
func (d *Doubt) FromCheck() bool {
	return d.Kind == HistoryIncomplete && d.Event != nil && d.Event.Type.IsCheck()
}

// Passage is lots going from one holding to another, by a transfer, merger or demerger. Doubts go with them.
type Passage struct {
	Date     calendar.Date
	From, To *Position
}

func (b *Book) doubt(kind DoubtKind, p *Position, e *Event, quantity money.Decimal) *Doubt {
	b.Doubts = append(b.Doubts, Doubt{
		Kind:     kind,
		Account:  p.Account,
		Security: p.Security,
		Date:     e.Date,
		Event:    e,
		Quantity: quantity,
	})
	return &b.Doubts[len(b.Doubts)-1]
}
