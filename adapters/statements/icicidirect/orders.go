package icicidirect

import (
	"strings"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/adapters/statements/layout"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

// OrderBook lists executed orders under their NSE symbols. Charges are blank until the day is settled.
var OrderBook = layout.Layout{
	Format: "icicidirect-orders",
	Origin: layout.Origin(broker, ledger.Tradebook, ledger.Shares),
	What:   "an ICICI Direct order book",
	Marks:  []string{"stock", "order_ref", "settlement"},
	Needs:  []string{"date", "action", "qty", "trade_value", "exchange"},
	Begin:  readClientID,
	Row:    order,
}

func order(r *layout.Reading, row *table.Row) {
	row.Require("stock")
	e := layout.Trade(row, "date", "action", "qty")
	e.Symbol = row.Code("stock")
	e.Exchange = layout.Exchange(row, "exchange")
	e.STT = row.Unsigned("stt")
	e.Charges = money.Paise(row.Sum("transaction_and_sebi_turnover_charges", "stamp_duty", "brokerage_service_tax"))
	layout.ForValue(&e, row.Positive("trade_value"))
	// TT is the trade-for-trade segment.
	e.SetDetails(ledger.Details{Delivery: strings.HasPrefix(row.Code("segment"), "TT")})
	r.Add(e)
}
