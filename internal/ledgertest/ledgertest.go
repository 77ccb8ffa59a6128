// Package ledgertest makes ledgers for tests and benchmarks, without a store.
package ledgertest

import (
	"context"
	"slices"

	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/statements"
	"agent-gateway/domain/portfolio"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/tax"
	"agent-gateway/ports"
)

// Records reads each ledger CSV as one import. All accounts are the one taxpayer's, numbered as they first appear.
func Records(t require.TestingT, files ...string) (records ledger.Records) {
	for i, text := range files {
		statement, err := statements.Reader{}.Read(context.Background(), ports.File{
			Name:    "ledger.csv",
			Content: []byte(text),
		})
		require.NoError(t, err)
		idOf := func(place ledger.AccountID) ledger.AccountID {
			name := append([]ports.Placement{{Account: "ledger"}}, statement.Placements...)[place].Account
			if !slices.ContainsFunc(records.Accounts, func(a ledger.Account) bool { return a.Name == name }) {
				records.Accounts = append(records.Accounts, ledger.Account{
					ID:       ledger.AccountID(len(records.Accounts) + 1),
					Name:     name,
					Taxpayer: ledger.Self,
				})
			}
			return ledger.AccountID(1 +
				slices.IndexFunc(records.Accounts, func(a ledger.Account) bool { return a.Name == name }))
		}
		batch := ledger.Batch{
			Import: ledger.Import{
				ID:     ledger.ImportID(i + 1),
				File:   "ledger.csv",
				Format: statement.Format,
				Origin: statement.Origin,
			},
			Events: statement.Events,
		}
		for j := range batch.Events {
			e := &batch.Events[j]
			e.Import = batch.ID
			if e.Account != 0 || e.Type.NeedsAccount() {
				e.Account = idOf(e.Account)
			}
			if e.Type == ledger.Transfer {
				e.Extra.ToAccount = idOf(e.Extra.ToAccount)
			}
		}
		records.Batches = append(records.Batches, batch)
	}
	return records
}

// Portfolio takes the ledger CSVs through every stage, with no reference data.
func Portfolio(t require.TestingT, files ...string) *portfolio.Portfolio {
	return portfolio.Build(Records(t, files...), market.Data{}, 0)
}

// Case replays the records for their one taxpayer.
func Case(t require.TestingT, records ledger.Records) tax.Case {
	p := portfolio.Build(records, market.Data{}, 0)
	accounts, err := p.Select(ledger.Self, "")
	require.NoError(t, err)
	return tax.Case{Portfolio: p, Snapshot: p.Latest(), Accounts: accounts}
}
