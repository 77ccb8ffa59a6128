package ledgercsv

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"

	"agent-gateway/adapters/shared/tabulate"
	"agent-gateway/adapters/statements/identity"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

// Write implements ports.LedgerFileWriter. Each row's id keeps its identity, so importing the file,
// or later the statement that a row came from, counts nothing twice.
func Write(out io.Writer, l *ledger.Ledger) (notices []string, err error) {
	w := csv.NewWriter(out)
	record := make([]string, len(Columns))
	if err := w.Write(Columns); err != nil {
		return nil, err
	}
	var unwritten, thinned int
	for _, e := range l.Events {
		given := e.Given()
		switch {
		case e.Import == 0:
			continue // An exchange's listed action is not the user's data.
		case completers[e.Type] == nil:
			unwritten++
			continue
		case given.Delivery || !given.RestatedThrough.IsZero() || !given.Cost.IsZero():
			thinned++
		}
		cells := cellsOf(l, e)
		for i, column := range Columns {
			record[i] = tabulate.Cell{Value: cells[column]}.CSV()
		}
		if err := w.Write(record); err != nil {
			return nil, err
		}
	}
	if unwritten > 0 {
		notices = append(notices, fmt.Sprintf(
			"%d rows of P&L statements, which only check the ledger, are left out. The full export has them.",
			unwritten))
	}
	if thinned > 0 {
		notices = append(notices, fmt.Sprintf("%d rows lose a holding's cost, "+
			"or the broker's mark of a delivery trade or a restated lot, so figures could differ. "+
			"The full export keeps them.", thinned))
	}
	w.Flush()
	return notices, w.Error()
}

func cellsOf(l *ledger.Ledger, e *ledger.Event) map[string]string {
	account := l.Account(e.Account)
	given := e.Given()
	cells := map[string]string{
		"date":        e.Date.String(),
		"time":        e.Time.String(),
		"account":     account.Name,
		"taxpayer":    account.Taxpayer,
		"id":          identity.IDOf(e),
		"note":        given.Note,
		"currency":    given.Currency,
		"type":        string(e.Type),
		"symbol":      e.Symbol,
		"isin":        string(e.ISIN),
		"asset_class": e.Label,
		"listed":      string(given.Listed),
		"stt_paid":    string(e.STTPaid),
		"acquisition": string(given.Acquisition),
		"ratio":       given.Ratio.String(),
		"to_symbol":   given.ToSymbol,
		"to_isin":     string(given.ToISIN),
		"to_account":  l.Account(given.ToAccount).Name,
		"acquired_on": given.AcquiredOn.String(),
		"applies_to":  string(given.AppliesTo),
		"expiry":      given.Expiry.String(),
	}
	for column, value := range map[string]money.Decimal{
		"quantity":     e.Quantity,
		"price":        e.Price,
		"amount":       e.Amount,
		"charges":      e.Charges,
		"stt":          e.STT,
		"tax_withheld": given.TaxWithheld,
		"fx_rate":      given.FXRate,
		"fmv_2018":     given.FMV2018,
		"issue_price":  given.IssuePrice,
	} {
		if !value.IsZero() {
			cells[column] = value.String()
		}
	}
	for column, set := range map[string]bool{"elss": given.ELSS, "actions_checked": given.ActionsChecked} {
		if set {
			cells[column] = string(ledger.Yes)
		}
	}
	if given.FXRate.IsPos() {
		cells["currency"] = e.Currency()
	}
	if given.CostShareGiven {
		cells["cost_share"] = given.CostShare.String()
	}
	settleValue(cells, e)
	// The format has no exchange, so the row states what the broker's record proved.
	if e.Exchange != "" && e.Security != nil {
		cells["listed"] = string(cmp.Or(given.Listed, e.Security.Listed))
		if e.Security.Class.BearsSTT() {
			cells["stt_paid"] = string(cmp.Or(e.STTPaid, ledger.Yes))
		}
	}
	return cells
}

// settleValue writes a nil value where one is required, and drops a price that reading would set against the amount.
func settleValue(cells map[string]string, e *ledger.Event) {
	product := money.Paise(e.Quantity.Mul(e.Price))
	switch {
	case e.Type == ledger.Balance:
		cells["quantity"] = e.Quantity.String()
	case e.Type == ledger.Price:
		cells["price"] = e.Price.String()
	case e.Type == ledger.Buy || e.Type == ledger.TransferIn || e.Type.IsSale() || e.Type == ledger.Dividend ||
		e.Type == ledger.Interest:
		cells["amount"] = e.Amount.String()
		if e.Quantity.IsPos() && !product.Equal(e.Amount) &&
			(isNet(e, product) || product.Sub(e.Amount).Abs().GreaterThan(roundingRoom(e))) {
			delete(cells, "price")
		}
	}
}
