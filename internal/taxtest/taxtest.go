// Package taxtest writes small ledgers as values, for the tests of the tax packages.
package taxtest

import (
	"strconv"

	"agent-gateway/domain/portfolio"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax"
)

// The accounts. The taxpayer under test owns all but the last.
const (
	FirstAccount ledger.AccountID = iota + 1
	SecondAccount
	SpousesAccount
)

// Row is a ledger event. Each method returns a changed copy.
type Row ledger.Event

// Event is about ACME, in the first account if its type needs one.
func Event(kind ledger.Type, day string, quantity, price int64) Row {
	row := Row{
		Type:     kind,
		Date:     calendar.MustDate(day),
		Symbol:   "ACME",
		Quantity: money.Int(quantity),
		Price:    money.Int(price),
		Amount:   money.Int(quantity * price),
	}
	if kind.NeedsAccount() {
		row.Account = FirstAccount
	}
	return row
}

// Buy is a purchase of a listed share, with STT paid.
func Buy(day string, quantity, price int64) Row {
	return Event(ledger.Buy, day, quantity, price).As(instrument.ListedEquity).WithSTT(ledger.Yes)
}

// Sell is a sale with STT paid.
func Sell(day string, quantity, price int64) Row {
	return Event(ledger.Sell, day, quantity, price).WithSTT(ledger.Yes)
}

// Price is a closing price.
func Price(day string, price int64) Row { return Event(ledger.Price, day, 0, price) }

// Bonus issues one share for each that is held.
func Bonus(day string) Row {
	return Event(ledger.Bonus, day, 0, 0).With(ledger.Details{Ratio: Ratio(1, 1)})
}

// Ratio is so many new units for so many old ones.
func Ratio(newUnits, oldUnits int64) ledger.Ratio {
	return ledger.Ratio{New: money.Int(newUnits), Old: money.Int(oldUnits)}
}

// Of names the security.
func (r Row) Of(symbol string) Row {
	r.Symbol = symbol
	return r
}

// As states the security's class.
func (r Row) As(class instrument.Class) Row {
	r.Label = string(class)
	return r
}

// In names the account.
func (r Row) In(account ledger.AccountID) Row {
	r.Account = account
	return r
}

// WithSTT states whether STT was paid.
func (r Row) WithSTT(paid ledger.Answer) Row {
	r.STTPaid = paid
	return r
}

// FromTradebook makes the row a broker's record of an exchange trade, which says nothing of STT.
func (r Row) FromTradebook() Row {
	r.Exchange = "NSE"
	return r.WithSTT(ledger.Unknown)
}

// With replaces the row's details.
func (r Row) With(details ledger.Details) Row {
	r.Extra = &details
	return r
}

// Case replays the rows with no reference data.
func Case(rows ...Row) tax.Case { return CaseWith(market.Data{}, rows...) }

// CaseWith replays the rows as one import.
func CaseWith(reference market.Data, rows ...Row) tax.Case {
	batch := ledger.Batch{Import: ledger.Import{ID: 1, Origin: ledger.Origin{Kind: ledger.OwnLedger}}}
	for i, row := range rows {
		row.Import = batch.ID
		row.Key = strconv.Itoa(i)
		row.Sequence = int64(i)
		batch.Events = append(batch.Events, ledger.Event(row))
	}
	accounts := []ledger.Account{
		{ID: FirstAccount, Name: "first", Taxpayer: ledger.Self},
		{ID: SecondAccount, Name: "second", Taxpayer: ledger.Self},
		{ID: SpousesAccount, Name: "spouse's", Taxpayer: "spouse"},
	}
	p := portfolio.Build(ledger.Records{Accounts: accounts, Batches: []ledger.Batch{batch}}, reference, 0)
	return tax.Case{
		Portfolio: p,
		Snapshot:  p.Latest(),
		Accounts:  ledger.Selection{FirstAccount: true, SecondAccount: true},
		Profiles:  tax.Profiles{},
	}
}

// DollarRate is the rupees for a dollar on one day.
func DollarRate(day string, rupees int64) market.Rate {
	return market.Rate{Currency: "USD", Date: calendar.MustDate(day), Rupees: money.Int(rupees)}
}
