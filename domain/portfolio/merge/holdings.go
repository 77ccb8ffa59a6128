package merge

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
)

// noteSameHolding records that two holdings have a trade in common, and so are one holding under two names.
func (m *merger) noteSameHolding(from, to ledger.HoldingID) {
	if from.Account == to.Account && to.Security.ISIN == "" {
		// Within an account, rows move to the security that has an ISIN. If neither has one, they stay.
		from, to = to, from
		if to.Security.ISIN == "" {
			return
		}
	}
	m.noteMove(from, to)
}

// noteSameScheme is for a registrar's two names for a scheme that has no ISIN. Its balances and NAVs
// must come under one of them, and the first in the alphabet is the same whichever row shows it.
func (m *merger) noteSameScheme(one, other *row) {
	neitherHasISIN := one.Security.ISIN == "" && other.Security.ISIN == ""
	if !neitherHasISIN || m.originOf(one).Kind != ledger.RegistrarStatement {
		return
	}
	from := one.Security
	to := other.Security
	if from.Symbol < to.Symbol {
		from, to = to, from
	}
	for _, account := range []ledger.AccountID{one.Account, ledger.EveryAccount} {
		m.noteMove(ledger.HoldingID{Account: account, Security: from}, ledger.HoldingID{Account: account, Security: to})
	}
}

func (m *merger) noteMove(from, to ledger.HoldingID) {
	if from != to && !slices.Contains(m.keptIn[from], to) {
		m.keptIn[from] = append(m.keptIn[from], to)
	}
}

// moveToKeptHoldings moves a holding's other rows to where its repeated ones were kept, so that FIFO sees one queue.
func (m *merger) moveToKeptHoldings() {
	if len(m.keptIn) == 0 {
		return
	}
	for i := range m.rows {
		// A row can move twice: from a name to an ISIN, and from a platform's account to a folio.
		m.moveToKeptHolding(&m.rows[i])
		m.moveToKeptHolding(&m.rows[i])
	}
}

func (m *merger) moveToKeptHolding(r *row) {
	holdings := m.keptIn[r.HoldingID()]
	if len(holdings) == 0 || r.dropped {
		return
	}
	// Of several folios, the one last matched is the likeliest to be in use.
	to := holdings[len(holdings)-1]
	if slices.ContainsFunc(holdings, func(h ledger.HoldingID) bool { return h.Security != to.Security }) {
		return
	}
	if len(holdings) > 1 && r.Type.IsCheck() {
		// A platform's balance is of all those folios together, so it can check none of them.
		r.dropped = true
		return
	}

	e := r.edit()
	if e.Security != to.Security && e.Security.ISIN == "" {
		details := *e.Details()
		details.NameOnly = details.NameOnly && to.Security.ISIN == ""
		e.SetDetails(details)
		e.Symbol = to.Security.Symbol
		e.ISIN = to.Security.ISIN
	}
	e.Account = to.Account
	e.Security = to.Security
}
