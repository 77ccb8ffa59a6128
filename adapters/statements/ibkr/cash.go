package ibkr

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// withheld marks a row of tax until it is joined to its income.
const withheld ledger.Type = "WITHHELD"

// A description begins "AAPL(US0378331005) Cash Dividend".
var describedSecurity = regexp.MustCompile(`^([^()]+?) ?\(([A-Z0-9]+)\)`)

var feeOrDeposit = regexp.MustCompile(`FEE|DEPOSIT|WITHDRAWAL|COMMISSION`)

// typedCash reads a Flex row, which says its own kind.
func (r *report) typedCash(row *table.Row) {
	if row.Code("level") == "SUMMARY" {
		return
	}
	row.Require("type")
	kind := row.Code("type")
	switch {
	case strings.Contains(kind, "WITHHOLDING"):
		r.cashOf(withheld)(row)
	case strings.Contains(kind, "DIVIDEND"):
		r.cashOf(ledger.Dividend)(row)
	case strings.Contains(kind, "INTEREST"):
		r.cashOf(ledger.Interest)(row)
	case feeOrDeposit.MatchString(kind) || !row.Decimal("amount").IsPos():
		r.Ignore(row, "a fee, deposit or withdrawal")
	default:
		e := r.event(row, ledger.LeftOut)
		r.name(&e, row.Code("symbol"), row.Code("isin"))
		e.Amount = row.Decimal("amount")
		r.raisePayment(e, row.Text("description"))
	}
}

func (r *report) cashOf(kind ledger.Type) func(*table.Row) {
	return func(row *table.Row) {
		description := row.Code("description")
		if kind == ledger.Interest && isInterestPaid(row, description) {
			r.Ignore(row, "interest that you paid")
			return
		}
		row.Require("amount")
		e := r.event(row, kind)
		e.Time = 0
		e.Amount = row.Decimal("amount")
		named := describedSecurity.FindStringSubmatch(description)
		switch {
		case kind == ledger.Interest:
		case !row.Blank("symbol"):
			r.name(&e, row.Code("symbol"), row.Code("isin"))
		case named != nil:
			r.name(&e, named[1], named[2])
		case kind == ledger.Dividend:
			row.Fail("description", "it does not begin with a security, as in AAPL(US0378331005)")
		}
		if kind == ledger.Dividend && strings.Contains(description, "RETURN OF CAPITAL") {
			r.Notice("A distribution that the payer calls a return of capital is read as a dividend.")
		}
		r.cash = append(r.cash, e)
	}
}

// isInterestPaid tells a charge from the reversal of credit interest, which is negative too.
func isInterestPaid(row *table.Row, description string) bool {
	if row.Code("type") == "BROKER INTEREST PAID" {
		return true
	}
	return row.Decimal("amount").IsNeg() && !strings.Contains(description, "CREDIT")
}

type payment struct {
	account          ledger.AccountID
	symbol, currency string
	date             calendar.Date
}

func paymentOf(e ledger.Event) payment { return payment{e.Account, e.Symbol, e.Currency(), e.Date} }

// postIncome nets a day's payments and reversals from each payer, and joins the tax to them.
func (r *report) postIncome() {
	var income []*ledger.Event
	paid := map[payment]*ledger.Event{}
	for _, e := range r.cash {
		held := paid[paymentOf(e)]
		switch {
		case e.Type == withheld:
		case held != nil:
			held.Amount = held.Amount.Add(e.Amount)
		default:
			paid[paymentOf(e)] = &e
			income = append(income, &e)
		}
	}
	var strays []ledger.Event
	for _, tax := range r.cash {
		if tax.Type == withheld && !withhold(tax, paid) {
			strays = append(strays, tax)
		}
	}
	r.raiseStrayTax(strays)
	for _, e := range income {
		e.Amount = money.Paise(e.Amount)
		if e.Amount.IsZero() {
			r.leaveOut(*e, "income that was reversed")
			continue
		}
		if e.Amount.IsNeg() {
			r.Raise(e.AsLeftOut(ledger.IncomeAdjustment, ""), "the reversal of income that is not in this file")
			continue
		}
		// Both kinds of file give a day's income the same key, so it counts once.
		e.Key = fmt.Sprintf("%s|%s|%s|%s|%s", broker, e.Type, e.Date, cmp.Or(string(e.ISIN), e.Symbol), e.Currency())
		r.Add(*e)
	}
}

// Tax is booked with its income or within days of it. A later correction carries the income's own date.
const withheldWithinDays = 10

// withhold joins the tax to its income, and reports whether there is any.
func withhold(tax ledger.Event, paid map[payment]*ledger.Event) bool {
	for at := paymentOf(tax); at.date >= tax.Date.AddDays(-withheldWithinDays); at.date-- {
		if from := paid[at]; from != nil {
			details := *from.Details()
			details.TaxWithheld = money.Paise(details.TaxWithheld.Sub(tax.Amount))
			from.SetDetails(details)
			return true
		}
	}
	return false
}

// raiseStrayTax leaves out tax on income that is not in the file. A refund that is charged again changes nothing.
func (r *report) raiseStrayTax(rows []ledger.Event) {
	net := map[payment]money.Decimal{}
	for _, tax := range rows {
		net[paymentOf(tax)] = net[paymentOf(tax)].Add(tax.Amount)
	}
	for _, tax := range rows {
		if net[paymentOf(tax)].IsZero() {
			r.leaveOut(tax, "tax that was refunded and charged again")
		} else {
			r.Raise(tax.AsLeftOut(ledger.IncomeAdjustment, ""), "tax on income that is not in this file")
		}
	}
}
