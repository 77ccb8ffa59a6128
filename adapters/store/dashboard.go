package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

const liveKey = " FROM dashboard_keys WHERE digest = ? AND kind = ? AND expires_at > ?"

// KeepKey implements ports.DashboardKeys.
func (s *Store) KeepKey(ctx context.Context, key ports.DashboardKey, now time.Time) error {
	if _, err := s.db.ExecContext(ctx, "DELETE FROM dashboard_keys WHERE expires_at <= ?", now.Unix()); err != nil {
		return err
	}
	_, err := s.db.ExecContext(ctx,
		"INSERT INTO dashboard_keys (digest, kind, user_id, subject, expires_at) VALUES (?, ?, ?, NULLIF(?, ''), ?)",
		key.Digest, key.Kind, key.User, key.Subject, key.Expires.Unix())
	return err
}

// KeyHolder implements ports.DashboardKeys.
func (s *Store) KeyHolder(ctx context.Context, kind ports.KeyKind, digest string, now time.Time) (access.User, error) {
	return s.findUser(ctx, func(ctx context.Context) *sql.Row {
		return s.db.QueryRowContext(ctx, userSQL+"WHERE u.id = (SELECT user_id"+liveKey+")", digest, kind, now.Unix())
	})
}

// SpendKey implements ports.DashboardKeys.
func (s *Store) SpendKey(
	ctx context.Context, kind ports.KeyKind, digest string, now time.Time,
) (user access.UserID, err error) {
	err = s.db.QueryRowContext(ctx, "DELETE"+liveKey+" RETURNING user_id", digest, kind, now.Unix()).Scan(&user)
	if errors.Is(err, sql.ErrNoRows) {
		return 0, fault.New(fault.NotFound, "no such key")
	}
	return user, err
}

// DropKeys implements ports.DashboardKeys.
func (s *Store) DropKeys(ctx context.Context, user access.UserID) error {
	_, err := s.db.ExecContext(ctx, "DELETE FROM dashboard_keys WHERE user_id = ?", user)
	return err
}
