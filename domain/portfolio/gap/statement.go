package gap

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
)

// LacksAction reports whether a split or bonus seems to be what the ledger lacks.
func (s *Statement) LacksAction() bool {
	return slices.ContainsFunc(s.Missing, func(e ledger.Event) bool { return e.Type.IsAction() })
}

func (g *Gap) statementFix() Fix {
	lacksAction := g.Statement.LacksAction()
	if g.Code == StatementHoldsMore && !lacksAction {
		// A balance does not say when its units were bought.
		return Fix{Rows: []Row{g.purchaseRow()}, Steps: importFile}
	}
	fix := Fix{Steps: importFile}
	if lacksAction {
		fix.Steps = refresh
	}
	for _, e := range g.Statement.Missing {
		switch {
		case e.Type.IsAction():
			fix.Rows = append(fix.Rows, actionRow(e, "ratio"))
		case !lacksAction:
			// While an action is missing, the statement's units are not the ledger's, so its trades must wait.
			fix.Rows = append(fix.Rows, tradeRow(e))
		}
	}
	return fix
}

// RowsFor returns a row for each event that reconciliation proposes, asking for what the statement does not show.
func RowsFor(missing []ledger.Event) (rows []Row) {
	for _, e := range missing {
		switch e.Type {
		case ledger.Bonus:
			rows = append(rows, actionRow(e, "new:held"))
		case ledger.Split:
			rows = append(rows, actionRow(e, "new:old"))
		default:
			row := tradeRow(e)
			if !e.Amount.IsPos() {
				row.Amount = nil
				row.Asks = append(row.Asks, number("amount", "amount"))
			}
			rows = append(rows, row)
		}
	}
	return rows
}

// RowForName asks which security a row's name stands for.
func RowForName(e *ledger.Event) Row {
	return Row{Date: e.Date, Type: ledger.Declare, Symbol: e.Symbol, Asks: []Field{text("isin", "isin")}}
}

func proposedRow(e ledger.Event) Row {
	row := Row{Date: e.Date, Type: e.Type, Symbol: e.Symbol, ISIN: e.ISIN}
	if e.Date.IsZero() {
		row.Asks = append(row.Asks, date("date"))
	}
	return row
}

func actionRow(e ledger.Event, ratioHint string) Row {
	row := proposedRow(e)
	row.Ratio = e.Details().Ratio
	if row.Ratio.IsZero() {
		row.Asks = append(row.Asks, ratio(ratioHint))
	}
	return row
}

func tradeRow(e ledger.Event) Row {
	row := proposedRow(e)
	row.Account = e.Account
	row.Quantity = new(e.Quantity)
	row.Amount = new(e.Amount)
	row.ID = e.Key
	return row
}
