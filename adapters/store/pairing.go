package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"agent-gateway/domain/shared/access"
	"agent-gateway/ports"
)

// OpenWindow implements ports.Pairings.
func (s *Store) OpenWindow(ctx context.Context, user access.UserID, closes time.Time) error {
	_, err := s.db.ExecContext(ctx, `INSERT INTO pairing_windows (user_id, closes_at) VALUES (?0, ?1)
		ON CONFLICT (user_id) DO UPDATE SET closes_at = ?1`, user, closes.Unix())
	return err
}

// UseWindow implements ports.Pairings.
func (s *Store) UseWindow(ctx context.Context, user access.UserID, token access.Token, now time.Time) (bool, error) {
	const openWindow = " FROM pairing_windows WHERE user_id = ? AND closes_at > ?"
	// Reading first keeps a refused client's retries from taking the write lock.
	var open int
	err := s.db.NewRaw("SELECT count(*)"+openWindow, user, now.Unix()).Scan(ctx, &open)
	if err != nil || open == 0 {
		return false, err
	}
	tx, err := s.db.BeginTx(ctx, nil)
	if err != nil {
		return false, err
	}
	defer tx.Rollback() //nolint:errcheck // it does nothing after a commit
	closed, err := affected(tx.ExecContext(ctx, "DELETE"+openWindow, user, now.Unix()))
	if err != nil || closed == 0 {
		return false, err
	}
	granted, err := affected(tx.ExecContext(ctx,
		"INSERT INTO paired_clients (subject, client_id, issuer, paired_at) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
		token.Subject, token.ClientID, token.Issuer, now.Unix()))
	if err != nil || granted == 0 {
		return false, err
	}
	return true, tx.Commit()
}

// Grant implements ports.Pairings.
func (s *Store) Grant(ctx context.Context, token access.Token) (paired, revoked bool, err error) {
	err = s.db.QueryRowContext(ctx,
		"SELECT revoked_at IS NOT NULL FROM paired_clients WHERE subject = ? AND client_id = ? AND issuer = ?",
		token.Subject, token.ClientID, token.Issuer).Scan(&revoked)
	if errors.Is(err, sql.ErrNoRows) {
		return false, false, nil
	}
	return err == nil, revoked, err
}

// PairedClients implements ports.Pairings.
func (s *Store) PairedClients(ctx context.Context) ([]ports.PairedClient, error) {
	var rows []struct {
		Name, ClientID string
		PairedAt       int64
		RevokedAt      *int64
	}
	err := s.db.NewRaw(`SELECT u.name, p.client_id, p.paired_at, p.revoked_at
		FROM paired_clients p JOIN subjects s ON s.subject = p.subject JOIN users u ON u.id = s.user_id
		ORDER BY u.name, p.paired_at, p.client_id`).Scan(ctx, &rows)
	clients := make([]ports.PairedClient, len(rows))
	for i, row := range rows {
		clients[i] = ports.PairedClient{
			User:     row.Name,
			ClientID: row.ClientID,
			PairedAt: time.Unix(row.PairedAt, 0),
			Revoked:  row.RevokedAt != nil,
		}
	}
	return clients, err
}

// Revoke implements ports.Pairings.
func (s *Store) Revoke(ctx context.Context, user access.UserID, clientID string, now time.Time) (bool, error) {
	revoked, err := affected(s.db.ExecContext(ctx, `UPDATE paired_clients SET revoked_at = ?
		WHERE client_id = ? AND revoked_at IS NULL AND subject IN (SELECT subject FROM subjects WHERE user_id = ?)`,
		now.Unix(), clientID, user))
	return revoked > 0, err
}
