// Package angelone reads Angel One's reports.
package angelone

import (
	"context"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/adapters/statements/layout"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/ports"
)

const broker = "angelone"

// order gathers its fills, and the brokerage that comes in rows of its own with no quantity.
type order struct {
	// fills are places in the statement's events, and chargedIn the numbers of the rows of charges.
	fills        []int32
	charges, stt money.Decimal
	chargedIn    []int
}

type orderID struct {
	day       calendar.Date
	scrip, id string
}

type orders map[orderID]*order

// ReadTrades reads the trades and charges.
func ReadTrades(ctx context.Context, sheets []*table.Sheet) (ports.Statement, error) {
	all := orders{}
	return layout.Layout{
		Format: "angelone-trades",
		Origin: layout.Origin(broker, ledger.Tradebook, ledger.Shares, ledger.Derivatives),
		What:   "Angel One's trades and charges",
		Marks:  []string{"scrip_contract", "buy_price", "sell_price"},
		Needs:  []string{"buy_sell", "quantity", "segment", "exchange", "order_id", "date"},
		Begin: func(r *layout.Reading, t *table.Table) {
			r.ClientID = t.IDBeside("ClientCode")
			r.ClientIDOptional = true
		},
		Row: all.read,
		End: all.shareCharges,
	}.Read(ctx, sheets)
}

func (all orders) read(r *layout.Reading, row *table.Row) {
	row.Require("scrip_contract", "date", "segment")
	id := orderID{row.Date("date"), row.Code("scrip_contract"), row.Code("order_id")}
	contract, isContract := layout.ContractNamed(id.scrip)
	if row.Code("segment") != "CAPITAL" && !isContract {
		raiseContract(r, row)
		return
	}
	if all[id] == nil {
		all[id] = &order{}
	}
	o := all[id]
	charges := money.Paise(row.Sum("brokerage", "gst", "sebi_tax", "exchange_turnover_charges", "stamp_duty",
		"other_charges", "ipft_charges"))
	if row.Decimal("quantity").IsZero() && row.Blank("trade_id") {
		o.charges = o.charges.Add(charges)
		o.stt = o.stt.Add(row.Unsigned("stt"))
		o.chargedIn = append(o.chargedIn, row.Number)
		return
	}
	e := layout.Trade(row, "date", "buy_sell", "quantity")
	e.Symbol = id.scrip
	e.Exchange = layout.Exchange(row, "exchange")
	e.Charges = charges
	e.STT = row.Unsigned("stt")
	e.SetDetails(ledger.Details{NameOnly: true})
	if isContract {
		contract.Mark(&e)
	}
	row.Require(priceColumn(e.Type))
	layout.AtPrice(&e, row.Unsigned(priceColumn(e.Type)))
	o.fills = append(o.fills, int32(len(r.Events)))
	r.Add(e)
}

func priceColumn(side ledger.Type) string {
	if side == ledger.Sell {
		return "sell_price"
	}
	return "buy_price"
}

// raiseContract is for commodities and currencies. The file has no value, and their prices are not for one unit
// of its quantity: gold is counted in grams or lots, and priced by ten grams.
func raiseContract(r *layout.Reading, row *table.Row) {
	if row.Decimal("quantity").IsZero() {
		r.Ignore(row, "charges for a contract that is not read")
		return
	}
	e := layout.Trade(row, "date", "buy_sell", "quantity")
	r.RaiseContract(e, row.Code("scrip_contract"), "a contract whose value the file does not give")
}

// shareCharges divides each order's charges among its fills by quantity. The last fill takes what rounding leaves.
func (all orders) shareCharges(r *layout.Reading) {
	for _, o := range all {
		var left money.Decimal
		for _, at := range o.fills {
			left = left.Add(r.Events[at].Quantity)
		}
		for _, at := range o.fills {
			e := &r.Events[at]
			charges := money.Share(o.charges, e.Quantity, left)
			stt := money.Share(o.stt, e.Quantity, left)
			e.Charges = e.Charges.Add(charges)
			e.STT = e.STT.Add(stt)
			o.charges = o.charges.Sub(charges)
			o.stt = o.stt.Sub(stt)
			left = left.Sub(e.Quantity)
		}
		if len(o.fills) == 0 {
			for _, number := range o.chargedIn {
				r.Ignored = append(r.Ignored, ports.IgnoredRow{
					Row: number,
					Why: "charges for an order that has no trade in the file",
				})
			}
		}
	}
}
