package options

import (
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Hold is one account's position in one contract, from its first fill until it is flat again.
type Hold struct {
	*Listing
	Account  ledger.AccountID
	Short    bool
	Campaign *Campaign
	// Until is zero while it is open.
	From, Until Moment
	// Open is the quantity still held, and Peak the most that ever was.
	Open, Peak money.Decimal
	// AdjustedOn is set if it was held into the ex-date of a corporate action that changed its terms.
	AdjustedOn calendar.Date
	// Settlement is set if it was held to an expiry whose price is known.
	Settlement *Settlement

	parcels []parcel
}

// Settlement is how expiry closed a Hold.
type Settlement struct {
	// Price is the contract's own: zero for an option that lapsed.
	Quantity, Price, Profit money.Decimal
	Source                  string
	// InShares says that shares changed hands, which the F&O tradebook does not show.
	InShares bool
}

// parcel is what is left of a fill.
type parcel struct {
	at                       Moment
	quantity, value, charges money.Decimal
}

func (p *parcel) take(quantity money.Decimal) (value, charges money.Decimal) {
	value = money.Share(p.value, quantity, p.quantity)
	charges = money.Share(p.charges, quantity, p.quantity)
	p.quantity = p.quantity.Sub(quantity)
	p.value = p.value.Sub(value)
	p.charges = p.charges.Sub(charges)
	return value, charges
}

// IsOpen reports whether any quantity is left.
func (h *Hold) IsOpen() bool { return len(h.parcels) > 0 }

// OpenValue is what was paid, or received if Short, for the quantity still held.
func (h *Hold) OpenValue() (value money.Decimal) {
	for _, p := range h.parcels {
		value = value.Add(p.value)
	}
	return value
}

// Leg is the open quantity at its average price.
func (h *Hold) Leg() Leg {
	return Leg{h.Contract, h.signed(h.Open), money.Scale(h.OpenValue(), money.Int(1), h.Open)}
}

func (h *Hold) signed(quantity money.Decimal) money.Decimal {
	if h.Short {
		return quantity.Neg()
	}
	return quantity
}

func (h *Hold) add(p parcel) {
	h.parcels = append(h.parcels, p)
	h.Open = h.Open.Add(p.quantity)
	h.Peak = money.Max(h.Peak, h.Open)
}

// close matches closing against the oldest parcels, and leaves in it what found no match.
func (h *Hold) close(closing *parcel, trades []Trade) []Trade {
	for h.IsOpen() && closing.quantity.IsPos() {
		oldest := &h.parcels[0]
		t := Trade{
			Hold:     h,
			Opened:   oldest.at,
			Closed:   closing.at,
			Quantity: money.Min(oldest.quantity, closing.quantity),
		}
		var in, out money.Decimal
		t.BuyValue, in = oldest.take(t.Quantity)
		t.SellValue, out = closing.take(t.Quantity)
		t.Charges = in.Add(out)
		if h.Short {
			t.BuyValue, t.SellValue = t.SellValue, t.BuyValue
		}
		h.Open = h.Open.Sub(t.Quantity)
		if oldest.quantity.IsZero() {
			h.parcels = h.parcels[1:]
		}
		trades = append(trades, t)
	}
	if !h.IsOpen() {
		h.Until = closing.at
		h.parcels = nil
	}
	return trades
}
