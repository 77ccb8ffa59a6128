// Package groww reads Groww's reports.
package groww

import (
	"agent-gateway/adapters/shared/table"
	"agent-gateway/adapters/statements/layout"
	"agent-gateway/domain/portfolio/ledger"
)

const broker = "groww"

// StockOrders is the order history: one row for each order, with no charges.
// Its order ids are too long for a spreadsheet to keep, so they are not used.
var StockOrders = layout.Layout{
	Format: "groww-stock-orders",
	Origin: layout.Origin(broker, ledger.Tradebook, ledger.Shares),
	What:   "a Groww order history",
	Marks:  []string{"stock_name", "execution_date_and_time"},
	Needs:  []string{"symbol", "isin", "type", "quantity", "value", "exchange", "order_status"},
	Begin: func(r *layout.Reading, t *table.Table) {
		// Older files head the order's total "Price".
		t.Alias("value", "price")
		readClientCode(r, t)
	},
	Row: stockOrder,
}

func readClientCode(r *layout.Reading, t *table.Table) {
	r.ClientID = t.IDBeside("Unique Client Code")
	// Every download prints it, but a copy may have lost its title rows.
	r.ClientIDOptional = r.ClientID == ""
}

func stockOrder(r *layout.Reading, row *table.Row) {
	if !layout.Executed(row, "order_status") {
		r.Ignore(row, "the order was not executed")
		return
	}
	e := layout.Trade(row, "execution_date_and_time", "type", "quantity")
	e.Symbol = row.Code("symbol")
	e.ISIN = row.ISIN("isin")
	e.Exchange = layout.Exchange(row, "exchange")
	if e.ISIN == "" {
		row.Require("symbol")
	}
	layout.ForValue(&e, row.Positive("value"))
	r.Add(e)
}

// StockHoldings is the holdings statement.
var StockHoldings = layout.Layout{
	Format: "groww-stock-holdings",
	Origin: layout.Origin(broker, ledger.HoldingsStatement, ledger.Shares),
	What:   "a Groww holdings statement",
	Marks:  []string{"stock_name", "average_buy_price", "closing_price"},
	Needs:  []string{"isin", "quantity", "buy_value"},
	Begin: func(r *layout.Reading, t *table.Table) {
		readClientCode(r, t)
		r.ReadDay(t)
	},
	Row: func(r *layout.Reading, row *table.Row) {
		row.Require("isin", "quantity")
		e := ledger.Event{Row: int32(row.Number), Date: r.Day, ISIN: row.ISIN("isin")}
		r.Add(layout.Balance(e, row.Unsigned("quantity"), row.Unsigned("buy_value"), row.Unsigned("closing_price")))
	},
}
