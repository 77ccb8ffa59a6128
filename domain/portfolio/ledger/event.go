// Package ledger holds an investor's dated events and replays them into lots, holdings and disposals.
package ledger

import (
	"cmp"
	"strings"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
)

// Answer is yes, no, or not known.
type Answer string

// The answers.
const (
	Unknown Answer = ""
	Yes     Answer = "yes"
	No      Answer = "no"
)

// Event is one row of the ledger. A zero field was not recorded.
// What every pass over a ledger reads comes first, so that it shares a cache line.
type Event struct {
	Account AccountID
	Date    calendar.Date
	Type    Type
	// Security is set when the event joins a Ledger. It is nil if the event names none.
	Security *Security
	// Target is the security that a merger or demerger gives.
	Target *Security
	// Particulars is nil for most events. Read it through Given.
	Particulars *Particulars

	Symbol string
	ISIN   instrument.ISIN
	// Label is the asset class as the user wrote it, which may name no class.
	Label string
	// Exchange is set only by a broker's own record of an exchange trade.
	Exchange string

	STTPaid  Answer
	Quantity money.Decimal
	// Amount is the gross value, to the paisa, before Charges and STT.
	Amount  money.Decimal
	Charges money.Decimal
	STT     money.Decimal
	Price   money.Decimal

	Time calendar.TimeOfDay
	// Sequence orders events of the same date and time.
	Sequence int64
	// Key is the event's identity within its account, the same in every file that holds it.
	Key string
	// Import and Row say where the event was read.
	Import ImportID
	Row    int32
}

// IDPrefix starts the key of an event that the user gave an id.
const IDPrefix = "id:"

// HasID reports whether the key comes from an id. Only a key made from a row's content ends in #n.
func (e *Event) HasID() bool {
	return strings.HasPrefix(e.Key, IDPrefix) || !strings.Contains(e.Key, "#")
}

var nothingGiven Particulars

// Given returns the event's Particulars, never nil. The caller must not change them.
func (e *Event) Given() *Particulars {
	if e.Particulars == nil {
		return &nothingGiven
	}
	return e.Particulars
}

// Give sets the event's Particulars, unless there are none.
func (e *Event) Give(particulars Particulars) {
	e.Particulars = nil
	if particulars != nothingGiven {
		e.Particulars = new(particulars)
	}
}

// Name is what a person calls the event's security.
func (e *Event) Name() string { return cmp.Or(e.Symbol, string(e.ISIN)) }

// Currency is that of the event's amounts. A row that names none is in its security's.
func (e *Event) Currency() string {
	named := e.Given().Currency
	if named != "" || e.Security == nil {
		return cmp.Or(named, Rupees)
	}
	return e.Security.Currency
}
