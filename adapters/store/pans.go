package store

import (
	"context"
	"fmt"

	"github.com/uptrace/bun"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/access"
)

func readPANs(ctx context.Context, tx bun.Tx, owner access.UserID) (map[ledger.ImportID][]ledger.TaxpayerPAN, error) {
	var rows []struct {
		ImportID ledger.ImportID
		ledger.TaxpayerPAN
	}
	if err := tx.NewRaw("SELECT import_id, taxpayer, pan FROM taxpayer_pans WHERE user_id = ? ORDER BY pan", owner).
		Scan(ctx, &rows); err != nil {
		return nil, fmt.Errorf("reading PANs: %w", err)
	}
	pans := map[ledger.ImportID][]ledger.TaxpayerPAN{}
	for _, row := range rows {
		pans[row.ImportID] = append(pans[row.ImportID], row.TaxpayerPAN)
	}
	return pans, nil
}

func insertPANs(ctx context.Context, tx bun.Tx, owner access.UserID, batch ledger.Batch) error {
	for _, held := range batch.PANs {
		if _, err := tx.ExecContext(ctx,
			"INSERT INTO taxpayer_pans (user_id, import_id, taxpayer, pan) VALUES (?, ?, ?, ?)",
			owner, batch.ID, held.Taxpayer, held.PAN); err != nil {
			return err
		}
	}
	return nil
}
