package groww

import (
	"strings"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/adapters/statements/layout"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

// The fund reports name a scheme, and give no ISIN.
var byName = ledger.Details{NameOnly: true, Listed: ledger.No}

// FundOrders is the order history.
var FundOrders = layout.Layout{
	Format: "groww-fund-orders",
	Origin: layout.Origin(broker, ledger.Tradebook, ledger.FundUnits),
	What:   "a Groww fund order history",
	Marks:  []string{"scheme_name", "transaction_type", "nav"},
	Needs:  []string{"units", "amount", "date"},
	Begin:  func(r *layout.Reading, t *table.Table) { r.PAN = t.Beside("PAN") },
	Row:    fundOrder,
}

var sides = map[string]ledger.Type{
	"purchase": ledger.Buy, "sip": ledger.Buy, "buy": ledger.Buy, "switch_in": ledger.Buy,
	"redeem": ledger.Sell, "redemption": ledger.Sell, "sell": ledger.Sell, "switch_out": ledger.Sell,
}

func fundOrder(r *layout.Reading, row *table.Row) {
	row.Require("scheme_name", "transaction_type", "date")
	e := ledger.Event{
		Row:      int32(row.Number),
		Date:     row.Date("date"),
		Type:     sides[table.Normal(row.Text("transaction_type"))],
		Symbol:   row.Code("scheme_name"),
		Quantity: row.Positive("units"),
		Price:    row.Positive("nav"),
		Amount:   money.Paise(row.Positive("amount")),
	}
	if e.Type == "" {
		row.Fail("transaction_type", "%q is neither a purchase nor a redemption; "+
			"import the registrar's statement instead", row.Text("transaction_type"))
	}
	if layout.FarFrom(e.Amount, e.Quantity, e.Price) {
		row.Fail("amount", "%s is far from %s units at %s; import the file as it was downloaded", e.Amount,
			e.Quantity, e.Price)
	}
	// Groww cuts the paise off the amount, and rounds units and NAV. So take units × NAV, within that rupee.
	if e.Amount.Equal(e.Amount.Trunc(0)) {
		atNAV := money.Paise(e.Quantity.Mul(e.Price))
		highest := e.Amount.Add(money.Must("0.99"))
		e.Amount = money.Max(e.Amount, money.Min(atNAV, highest))
	}
	e.SetDetails(byName)
	r.Add(e)
	r.Notice("Groww rounds units and leaves out stamp duty and STT. A CAMS or KFintech statement has them, " +
		"and its trades replace these.")
}

// FundHoldings is the holdings report. Its categories are Groww's own, so they settle no class.
var FundHoldings = layout.Layout{
	Format: "groww-fund-holdings",
	Origin: layout.Origin(broker, ledger.HoldingsStatement, ledger.FundUnits),
	What:   "Groww's fund holdings",
	Marks:  []string{"scheme_name", "folio_no", "invested_value"},
	Needs:  []string{"units", "current_value"},
	Begin: func(r *layout.Reading, t *table.Table) {
		r.ReadDay(t)
		r.PAN = t.Beside("PAN")
	},
	Row: func(r *layout.Reading, row *table.Row) {
		if strings.Contains(row.Code("source"), "EXTERNAL") {
			r.Ignore(row, "the units were not bought through Groww; import the CAMS or KFintech statement for them")
			return
		}
		row.Require("scheme_name", "units")
		e := ledger.Event{Row: int32(row.Number), Date: r.Day, Symbol: row.Code("scheme_name")}
		e.SetDetails(byName)
		units := row.Unsigned("units")
		nav := money.Zero
		if units.IsPos() {
			nav = money.Scale(row.Unsigned("current_value"), money.Int(1), units).RoundHAZ(4)
		}
		r.Add(layout.Balance(e, units, row.Unsigned("invested_value"), nav))
	},
}
