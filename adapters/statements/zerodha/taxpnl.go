package zerodha

import (
	"cmp"
	"context"
	"strings"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/adapters/statements/layout"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
	"agent-gateway/ports"
)

var (
	exitColumns     = []string{"symbol", "entry_date", "exit_date", "buy_value", "sell_value"}
	dividendColumns = []string{"symbol", "dividend_per_share", "net_dividend_amount"}
)

// ReadTaxPnL reads the Tax P&L workbook. Its matched lots are checks on the tradebook and never trades;
// its dividends are income.
func ReadTaxPnL(ctx context.Context, sheets []*table.Sheet) (ports.Statement, error) {
	first := firstTaxTable(sheets)
	if first == nil {
		return ports.Statement{}, ports.ErrUnrecognised
	}
	origin := layout.Origin(broker, ledger.TaxStatement, ledger.Shares, ledger.FundUnits)
	origin.Period = first.StatedPeriod()
	r := layout.NewReading("zerodha-tax-pnl", origin)
	for _, sheet := range sheets {
		if r.ClientID == "" {
			r.ClientID = clientID(sheet)
			r.PAN = sheet.Beside("PAN")
		}
		sections, err := sheet.Sections("symbol")
		if err != nil {
			return ports.Statement{}, err
		}
		for _, t := range sections {
			if err := readSection(ctx, r, t); err != nil {
				return ports.Statement{}, err
			}
		}
	}
	layout.SortBrokerLots(r.Events)
	return r.Finish(), nil
}

// firstTaxTable returns the first table of exits or of dividends, or nil if the file is no Tax P&L.
func firstTaxTable(sheets []*table.Sheet) *table.Table {
	for _, sheet := range sheets {
		t := cmp.Or(sheet.Find(exitColumns...), sheet.Find(dividendColumns...))
		if t != nil {
			return t
		}
	}
	return nil
}

func readSection(ctx context.Context, r *layout.Reading, t *table.Table) error {
	const what = "a Zerodha Tax P&L"
	switch {
	case t.Has("dividend_per_share"):
		nameDividendColumns(t)
		if err := t.Need(what, "date", "quantity", "amount"); err != nil {
			return err
		}
		return r.Rows(ctx, t, dividend)
	case !t.Has("exit_date"):
		return nil
	case !t.Has("isin"):
		return r.Rows(ctx, t, func(r *layout.Reading, row *table.Row) {
			r.Ignore(row, "exits in derivatives are not checked; their tradebook gives the result")
		})
	}
	if err := t.Need(what, append(exitColumns, "quantity")...); err != nil {
		return err
	}
	buyback := strings.Contains(strings.ToLower(t.Title), "buyback") || t.Has("non_taxable_profit")
	return r.Rows(ctx, t, func(r *layout.Reading, row *table.Row) { r.Add(exit(row, buyback)) })
}

func exit(row *table.Row, buyback bool) ledger.Event {
	row.Require("exit_date", "buy_value", "sell_value")
	e := eventAbout(row, "symbol")
	details := *e.Details()
	e.Type = ledger.BrokerLot
	e.Date = row.Date("exit_date")
	e.Quantity = row.Positive("quantity")
	e.Amount = money.Paise(row.Unsigned("sell_value"))
	details.AcquiredOn = row.Date("entry_date")
	details.Cost = money.Paise(row.Unsigned("buy_value"))
	if buyback {
		details.AppliesTo = ledger.Buyback
	}
	e.SetDetails(details)
	return e
}
