package ledger

import (
	"cmp"
	"slices"
	"strings"

	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
)

// identifyApart is identify for a ledger that may have one symbol both in India and abroad:
// HAL is Hindustan Aeronautics and Halliburton, and INFY is both a share and its depositary receipt.
func identifyApart(events []*Event, directory *market.Directory) []*Security {
	f := foreignNamesIn(events)
	if len(f.namesakes) == 0 {
		return identify(events, directory)
	}
	var home, abroad []*Event
	for _, e := range events {
		if f.has(e) {
			abroad = append(abroad, e)
		} else {
			home = append(home, e)
		}
	}
	securities := slices.Concat(identify(home, directory), identify(abroad, directory))
	for i, s := range securities {
		s.index = i
		if f.namesakes[s.Symbol] {
			s.alias(s.Symbol + " " + s.Currency)
		}
	}
	return securities
}

type symbolIn struct {
	account AccountID
	symbol  string
}

// foreignNames is what the rows in other currencies are called. A row without a currency may be of one of them.
type foreignNames struct {
	isins map[instrument.ISIN]bool
	in    map[symbolIn]bool
	// held are the symbols that some account has abroad, and namesakes those that another has in rupees too.
	symbols, held, namesakes map[string]bool
}

func foreignNamesIn(events []*Event) *foreignNames {
	f := &foreignNames{
		map[instrument.ISIN]bool{}, map[symbolIn]bool{}, map[string]bool{}, map[string]bool{}, map[string]bool{},
	}
	for _, e := range events {
		if cmp.Or(e.Given().Currency, Rupees) != Rupees {
			f.add(e.Account, e.Symbol, e.ISIN)
		}
	}
	if len(f.symbols) == 0 {
		return f
	}
	for _, e := range events {
		given := e.Given()
		switch {
		case e.Type != Buy && e.Type != TransferIn && e.ISIN == "" && f.in[symbolIn{e.Account, e.Symbol}] &&
			given.Currency == Rupees:
			// A foreign share's dividend or sale, as the bank credited it, shows no Indian holding.
		case f.held[e.Symbol] && e.Type.NeedsAccount() && !f.names(e):
			f.namesakes[e.Symbol] = true
		case f.has(e):
			f.add(cmp.Or(given.ToAccount, e.Account), cmp.Or(given.ToSymbol, e.Symbol), cmp.Or(given.ToISIN, e.ISIN))
		}
	}
	return f
}

func (f *foreignNames) add(account AccountID, symbol string, isin instrument.ISIN) {
	if isin != "" {
		f.isins[isin] = true
	}
	if symbol == "" {
		return
	}
	f.symbols[symbol] = true
	if account != EveryAccount {
		f.in[symbolIn{account, symbol}] = true
		f.held[symbol] = true
	}
}

// names reports whether the row's own currency, ISIN or account places it abroad.
func (f *foreignNames) names(e *Event) bool {
	if currency := e.Given().Currency; currency != "" {
		return currency != Rupees
	}
	if e.ISIN != "" {
		return f.isins[e.ISIN] || f.symbols[e.Symbol] && !strings.HasPrefix(string(e.ISIN), "IN")
	}
	return f.in[symbolIn{e.Account, e.Symbol}]
}

func (f *foreignNames) has(e *Event) bool {
	return f.names(e) || f.symbols[e.Symbol] && !f.namesakes[e.Symbol]
}
