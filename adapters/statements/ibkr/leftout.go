package ibkr

import (
	"cmp"
	"regexp"
	"strings"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/domain/portfolio/ledger"
)

// category is the kind of security that a row is about. The two kinds of file spell it differently.
type category int

const (
	shares category = iota
	currency
	contracts
	// otherSecurities are bonds, bills, funds and the like.
	otherSecurities
)

func categoryOf(row *table.Row) category {
	row.Require("asset_category")
	name := row.Code("asset_category")
	switch {
	case name == "STK" || strings.HasPrefix(name, "STOCKS"):
		return shares
	case name == "CASH" || strings.HasPrefix(name, "FOREX") && !strings.Contains(name, "CFD"):
		return currency
	case contractCategory.MatchString(name):
		return contracts
	}
	return otherSecurities
}

var contractCategory = regexp.MustCompile(`OPT|FOP|FUT|CFD`)

func notShares(row *table.Row) string {
	return "only shares and ETFs are read, not " + row.Text("asset_category")
}

// raiseTrade leaves out a trade in anything but shares.
func (r *report) raiseTrade(e ledger.Event, of category, why string) {
	switch {
	case of == contracts:
		r.RaiseContract(e, e.Symbol, why)
	case e.Type == ledger.Sell:
		r.Raise(e.AsLeftOut(ledger.OtherSale, ""), why)
	default:
		r.Raise(e.AsLeftOut(ledger.OtherPurchase, ""), why)
	}
}

// raiseAction leaves out one side of a corporate action, whose quantity is negative if the units leave.
func (r *report) raiseAction(e ledger.Event, description string) {
	kind := ledger.ActionIn
	switch {
	case e.Name() == "":
		kind = ledger.Unexplained
	case e.Quantity.IsNeg():
		kind = ledger.ActionOut
	case e.Quantity.IsZero():
		kind = ledger.Payment
	}
	r.Raise(e.AsLeftOut(kind, description), "a corporate action that is not read")
}

// transfer raises securities that moved between brokers or accounts. The file gives neither their cost nor their age.
func (r *report) transfer(row *table.Row) {
	quantity := row.Decimal("quantity").Add(row.Decimal("qty"))
	if quantity.IsZero() || row.Code("level") == "LOT" {
		return
	}
	of := categoryOf(row)
	if of == currency {
		r.Ignore(row, "a fee, deposit or withdrawal")
		return
	}
	e := r.event(row, ledger.LeftOut)
	r.name(&e, row.Code("symbol"), row.Code("isin"))
	e.Quantity = quantity
	if row.Code("direction") == "OUT" {
		e.Quantity = quantity.Abs().Neg()
	}
	r.raiseTransfer(e, of, cmp.Or(row.Text("description"), row.Text("type")))
}

// raiseTransfer takes an event whose quantity is negative if the units leave.
func (r *report) raiseTransfer(e ledger.Event, of category, description string) {
	kind := ledger.UnitsIn
	switch {
	case of == contracts:
		kind = ledger.ContractTrade
	case e.Name() == "":
		kind = ledger.Unexplained
	case e.Quantity.IsNeg():
		kind = ledger.UnitsOut
	}
	r.Raise(e.AsLeftOut(kind, description), "a transfer, whose cost the file does not give")
}

// raisePayment leaves out cash that is neither a dividend, interest nor a charge.
func (r *report) raisePayment(e ledger.Event, description string) {
	r.Raise(e.AsLeftOut(ledger.Payment, description), "a payment of a kind that is not read")
}
