package ibkr

import (
	"cmp"
	"regexp"
	"slices"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/adapters/statements/layout"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

var (
	tradeLevels  = []string{"EXECUTION", "TRADE", "ORDER"}
	cancellation = regexp.MustCompile(`\bCA\b`)
)

func (r *report) trade(row *table.Row) {
	level := cmp.Or(row.Code("level"), r.level)
	if !slices.Contains(tradeLevels, level) || !r.isShares(row) {
		return
	}
	row.Require("symbol", "quantity", "price")
	e := r.event(row, ledger.Buy)
	r.name(&e, row.Code("symbol"), row.Code("isin"))
	e.Quantity = row.Decimal("quantity")
	if e.Quantity.IsNeg() {
		e.Type = ledger.Sell
		e.Quantity = e.Quantity.Neg()
	} else {
		row.Positive("quantity")
	}
	layout.AtPrice(&e, row.Unsigned("price"))
	if !row.Blank("proceeds") {
		e.Amount = money.Paise(row.Decimal("proceeds").Abs())
	}
	e.Charges = money.Paise(row.Decimal("comm_fee").Add(row.Decimal("taxes")).Neg())
	if !e.Charges.IsZero() && cmp.Or(row.Code("comm_currency"), e.Currency()) != e.Currency() {
		row.Fail("comm_currency",
			"the commission is not in the trade's currency, %s; record this trade in a ledger CSV", e.Currency())
	}
	e.Exchange = layout.ExchangeNamed(row.Code("exchange"))
	r.trades[level] = append(r.trades[level], trade{e, cancellation.MatchString(row.Code("code"))})
}

type trade struct {
	ledger.Event
	cancels bool
}

type tradeTerms struct {
	account                    ledger.AccountID
	date                       calendar.Date
	security, quantity, amount string
	isSale                     bool
}

// terms are equal for a trade and the row that cancels it, which has the opposite sign.
func (t trade) terms() tradeTerms {
	return tradeTerms{
		account:  t.Account,
		date:     t.Date,
		security: t.Symbol,
		quantity: t.Quantity.String(),
		amount:   t.Amount.String(),
		isSale:   (t.Type == ledger.Sell) != t.cancels,
	}
}

// postTrades keeps one level of detail, and drops each cancellation with its trade.
func (r *report) postTrades() {
	trades := r.trades[r.level]
	for _, level := range tradeLevels {
		if trades == nil {
			trades = r.trades[level]
		}
	}
	cancelled := map[tradeTerms]int{}
	for _, t := range trades {
		if t.cancels {
			cancelled[t.terms()]++
		}
	}
	for _, t := range trades {
		switch {
		case t.cancels:
			r.leaveOut(t.Event, "a cancelled trade")
		case len(cancelled) > 0 && cancelled[t.terms()] > 0:
			cancelled[t.terms()]--
			r.leaveOut(t.Event, "a cancelled trade")
		default:
			r.Add(t.Event)
		}
	}
	for _, unmatched := range cancelled {
		if unmatched > 0 {
			r.Notice("The file cancels a trade that it does not hold. Undo the import of that trade, " +
				"and import one statement that covers both.")
		}
	}
}
