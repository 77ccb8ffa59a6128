package ledger

import "agent-gateway/domain/shared/money"

// How far a figure in a file may be from the true one.
var (
	// HalfOfTwoPlaces is for a price printed to the paisa, or fund units printed to two places, as platforms do.
	HalfOfTwoPlaces = money.Must("0.005")
	// SmallestFundUnit is for fund units printed to three places, as registrars do.
	SmallestFundUnit = money.Must("0.001")
)

// Within reports whether a and b differ by no more than the tolerance.
func Within(a, b, tolerance money.Decimal) bool { return !a.Sub(b).Abs().GreaterThan(tolerance) }

// MayBeRounded reports whether the event's quantity has at most two decimal places.
func (e *Event) MayBeRounded() bool { return e.Quantity.Equal(e.Quantity.Trunc(2)) }
