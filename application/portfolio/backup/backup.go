// Package backup takes a user's data out of the store, and puts it into any other.
package backup

import (
	"context"
	"io"

	"agent-gateway/application/users"
	"agent-gateway/domain/shared/access"
	"agent-gateway/ports"
)

// Backups exports and restores.
type Backups struct {
	Data     ports.OwnData
	Ledgers  *PortableLedgers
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
	l, err := b.Ledgers.Of(ctx, user)
	if err != nil {
		return nil, err
	}
	return b.WriteCSV(out, l)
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
