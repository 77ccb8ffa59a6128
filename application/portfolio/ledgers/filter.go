package ledgers

import (
	"context"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/access"
)

// Filter is embedded in the input of a tool that covers the whole family unless told otherwise.
type Filter struct {
	Account  string `json:"account,omitempty" jsonschema:"One account's name; default all"`
	Taxpayer string `json:"taxpayer,omitempty" jsonschema:"One family member; default all"`
}

// Select opens the user's ledger and picks the accounts that the filter names.
func (b *Books) Select(ctx context.Context, user access.User, filter Filter) (*Replay, ledger.Selection, error) {
	replay, err := b.Open(ctx, user)
	if err != nil {
		return nil, nil, err
	}
	accounts, err := replay.Select(filter.Taxpayer, filter.Account)
	return replay, accounts, err
}
