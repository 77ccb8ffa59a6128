package merge

import (
	"strings"

	"agent-gateway/domain/portfolio/ledger"
)

// joinAccountsWithoutClientID is for files that print no client id, which open an account such as "zerodha"
// beside "zerodha-AB1234". If the two share a security and only one has trades, the other's rows join that one.
func (m *merger) joinAccountsWithoutClientID() {
	hasTrades := ledger.Selection{}
	for _, r := range m.rows {
		if r.Type == ledger.Buy || r.Type.IsSale() {
			hasTrades[r.Account] = true
		}
	}
	for _, plain := range m.ledger.Accounts {
		candidates := ledger.Selection{}
		for _, other := range m.ledger.Accounts {
			bothTrade := hasTrades[other.ID] && hasTrades[plain.ID]
			if isSameWithClientID(plain, other) && !bothTrade {
				candidates[other.ID] = true
			}
		}
		numbered, found := m.withMostSecuritiesOf(plain.ID, candidates)
		switch {
		case !found:
		case hasTrades[plain.ID]:
			m.moveAccount(numbered, plain.ID)
		default:
			m.moveAccount(plain.ID, numbered)
		}
	}
}

func isSameWithClientID(plain, other ledger.Account) bool {
	return other.Taxpayer == plain.Taxpayer && other.ClientID != "" &&
		strings.EqualFold(other.Name, plain.Name+"-"+other.ClientID)
}

func (m *merger) moveAccount(from, to ledger.AccountID) {
	for i := range m.rows {
		if m.rows[i].Account == from {
			m.rows[i].edit().Account = to
		}
	}
}

// withMostSecuritiesOf returns the candidate that has most of the account's securities, if any has one.
func (m *merger) withMostSecuritiesOf(
	account ledger.AccountID, candidates ledger.Selection,
) (best ledger.AccountID, found bool) {
	if len(candidates) == 0 {
		return best, false
	}
	held := map[ledger.HoldingID]bool{}
	for _, r := range m.rows {
		if r.Security != nil && (r.Account == account || candidates[r.Account]) {
			held[r.HoldingID()] = true
		}
	}
	shared := map[ledger.AccountID]int{}
	for h := range held {
		if h.Account != account && held[ledger.HoldingID{Account: account, Security: h.Security}] {
			shared[h.Account]++
		}
	}
	for id, count := range shared {
		firstByName := m.ledger.Account(id).Name < m.ledger.Account(best).Name
		if count > shared[best] || count == shared[best] && firstByName {
			best = id
		}
	}
	return best, len(shared) > 0
}
