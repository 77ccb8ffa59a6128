package importing

import (
	"context"
	"slices"
	"time"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/ports"
)

// Past is one import in the history.
type Past struct {
	ID         ledger.ImportID `json:"id"`
	File       string          `json:"file"`
	Format     string          `json:"format"`
	ImportedAt time.Time       `json:"imported_at"`
	Accounts   []string        `json:"accounts"`
	From       calendar.Date   `json:"from"`
	To         calendar.Date   `json:"to"`
	ledger.Counts
	// Shared marks a reference file, which is every user's.
	Shared bool `json:"shared,omitzero"`
}

// History lists the imports that stand, oldest first.
func (im *Importer) History(ctx context.Context, owner access.UserID) ([]Past, error) {
	records, err := im.reader.Records(ctx, owner)
	if err != nil {
		return nil, err
	}
	history := []Past{}
	for _, batch := range records.Batches {
		if batch.UndoneAt.IsZero() {
			history = append(history, summarise(batch, records.Accounts))
		}
	}
	return history, nil
}

func summarise(batch ledger.Batch, accounts []ledger.Account) Past {
	past := Past{
		ID:         batch.ID,
		File:       batch.File,
		Format:     batch.Format,
		ImportedAt: batch.ImportedAt,
		Accounts:   []string{},
		Counts:     batch.Counts,
	}
	used := ledger.Selection{}
	for i := range batch.Events {
		e := &batch.Events[i]
		if past.From.IsZero() || e.Date < past.From {
			past.From = e.Date
		}
		past.To = max(past.To, e.Date)
		used[e.Account] = true
	}
	for _, account := range accounts {
		if used[account.ID] && !slices.Contains(past.Accounts, account.Name) {
			past.Accounts = append(past.Accounts, account.Name)
		}
	}
	return past
}

// Undo takes an import out. Events that another import also holds stay.
func (im *Importer) Undo(ctx context.Context, owner access.UserID, id ledger.ImportID) error {
	return im.writer.Undo(ctx, owner, id, im.clock())
}

// OperatorHistory is History followed by the reference files, which only the operator may see and undo.
func (im *Importer) OperatorHistory(ctx context.Context, owner access.UserID) ([]Past, error) {
	history, err := im.History(ctx, owner)
	if err != nil {
		return nil, err
	}
	references, err := im.history.ReferenceImports(ctx)
	for _, file := range references {
		history = append(history, Past{
			ID:         file.ID,
			File:       file.File,
			Format:     file.Format,
			ImportedAt: file.ImportedAt,
			Accounts:   []string{},
			From:       file.Days.From,
			To:         file.Days.To,
			Counts:     file.Counts,
			Shared:     true,
		})
	}
	return history, err
}

// OperatorUndo is Undo for any import in OperatorHistory.
func (im *Importer) OperatorUndo(ctx context.Context, owner access.UserID, id ledger.ImportID) error {
	if id >= ports.FirstReferenceImport {
		return im.history.UndoReference(ctx, id, im.clock())
	}
	return im.Undo(ctx, owner, id)
}
