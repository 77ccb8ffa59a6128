package identify

import (
	"cmp"
	"strings"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/instrument"
)

type symbolInAccount struct {
	account ledger.AccountID
	symbol  string
}

// foreignNames is what the rows in other currencies are called. A row without a currency may be about one of them.
type foreignNames struct {
	isins     map[instrument.ISIN]bool
	symbols   map[string]bool
	inAccount map[symbolInAccount]bool
	// held are the symbols that some account holds abroad, and namesakes those that are held in India too.
	held, namesakes map[string]bool
}

func inForeignCurrency(e *ledger.Event) bool {
	return cmp.Or(e.Details().Currency, ledger.Rupees) != ledger.Rupees
}

func findForeignNames(events []*ledger.Event) *foreignNames {
	f := &foreignNames{
		isins:     map[instrument.ISIN]bool{},
		symbols:   map[string]bool{},
		inAccount: map[symbolInAccount]bool{},
		held:      map[string]bool{},
		namesakes: map[string]bool{},
	}
	for _, e := range events {
		if inForeignCurrency(e) {
			f.add(e.Account, e.Symbol, e.ISIN)
		}
	}
	if len(f.symbols) == 0 {
		return f
	}
	for _, e := range events {
		switch {
		case f.isCreditedInRupees(e):
			// It shows no Indian holding.
		case f.held[e.Symbol] && e.Type.NeedsAccount() && !f.rowSaysAbroad(e):
			f.namesakes[e.Symbol] = true
		case f.isAbroad(e):
			// What a foreign holding is transferred to, or becomes, is foreign too.
			details := e.Details()
			f.add(cmp.Or(details.ToAccount, e.Account), cmp.Or(details.ToSymbol, e.Symbol),
				cmp.Or(details.ToISIN, e.ISIN))
		}
	}
	return f
}

func (f *foreignNames) add(account ledger.AccountID, symbol string, isin instrument.ISIN) {
	if isin != "" {
		f.isins[isin] = true
	}
	if symbol == "" {
		return
	}
	f.symbols[symbol] = true
	if account != ledger.EveryAccount {
		f.inAccount[symbolInAccount{account, symbol}] = true
		f.held[symbol] = true
	}
}

// isCreditedInRupees is true of a foreign share's dividend or sale, entered as the bank credited it.
func (f *foreignNames) isCreditedInRupees(e *ledger.Event) bool {
	acquires := e.Type == ledger.Buy || e.Type == ledger.TransferIn
	return !acquires && e.ISIN == "" && e.Details().Currency == ledger.Rupees &&
		f.inAccount[symbolInAccount{e.Account, e.Symbol}]
}

// rowSaysAbroad reports whether the row's own currency, ISIN or account places it abroad.
func (f *foreignNames) rowSaysAbroad(e *ledger.Event) bool {
	if currency := e.Details().Currency; currency != "" {
		return currency != ledger.Rupees
	}
	if e.ISIN != "" {
		return f.isins[e.ISIN] || f.symbols[e.Symbol] && !strings.HasPrefix(string(e.ISIN), "IN")
	}
	return f.inAccount[symbolInAccount{e.Account, e.Symbol}]
}

func (f *foreignNames) isAbroad(e *ledger.Event) bool {
	return f.rowSaysAbroad(e) || f.symbols[e.Symbol] && !f.namesakes[e.Symbol]
}
