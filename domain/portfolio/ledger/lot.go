package ledger

import (
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Lot is units that were acquired together.
type Lot struct {
	// Origin is the purchase, bonus issue or transfer in. After a merger it names the old security.
	Origin     *Event
	AcquiredOn calendar.Date
	// FromTradebook says that the count of units rests on a broker's tradebook, which shows no corporate action.
	FromTradebook bool
	Quantity      money.Decimal
	// Cost includes the purchase's charges, but never STT. It is in the security's currency.
	Cost money.Decimal
	// past is nil for most lots. Parts of a lot share it, so it is replaced and never changed.
	past *past
}

// take removes quantity from the lot and returns it with its share of the cost.
func (l *Lot) take(quantity money.Decimal) Lot {
	part := *l
	part.Quantity = quantity
	part.Cost = money.Share(l.Cost, quantity, l.Quantity)
	l.Quantity = l.Quantity.Sub(quantity)
	l.Cost = l.Cost.Sub(part.Cost)
	return part
}

// Sale is a sale, or part of one.
type Sale struct {
	Event *Event
	// Gross is before Charges, which never include STT.
	Gross   money.Decimal
	Charges money.Decimal
}

// unmatched is what is left of a sale.
type unmatched struct {
	Sale
	Quantity money.Decimal
}

// take removes quantity from the sale and returns it with its share of value and charges.
func (s *unmatched) take(quantity money.Decimal) Sale {
	part := Sale{s.Event, money.Share(s.Gross, quantity, s.Quantity), money.Share(s.Charges, quantity, s.Quantity)}
	s.Quantity = s.Quantity.Sub(quantity)
	s.Gross = s.Gross.Sub(part.Gross)
	s.Charges = s.Charges.Sub(part.Charges)
	return part
}

// Disposal matches part of a sale with the part of a lot that it took.
type Disposal struct {
	Lot      Lot
	Sale     Sale
	Intraday bool
}

// Stripped is loss that section 94(8) has moved from this lot's cost to that of bonus units.
func (d *Disposal) Stripped() money.Decimal { return d.Lot.history().stripped }

// Proceeds is the sale's value after its charges.
func (d *Disposal) Proceeds() money.Decimal { return d.Sale.Gross.Sub(d.Sale.Charges) }
