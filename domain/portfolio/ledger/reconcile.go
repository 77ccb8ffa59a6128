package ledger

import (
	"cmp"
	"slices"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Cause is the likeliest reason for a difference.
type Cause string

// The causes.
const (
	// MissingPeriod is trades on days that no imported file reaches.
	MissingPeriod Cause = "MISSING_PERIOD"
	// Allotment is units that came without a trade: an IPO, a gift, a transfer or a demerger.
	Allotment    Cause = "IPO_OR_TRANSFER"
	MissingBonus Cause = "BONUS"
	MissingSplit Cause = "SPLIT"
	// MissingSale is units that left: sold, tendered, given away or merged.
	MissingSale Cause = "MISSING_SALE"
	// OtherCost is the same units sold at another cost or value.
	OtherCost Cause = "COST_DIFFERS"
)

// Check is a statement's word on one security in one account, beside the ledger's.
// For a balance it is of one day, and for a broker's lots of one financial year.
type Check struct {
	Account  AccountID
	Security *Security
	// Event is a Balance, or the first BrokerLot.
	Event *Event
	Date  calendar.Date
	// Stated and Replayed are units held or, for lots, sold.
	Stated, Replayed money.Decimal
	// StatedGain and ReplayedGain are for lots, and are before charges.
	StatedGain, ReplayedGain money.Decimal
	// Cause is blank if the two agree.
	Cause Cause
	// Missing is the events that would close the difference. What cannot be known of them is zero.
	Missing []Event
}

// Reconciliation is the ledger held against every statement of balances and lots.
type Reconciliation struct {
	// Checks are in date order. A difference that later balances only repeat is there once.
	Checks []Check

	doubts []Doubt
	unseen map[holding][]unseen
}

// Reconciled returns the outcome of the ledger's checks. The first call works it out.
func (l *Ledger) Reconciled() *Reconciliation {
	if !l.hasChecks() {
		return &Reconciliation{}
	}
	return l.Whole().checked
}

func (l *Ledger) hasChecks() bool {
	return slices.ContainsFunc(l.Securities, func(s *Security) bool { return s.checked })
}

type reconciling struct {
	*Ledger
	*Reconciliation
	book *Book
	// agreed is the last day on which a statement bore each holding out.
	agreed map[holding]calendar.Date
	// surplus is the units by which the ledger exceeded each holding's last balance.
	surplus map[holding]money.Decimal
	// rounding is how far each holding may be out because a file rounds its units.
	rounding map[holding]money.Decimal
}

// reconcile advances a new book a day at a time, if there is anything to check.
func (l *Ledger) reconcile(book *Book) *Reconciliation {
	result := &Reconciliation{unseen: map[holding][]unseen{}}
	if !l.hasChecks() {
		return result
	}
	r := &reconciling{
		Ledger:         l,
		Reconciliation: result,
		book:           book,
		agreed:         map[holding]calendar.Date{},
		surplus:        map[holding]money.Decimal{},
		rounding:       map[holding]money.Decimal{},
	}
	for rest := l.Events; len(rest) > 0; {
		day := l.On(rest[0].Date)
		doubted := len(r.book.Doubts)
		r.book.Advance(day[0].Date)
		r.carryUnseen(day, r.book.Doubts[doubted:])
		r.checkBalances(day)
		rest = rest[len(day):]
	}
	r.checkLots()
	slices.SortStableFunc(r.Checks, func(a, b Check) int {
		return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.Security.Name(), b.Security.Name()),
			cmp.Compare(l.Account(a.Account).Name, l.Account(b.Account).Name))
	})
	return result
}

// doubt says that the holding's sales from that day on may have been matched with the wrong lots.
func (r *reconciling) doubt(c *Check, from calendar.Date, quantity money.Decimal, why string) {
	r.doubts = append(r.doubts, Doubt{
		Kind:     HistoryIncomplete,
		Account:  c.Account,
		Security: c.Security,
		Date:     from,
		Event:    c.Event,
		Quantity: quantity,
		Why:      why,
		Missing:  c.Missing,
	})
}

// propose starts a missing event of the check's holding.
func (c *Check) propose(kind Type, date calendar.Date) Event {
	return Event{
		Type:     kind,
		Account:  c.Account,
		Date:     date,
		Security: c.Security,
		Symbol:   c.Security.Symbol,
		ISIN:     cmp.Or(c.Event.ISIN, c.Security.ISIN),
	}
}
