package merge

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
)

// numberedTrade is all that an exchange's record says of a trade, apart from the security.
type numberedTrade struct {
	account                           ledger.AccountID
	kind                              ledger.Type
	exchange, number, quantity, value string
}

// matchRenamedTrades finds the trades that a later download prints under the company's new symbol.
// The symbol is part of their keys, since a trade's number is unique only within a security.
func (m *merger) matchRenamedTrades(day []row) {
	first := map[numberedTrade]*row{}
	for i := range day {
		r := &day[i]
		if r.dropped || r.Security == nil || r.TradeNumber() == "" {
			continue
		}
		trade := numberedTrade{r.Account, r.Type, r.Exchange, r.TradeNumber(), r.Quantity.String(), r.Amount.String()}
		twin := first[trade]
		if twin == nil {
			first[trade] = r
			continue
		}
		twoSecurities := twin.Security != r.Security && twin.ISIN != "" && r.ISIN != ""
		sameLayout := m.ledger.Import(twin.Import).Format == m.ledger.Import(r.Import).Format
		if twin.Import == r.Import || twoSecurities || !sameLayout {
			continue
		}
		m.keep([]*row{twin}, []*row{r})
		if twin.Security.ISIN == "" && r.Security.ISIN == "" {
			m.noteMove(r.HoldingID(), twin.HoldingID())
		}
	}
}

// matchRenamedBalances finds a scheme with no ISIN that two statements name differently.
// Both list all that the folio held that day, so a balance that only they share is of one scheme.
func (m *merger) matchRenamedBalances(day []row) {
	type balance struct {
		folio ledger.AccountID
		units string
	}
	var inOrder []balance
	rows := map[balance][]*row{}
	for i := range day {
		r := &day[i]
		if r.Type != ledger.Balance || r.dropped || !r.Quantity.IsPos() ||
			m.originOf(r).Kind != ledger.RegistrarStatement {
			continue
		}
		held := balance{r.Account, r.Quantity.String()}
		if rows[held] == nil {
			inOrder = append(inOrder, held)
		}
		rows[held] = append(rows[held], r)
	}
	for _, held := range inOrder {
		pair := rows[held]
		if len(pair) != 2 || pair[0].Import == pair[1].Import {
			continue
		}
		if pair[0].Security.ISIN != "" && pair[1].Security.ISIN != "" {
			continue
		}
		if pair[1].Details().Cost.IsPos() {
			slices.Reverse(pair)
		}
		m.keep(pair[:1], pair[1:])
		m.noteSameScheme(pair[0], pair[1])
	}
}
