package ibkr

import (
	"cmp"
	"strings"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/adapters/statements/layout"
	"agent-gateway/domain/portfolio/ledger"
)

// grant reads a row of a stock award. Shares are acquired when they vest, at that day's value (section 49(2AA)),
// and those withheld for tax are sold at the same price.
func (r *report) grant(row *table.Row) {
	quantity := row.Decimal("quantity")
	if quantity.IsZero() {
		return
	}
	words := row.Code("description")
	vests := strings.Contains(words, "VESTING") && quantity.IsPos()
	isWithheld := strings.Contains(words, "WITHHOLDING") && quantity.IsNeg()
	if strings.Contains(words, "AWARD GRANT") || strings.Contains(words, "AWARD RETURN") {
		r.Ignore(row, "an award that has not vested")
		return
	}
	row.Require("symbol")
	e := ledger.Event{Row: int32(row.Number), Account: r.place(row), Quantity: quantity.Abs()}
	e.Date = cmp.Or(row.Date("report_date"), row.Date("date"), row.Date("vesting_date"))
	if vests || isWithheld {
		e.Date = cmp.Or(row.Date("vesting_date"), e.Date)
	}
	if e.Date.IsZero() {
		row.Require("vesting_date")
	}
	// The activity statement names no currency here: the awards are in Interactive Brokers' own shares.
	details := ledger.Details{Currency: cmp.Or(row.Currency("currency"), "USD")}
	e.SetDetails(details)
	r.name(&e, row.Code("symbol"), row.Code("isin"))
	layout.AtPrice(&e, row.Unsigned("price"))
	const why = "a stock award of a kind that is not read"
	switch {
	case vests && e.Price.IsPos():
		e.Type = ledger.Buy
		details.Acquisition = "ESOP"
		e.SetDetails(details)
		r.awards = append(r.awards, e)
	case isWithheld && e.Price.IsPos():
		e.Type = ledger.Sell
		r.awards = append(r.awards, e)
	case quantity.IsPos():
		r.Raise(e.AsLeftOut(ledger.UnitsIn, row.Text("description")), why)
	default:
		r.Raise(e.AsLeftOut(ledger.UnitsOut, row.Text("description")), why)
	}
}
