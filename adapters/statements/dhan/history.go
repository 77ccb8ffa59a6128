// Package dhan reads Dhan's reports. They name a company, and give neither its symbol nor its ISIN.
package dhan

import (
	"cmp"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/adapters/statements/layout"
	"agent-gateway/domain/portfolio/ledger"
)

const broker = "dhan"

// TradeHistory has one row for each order, with no charges.
var TradeHistory = layout.Layout{
	Format: "dhan-trade-history",
	Origin: layout.Origin(broker, ledger.Tradebook, ledger.Shares),
	What:   "a Dhan trade history",
	Marks:  []string{"quantity_lot", "trade_value"},
	Needs:  []string{"date", "name", "buy_sell", "exchange", "segment", "status"},
	// The number in this file's name is a login, not the client code that the other report prints.
	Begin: func(r *layout.Reading, _ *table.Table) { r.ClientIDOptional = true },
	Row:   order,
}

func order(r *layout.Reading, row *table.Row) {
	row.Require("name", "segment", "status")
	switch {
	case !layout.Executed(row, "status"):
		r.Ignore(row, "the order was not traded")
	case row.Code("segment") != "EQUITY":
		e := layout.Trade(row, "date", "buy_sell", "quantity_lot")
		e.Amount = row.Unsigned("trade_value")
		r.RaiseContract(e, row.Code("name"),
			"this file does not give a contract in full; import Dhan's global transaction report for derivatives")
	default:
		e := layout.Trade(row, "date", "buy_sell", "quantity_lot")
		e.Time = cmp.Or(row.Time("time"), e.Time)
		e.Symbol = row.Code("name")
		e.Exchange = layout.Exchange(row, "exchange")
		e.SetDetails(ledger.Details{NameOnly: true})
		layout.ForValue(&e, row.Positive("trade_value"))
		r.Add(e)
	}
}
