package ports

import (
	"context"
	"encoding/json"
	"io"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/access"
)

// OwnTable is one user's rows of one table, without their user_id, in a form that is the same for both databases.
type OwnTable struct {
	Name    string              `json:"table"`
	Columns []string            `json:"columns"`
	Rows    [][]json.RawMessage `json:"-"`
}

// OwnData reads and replaces all that belongs to a user, but for how they sign in.
type OwnData interface {
	// Dump returns the tables that hold something, as of one instant.
	Dump(ctx context.Context, owner access.UserID) ([]OwnTable, error)
	// Load makes the tables all of the named user's data, in one transaction, adding the user if need be.
	// Unless replace is set, a user who has data is fault.Conflict. An unknown table or column is fault.Invalid.
	Load(ctx context.Context, user string, tables []OwnTable, replace bool) error
}

// LedgerFileWriter writes a ledger as a file that import reads. Notices say what the format could not hold.
type LedgerFileWriter func(out io.Writer, l *ledger.Ledger) (notices []string, err error)
