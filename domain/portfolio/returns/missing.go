package returns

import (
	"errors"
	"fmt"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
)

// Missing is a fact without which a return cannot be worked out.
type Missing struct {
	What Fact
	// Date is set for a PriceOnDay, a TransferPrice and an ExchangeRate.
	Date calendar.Date
	// Security is set for a PriceOnDay and a ClosingPrice.
	Security *ledger.Security
	// Currency is set for an ExchangeRate.
	Currency string
}

// Fact is a kind of thing that can be Missing.
type Fact uint8

// The facts.
const (
	// PriceOnDay is the price at which units came or went without money, or were held as the period began.
	PriceOnDay Fact = iota + 1
	// TransferPrice is the price at which units moved between accounts.
	TransferPrice
	// ClosingPrice is the price, or the exchange rate, at the period's end.
	ClosingPrice
	// ExchangeRate is the rate on the day of a trade or a receipt.
	ExchangeRate
	// PurchaseOrAction is a purchase or a corporate action, without which the units do not add up.
	PurchaseOrAction
)

// The reasons, beside an UnpricedDayError, that there is no time-weighted return.
var (
	ErrNothingHeld = errors.New("nothing was held")
	ErrTooLarge    = errors.New("it is too large to state")
)

// UnpricedDayError says that too much of a portfolio has no fresh price on a day when money moved.
type UnpricedDayError struct{ Date calendar.Date }

func (e *UnpricedDayError) Error() string {
	return fmt.Sprintf("prices are lacking on %s, when money moved", e.Date)
}

// NoIndexLevelError says that an index's history does not reach the day of a flow.
type NoIndexLevelError struct{ Date calendar.Date }

func (e *NoIndexLevelError) Error() string { return fmt.Sprintf("its history lacks %s", e.Date) }
