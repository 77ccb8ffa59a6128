package layout

import (
	"cmp"
	"slices"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

// Trade starts a purchase or a sale from the row's columns for the date, the side and the quantity.
func Trade(row *table.Row, date, side, quantity string) ledger.Event {
	row.Require(date, side)
	e := ledger.Event{Row: int32(row.Number), Type: Side(row.Code(side))}
	e.Date, e.Time = row.Moment(date)
	if e.Type == "" {
		row.Fail(side, "%q is neither buy nor sell", row.Text(side))
	}
	e.Quantity = row.Positive(quantity)
	return e
}

// Side returns Buy, Sell, or nothing for a word in upper case that means neither.
func Side(word string) ledger.Type {
	switch word {
	case "BUY", "B", "BOUGHT", "PURCHASE":
		return ledger.Buy
	case "SELL", "S", "SOLD", "SALE":
		return ledger.Sell
	}
	return ""
}

// AtPrice values the trade from the price of one unit.
func AtPrice(e *ledger.Event, price money.Decimal) {
	e.Price = price
	e.Amount = money.Paise(e.Quantity.Mul(price))
}

// ForValue values an order from its total, since an average price is rounded.
func ForValue(e *ledger.Event, value money.Decimal) {
	e.Amount = money.Paise(value)
	if e.Quantity.IsPos() {
		e.Price = money.Scale(e.Amount, money.Int(1), e.Quantity).RoundHAZ(4)
	}
}

// Executed reads an order's status. A word that it does not know is an error,
// since a guess would lose or invent a trade.
func Executed(row *table.Row, column string) bool {
	row.Require(column)
	switch row.Code(column) {
	case "EXECUTED", "TRADED", "COMPLETE", "COMPLETED":
		return true
	case "CANCELLED", "CANCELED", "REJECTED", "FAILED", "EXPIRED", "PENDING", "OPEN":
	default:
		row.Fail(column, "%q is not a status such as Executed, Traded, Cancelled or Rejected", row.Text(column))
	}
	return false
}

// Exchange returns NSE or BSE, which are evidence of STT; or nothing for a blank or a commodity exchange.
func Exchange(row *table.Row, column string) string {
	name := row.Code(column)
	if ExchangeNamed(name) == "" && !slices.Contains([]string{"", "MCX", "NCDEX", "CDS", "BCD"}, name) {
		row.Fail(column, "%q is not an exchange such as NSE or BSE", row.Text(column))
	}
	return ExchangeNamed(name)
}

// ExchangeNamed returns NSE, BSE or nothing for a name in upper case.
func ExchangeNamed(name string) string {
	switch name {
	case "NSE", "NSECM", "NSE_EQ", "NSE EQ", "NFO":
		return "NSE"
	case "BSE", "BSECM", "BSE_EQ", "BSE EQ", "BFO":
		return "BSE"
	}
	return ""
}

// Balance makes the event a statement of what is held at the end of its day, and at what price.
func Balance(e ledger.Event, quantity, cost, price money.Decimal) ledger.Event {
	details := *e.Details()
	e.Type = ledger.Balance
	e.Quantity = quantity
	e.Price = price
	details.Cost = money.Paise(cost)
	e.SetDetails(details)
	return e
}

// FarFrom reports whether a fund order's amount is under half or over twice its units at the NAV.
// Loads, taxes and rounded units never explain that much. Without a NAV, nothing is known.
func FarFrom(amount, units, nav money.Decimal) bool {
	value := units.Mul(nav)
	two := money.Int(2)
	// Two rupees more allow for the rounding of a tiny order.
	underHalf := amount.Mul(two).Add(two).LessThan(value)
	overTwice := value.Mul(two).Add(two).LessThan(amount)
	return nav.IsPos() && (underHalf || overTwice)
}

// SortBrokerLots orders lots by sale, purchase and cost. Lots that differ only in their purchase are keyed by
// their order, which must not depend on the file's.
func SortBrokerLots(events []ledger.Event) {
	slices.SortStableFunc(events, func(a, b ledger.Event) int {
		return cmp.Or(cmp.Compare(a.Date, b.Date), cmp.Compare(a.Details().AcquiredOn, b.Details().AcquiredOn),
			a.Details().Cost.Cmp(b.Details().Cost))
	})
}
