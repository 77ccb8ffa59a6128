package zerodha

import (
	"regexp"
	"strings"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/adapters/statements/layout"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

// Dividends is Console's download of them.
var Dividends = layout.Layout{
	Format: "zerodha-dividends",
	Origin: layout.Origin(broker, ledger.IncomeStatement, ledger.Shares),
	What:   "Zerodha's dividends",
	Marks:  []string{"symbol", "ex_date", "dividend_per_share"},
	Needs:  []string{"quantity", "amount"},
	Begin: func(r *layout.Reading, t *table.Table) {
		r.ClientID = clientID(t.Sheet)
		nameDividendColumns(t)
	},
	Row: dividend,
}

// Console names some dividends by another of BSE's symbols for the share: TNPL6 for TNPL.
var bseVariant = regexp.MustCompile(`^([A-Z&-]+)6$`)

func nameDividendColumns(t *table.Table) {
	t.Alias("date", "ex_date")
	t.Alias("quantity", "qty")
	t.Alias("amount", "total_dividend", "net_dividend_amount")
}

// dividend takes the gross from the rate. A total that falls short of it is what was left after tax.
func dividend(r *layout.Reading, row *table.Row) {
	if strings.HasPrefix(row.Code("symbol"), "TOTAL ") && row.Blank("date") {
		r.Ignore(row, table.Remark)
		return
	}
	row.Require("date", "dividend_per_share", "amount")
	row.DropMarks("amount", "$#*")
	if row.Unsigned("quantity").IsZero() && row.Unsigned("amount").IsZero() {
		r.Ignore(row, "a dividend on no shares")
		return
	}
	e := eventAbout(row, "symbol")
	e.Symbol = bseVariant.ReplaceAllString(e.Symbol, "$1")
	details := *e.Details()
	e.Type = ledger.Dividend
	e.Date = row.Date("date")
	e.Quantity = row.Positive("quantity")
	layout.AtPrice(&e, row.Unsigned("dividend_per_share"))
	paid := money.Paise(row.Unsigned("amount"))
	// The rate is printed to the paisa.
	rounding := money.Int(1).Add(e.Quantity.Mul(money.Must("0.005")))
	short := e.Amount.Sub(paid)
	switch {
	case short.GreaterThan(rounding):
		details.TaxWithheld = short
	case short.Neg().GreaterThan(rounding):
		row.Fail("amount", "%s is more than quantity × dividend per share, which is %s", paid, e.Amount)
	default:
		e.Amount = paid
	}
	e.SetDetails(details)
	r.Add(e)
}
