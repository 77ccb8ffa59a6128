// Package icicidirect reads ICICI Direct's downloads.
package icicidirect

import (
	"context"
	"fmt"
	"regexp"
	"strconv"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/adapters/statements/layout"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
	"agent-gateway/ports"
)

const broker = "icicidirect"

var clientInName = regexp.MustCompile(`(?i)^(\d{8,12})_portfolio`)

func readClientID(r *layout.Reading, t *table.Table) {
	r.ClientIDOptional = true
	if clientInName.MatchString(t.File) {
		r.ClientID = clientInName.FindStringSubmatch(t.File)[1]
	}
}

// ReadTransactions reads the portfolio's transactions. Its stock symbols are ICICI's own, so only the ISIN is used.
func ReadTransactions(ctx context.Context, sheets []*table.Sheet) (ports.Statement, error) {
	seen := map[string]int{}
	return layout.Layout{
		Format: "icicidirect-transactions",
		Origin: layout.Origin(broker, ledger.Tradebook, ledger.Shares),
		What:   "ICICI Direct's portfolio transactions",
		Marks:  []string{"isin_code", "transaction_price", "transaction_date"},
		Needs:  []string{"action", "quantity", "brokerage", "transaction_charges", "remarks", "exchange"},
		Begin: func(r *layout.Reading, t *table.Table) {
			t.Alias("stamp_duty", "stampduty")
			readClientID(r, t)
		},
		Row: func(r *layout.Reading, row *table.Row) {
			e := transaction(r, row, sheets[0])
			// A download after a split has other quantities in the same rows. Leaving them out
			// of the key makes that a contradiction to settle, and not a second purchase.
			e.Key = fmt.Sprintf("%s|%s|%s|%s#", r.Format, e.Date, e.ISIN.Lineage(), e.Type)
			seen[e.Key]++
			e.Key += strconv.Itoa(seen[e.Key])
			r.Add(e)
		},
	}.Read(ctx, sheets)
}

func transaction(r *layout.Reading, row *table.Row, sheet *table.Sheet) ledger.Event {
	row.Require("isin_code", "transaction_price")
	e := layout.Trade(row, "transaction_date", "action", "quantity")
	e.ISIN = row.ISIN("isin_code")
	e.Charges = money.Paise(row.Sum("brokerage", "transaction_charges", "stamp_duty"))
	layout.AtPrice(&e, row.Unsigned("transaction_price"))
	if e.Type == ledger.Buy {
		// ICICI restates unsold purchases for every split up to the download, which was no later than this day.
		e.SetDetails(ledger.Details{RestatedThrough: max(sheet.SavedOn, e.Date)})
	}
	recordedByBroker := row.Code("remarks") == "ICICIDIRECT"
	switch {
	case e.Type == ledger.Buy && (e.Amount.IsZero() || recordedByBroker && e.Charges.IsZero()):
		// ICICI prints an exchange and "STT Paid" on allotments too.
		r.Notice(
			"A purchase with no charges may be an IPO, a bonus or a transfer. The tax report will ask, if it matters.")
	case recordedByBroker:
		e.Exchange = layout.Exchange(row, "exchange")
		e.STTPaid = sttPaid(row)
	default:
		// The investor typed this row in, so it is their word and not the broker's record.
		e.STTPaid = sttPaid(row)
	}
	return e
}

func sttPaid(row *table.Row) ledger.Answer {
	switch row.Code("stt_paid_not_paid") {
	case "STT PAID", "PAID":
		return ledger.Yes
	case "STT NOT PAID", "NOT PAID":
		return ledger.No
	}
	return ledger.Unknown
}

// Summary is the portfolio as it stood when it was downloaded.
var Summary = layout.Layout{
	Format: "icicidirect-summary",
	Origin: layout.Origin(broker, ledger.HoldingsStatement, ledger.Shares),
	What:   "ICICI Direct's portfolio summary",
	Marks:  []string{"isin_code", "average_cost_price", "value_at_cost"},
	Needs:  []string{"qty", "current_market_price"},
	Begin: func(r *layout.Reading, t *table.Table) {
		r.Undated = true
		readClientID(r, t)
	},
	Row: func(r *layout.Reading, row *table.Row) {
		row.Require("isin_code", "qty")
		e := ledger.Event{Row: int32(row.Number), ISIN: row.ISIN("isin_code")}
		r.Add(layout.Balance(e, row.Unsigned("qty"), row.Unsigned("value_at_cost"),
			row.Unsigned("current_market_price")))
	},
}
