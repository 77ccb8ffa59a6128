// Package upstox reads Upstox's trade report.
package upstox

import (
	"cmp"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/adapters/statements/layout"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

// Trades has one row for each fill, with the company's name and no charges.
var Trades = layout.Layout{
	Format: "upstox-trades",
	Origin: layout.Origin("upstox", ledger.Tradebook, ledger.Shares, ledger.Derivatives),
	What:   "an Upstox trade report",
	Marks:  []string{"company", "scrip_code", "trade_num"},
	Needs:  []string{"date", "exchange", "segment", "side", "quantity", "price"},
	Begin: func(r *layout.Reading, t *table.Table) {
		r.ClientID = t.IDBeside("UCC")
		r.ClientIDOptional = true
		r.PAN = t.Beside("PAN")
	},
	Row: fill,
}

func fill(r *layout.Reading, row *table.Row) {
	row.Require("company", "segment")
	e := layout.Trade(row, "date", "side", "quantity")
	e.Time = cmp.Or(row.Time("trade_time"), e.Time)
	e.Exchange = layout.Exchange(row, "exchange")
	switch row.Code("segment") {
	case "EQ":
		e.Symbol = row.Code("company")
		e.SetDetails(ledger.Details{NameOnly: true})
	case "FO":
		contract(row).Mark(&e)
	case "COM", "CD", "CDS":
		commodityOrCurrency(r, row, e)
		return
	default:
		row.Fail("segment", "%q is not one of EQ, FO, COM and CD", row.Text("segment"))
	}
	row.Require("price")
	layout.AtPrice(&e, row.Unsigned("price"))
	r.Add(e)
}

// commodityOrCurrency reads a trade whose amount shows the size of a lot. An amount that is just
// quantity × price leaves it open whether the quantity counts lots or units, and so what the trade is worth.
func commodityOrCurrency(r *layout.Reading, row *table.Row, e ledger.Event) {
	layout.AtPrice(&e, row.Unsigned("price"))
	value := row.Decimal("amount").Abs()
	lotSize := money.Int(1)
	if e.Amount.IsPos() {
		lotSize = money.Scale(value, money.Int(1), e.Amount).RoundHAZ(0)
	}
	if !lotSize.GreaterThan(money.Int(1)) || row.Blank("expiry") {
		e.Amount = money.Zero
		r.RaiseContract(e, row.Code("company"), "a commodity or currency contract whose quantity may count lots")
		return
	}
	contract(row).Mark(&e)
	e.Exchange = cmp.Or(e.Exchange, row.Code("exchange"))
	e.Quantity = e.Quantity.Mul(lotSize)
	e.Amount = money.Paise(value)
	r.Add(e)
}

func contract(row *table.Row) layout.Contract {
	row.Require("expiry")
	c := layout.Contract{
		Underlying: row.Code("company"),
		Expiry:     row.Date("expiry"),
		Strike:     row.Unsigned("strike_price"),
		Right:      layout.Right(row.Code("instrument_type")),
	}
	if c.Strike.IsPos() != (c.Right != "") {
		row.Fail("instrument_type",
			"%q does not fit a strike price of %s; an option is a European Call or a European Put",
			row.Text("instrument_type"), c.Strike)
	}
	return c
}
