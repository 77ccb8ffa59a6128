// Package backup takes a user's data out of the store, and puts it into any other.
package backup

import (
	"context"
	"io"

	"agent-gateway/application/fixes"
	"agent-gateway/application/portfolio/ledgers"
	"agent-gateway/application/users"
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/portable"
	"agent-gateway/domain/shared/access"
	"agent-gateway/ports"
)

// Backups exports and restores.
type Backups struct {
	Data     ports.OwnData
	Books    *ledgers.Books
	WriteCSV ports.LedgerFileWriter
	Clock    ports.Clock
}

// Export writes all of the user's data.
func (b *Backups) Export(ctx context.Context, user access.User, out io.Writer) error {
	tables, err := b.Data.Dump(ctx, user.ID)
	if err != nil {
		return err
	}
	return write(out, tables, b.Clock())
}

// ExportCSV writes the user's ledger, each event once, with what its figures take from elsewhere.
// Notices say what it could not hold.
func (b *Backups) ExportCSV(ctx context.Context, user access.User, out io.Writer) (notices []string, err error) {
	replay, err := b.Books.Open(ctx, user)
	if err != nil {
		return nil, err
	}
	describe := func(g *gap.Gap) string {
		return fixes.For(replay.Ledger, g, replay.Account(g.Account).Taxpayer).Advice.String()
	}
	return b.WriteCSV(out, portable.Ledger(replay.Portfolio, b.Clock.Today(), describe))
}

// Restore makes an export all of the named user's data, or changes nothing. The user need not exist.
func (b *Backups) Restore(ctx context.Context, user string, in io.Reader, replace bool) error {
	user, err := users.CheckName(user)
	if err != nil {
		return err
	}
	tables, err := read(in)
	if err != nil {
		return err
	}
	return b.Data.Load(ctx, user, tables, replace)
}
