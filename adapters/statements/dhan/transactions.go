package dhan

import (
	"cmp"
	"strings"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/adapters/statements/layout"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

// Transactions is the global transaction report: a day's purchases, sales and charges in one security.
var Transactions = layout.Layout{
	Format: "dhan-transactions",
	Origin: layout.Origin(broker, ledger.Tradebook, ledger.Shares, ledger.Derivatives),
	What:   "a Dhan global transaction report",
	Marks:  []string{"scrip_name", "bill_no", "gross_amount"},
	Needs:  []string{"date", "exchange", "buy_qty", "buy_value", "sell_qty", "sell_value", "brokerage", "stt"},
	Begin: func(r *layout.Reading, t *table.Table) {
		r.ClientID = t.IDBeside("UCC")
		r.ClientIDOptional = true
	},
	Row: day,
}

// Nine figures, each rounded to the paisa, add up to the row's total.
var rounding = money.Must("0.10")

func day(r *layout.Reading, row *table.Row) {
	if row.Code("date") == "NET P&L" {
		r.Ignore(row, table.Remark)
		return
	}
	row.Require("date", "scrip_name", "exchange", "gross_amount")
	security := ledger.Event{
		Row:      int32(row.Number),
		Date:     row.Date("date"),
		Symbol:   row.Code("scrip_name"),
		Exchange: layout.Exchange(row, "exchange"),
	}
	contract, isContract := layout.ContractNamed(security.Symbol)
	switch {
	case isContract:
		security.Exchange = cmp.Or(security.Exchange, row.Code("exchange"))
		contract.Mark(&security)
	case security.Exchange == "":
		raiseContract(r, row, security)
		return
	case strings.HasPrefix(security.Symbol, "OPT ") || strings.HasPrefix(security.Symbol, "FUT "):
		row.Fail("scrip_name", "%q is not a contract such as OPT NIFTY 28 Jul 2026 24000 CE", row.Text("scrip_name"))
	default:
		security.SetDetails(ledger.Details{NameOnly: true})
	}
	buy := side(row, security, ledger.Buy, "buy_qty", "buy_value")
	sell := side(row, security, ledger.Sell, "sell_qty", "sell_value")
	if buy.Quantity.IsZero() && sell.Quantity.IsZero() {
		security.Amount = row.Decimal("gross_amount")
		withoutTrades(r, row, security)
		return
	}
	shareCharges(row, &buy, &sell)
	for _, e := range []ledger.Event{buy, sell} {
		if e.Quantity.IsPos() {
			r.Add(e)
		}
	}
}

// raiseContract is for a commodity or a currency whose name does not give the contract's terms.
func raiseContract(r *layout.Reading, row *table.Row, security ledger.Event) {
	buy := side(row, security, ledger.Buy, "buy_qty", "buy_value")
	sell := side(row, security, ledger.Sell, "sell_qty", "sell_value")
	for _, e := range []ledger.Event{buy, sell} {
		if e.Quantity.IsPos() {
			r.RaiseContract(e, e.Symbol, "a contract whose name does not give its terms")
		}
	}
}

// withoutTrades is for a row that has only charges, or a credit.
func withoutTrades(r *layout.Reading, row *table.Row, e ledger.Event) {
	const why = "nothing was bought or sold"
	switch {
	case !e.Amount.IsPos():
		r.Ignore(row, why)
	case e.Details().Derivative:
		r.Raise(e.AsLeftOut(ledger.ContractTrade, row.Text("scrip_name")), why)
	default:
		r.Raise(e.AsLeftOut(ledger.Payment, row.Text("scrip_name")), why)
	}
}

func side(row *table.Row, e ledger.Event, kind ledger.Type, quantity, value string) ledger.Event {
	e.Type = kind
	e.Quantity = row.Unsigned(quantity)
	layout.ForValue(&e, row.Unsigned(value))
	if e.Amount.IsPos() && e.Quantity.IsZero() {
		row.Positive(quantity)
	}
	return e
}

// shareCharges divides the day's charges by value, except stamp duty, which only a buyer pays.
func shareCharges(row *table.Row, buy, sell *ledger.Event) {
	common := money.Paise(row.Sum("brokerage", "gst", "sebi_fees", "txn_charges", "oth_charges"))
	stamp := money.Paise(row.Unsigned("stamp_duty"))
	stt := row.Unsigned("stt")
	net := sell.Amount.Sub(buy.Amount).Sub(common).Sub(stamp).Sub(stt)
	printed := row.Decimal("gross_amount")
	if net.Sub(printed).Abs().GreaterThan(rounding) {
		row.Fail("gross_amount", "the row's values and charges come to %s, not %s", net, printed)
	}
	if buy.Quantity.IsPos() {
		turnover := buy.Amount.Add(sell.Amount)
		buy.Charges = money.Share(common, buy.Amount, turnover).Add(stamp)
		buy.STT = money.Share(stt, buy.Amount, turnover)
	}
	sell.Charges = common.Add(stamp).Sub(buy.Charges)
	sell.STT = stt.Sub(buy.STT)
}
