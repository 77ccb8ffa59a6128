package groww

import (
	"context"
	"slices"
	"strings"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/adapters/statements/layout"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
	"agent-gateway/ports"
)

// ReadPnL reads the stocks P&L, and the capital gains report that has its columns.
// Its matched lots and open lots are checks on the order history, and never trades.
func ReadPnL(ctx context.Context, sheets []*table.Sheet) (ports.Statement, error) {
	r := layout.NewReading("groww-stock-pnl", layout.Origin(broker, ledger.TaxStatement, ledger.Shares))
	recognised := false
	for _, sheet := range sheets {
		first := sheet.Find("stock_name", "buy_date")
		if first == nil {
			continue
		}
		recognised = true
		readClientCode(r, first)
		r.Origin.Period = first.StatedPeriod()
		sections, err := sheet.Sections("stock_name", "buy_date")
		if err != nil {
			return ports.Statement{}, err
		}
		for _, t := range sections {
			if err := readLots(ctx, r, t); err != nil {
				return ports.Statement{}, err
			}
		}
	}
	if !recognised {
		return ports.Statement{}, refuseScripLevel(sheets)
	}
	layout.SortBrokerLots(r.Events)
	return r.Finish(), nil
}

// refuseScripLevel knows the workbook's second sheet, saved alone.
func refuseScripLevel(sheets []*table.Sheet) error {
	at := slices.IndexFunc(sheets, func(sheet *table.Sheet) bool {
		return sheet.Find("stock_name", "avg_buy_price", "avg_sell_price") != nil
	})
	if at < 0 {
		return ports.ErrUnrecognised
	}
	return fault.New(fault.Invalid,
		"%s is the Scrip Level sheet of a Groww P&L, which has no dates; import the whole workbook", sheets[at].File)
}

func readLots(ctx context.Context, r *layout.Reading, t *table.Table) error {
	const what = "a Groww P&L"
	if t.Has("closing_date") {
		if err := t.Need(what, "isin", "quantity", "buy_value", "closing_price"); err != nil {
			return err
		}
		return readOpenLots(ctx, r, t)
	}
	if err := t.Need(what, "isin", "quantity", "buy_value", "sell_date", "sell_value"); err != nil {
		return err
	}
	buyback := strings.Contains(strings.ToLower(t.Title), "buyback")
	return r.Rows(ctx, t, func(r *layout.Reading, row *table.Row) { r.Add(soldLot(row, buyback)) })
}

func soldLot(row *table.Row, buyback bool) ledger.Event {
	row.Require("isin", "sell_date", "buy_value", "sell_value")
	e := ledger.Event{
		Row:      int32(row.Number),
		Type:     ledger.BrokerLot,
		Date:     row.Date("sell_date"),
		ISIN:     row.ISIN("isin"),
		Quantity: row.Positive("quantity"),
		Amount:   money.Paise(row.Unsigned("sell_value")),
	}
	details := ledger.Details{AcquiredOn: row.Date("buy_date"), Cost: money.Paise(row.Unsigned("buy_value"))}
	if buyback || strings.Contains(row.Code("remark"), "BUYBACK") {
		details.AppliesTo = ledger.Buyback
	}
	e.SetDetails(details)
	return e
}

type holding struct {
	isin instrument.ISIN
	day  calendar.Date
}

// readOpenLots adds up each security's unsold lots to one balance.
func readOpenLots(ctx context.Context, r *layout.Reading, t *table.Table) error {
	places := map[holding]int{}
	return r.Rows(ctx, t, func(r *layout.Reading, row *table.Row) {
		row.Require("isin", "closing_date")
		held := holding{isin: row.ISIN("isin"), day: row.Date("closing_date")}
		at, seen := places[held]
		if !seen {
			at = len(r.Events)
			places[held] = at
			r.Add(ledger.Event{Row: int32(row.Number), Date: held.day, ISIN: held.isin})
		}
		sum := r.Events[at]
		quantity := sum.Quantity.Add(row.Positive("quantity"))
		cost := sum.Details().Cost.Add(row.Unsigned("buy_value"))
		r.Events[at] = layout.Balance(sum, quantity, cost, row.Unsigned("closing_price"))
	})
}
