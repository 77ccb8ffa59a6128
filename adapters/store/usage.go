package store

import (
	"context"
	"time"

	"github.com/uptrace/bun"

	"agent-gateway/domain/shared/access"
	"agent-gateway/ports"
)

// AddUses implements ports.UsageStore.
func (s *Store) AddUses(ctx context.Context, uses []ports.ToolUse, most int) error {
	return s.db.RunInTx(ctx, nil, func(ctx context.Context, tx bun.Tx) error {
		users := map[string]bool{}
		for _, use := range uses {
			users[use.User] = true
			if _, err := tx.ExecContext(ctx,
				`INSERT INTO tool_usage (user_id, client_id, tool, calls, last_at, last_code)
				SELECT id, ?, ?, ?, ?, ? FROM users WHERE name = ?
				ON CONFLICT (user_id, client_id, tool) DO UPDATE SET calls = tool_usage.calls + excluded.calls,
					last_code = CASE WHEN excluded.last_at < tool_usage.last_at
						THEN tool_usage.last_code ELSE excluded.last_code END,
					last_at = CASE WHEN excluded.last_at < tool_usage.last_at
						THEN tool_usage.last_at ELSE excluded.last_at END`,
				use.ClientID, use.Tool, use.Calls, use.LastAt.UnixMilli(), use.LastCode, use.User); err != nil {
				return err
			}
		}
		for user := range users {
			const own = " FROM tool_usage WHERE user_id = (SELECT id FROM users WHERE name = ?0)"
			if _, err := tx.ExecContext(ctx,
				"DELETE"+own+" AND (client_id, tool) NOT IN (SELECT client_id, tool"+own+
					" ORDER BY last_at DESC LIMIT ?1)", user, most); err != nil {
				return err
			}
		}
		return nil
	})
}

// Uses implements ports.UsageStore.
func (s *Store) Uses(ctx context.Context, user access.UserID) ([]ports.ToolUse, error) {
	var rows []struct {
		Name, ClientID, Tool, LastCode string
		Calls, LastAt                  int64
	}
	err := s.db.NewRaw(`SELECT name, client_id, tool, calls, last_at, last_code
		FROM tool_usage JOIN users ON id = user_id
		WHERE user_id = ? ORDER BY last_at DESC, client_id, tool`, user).Scan(ctx, &rows)
	uses := make([]ports.ToolUse, len(rows))
	for i, row := range rows {
		uses[i] = ports.ToolUse{
			User:     row.Name,
			ClientID: row.ClientID,
			Tool:     row.Tool,
			Calls:    row.Calls,
			LastAt:   time.UnixMilli(row.LastAt),
			LastCode: row.LastCode,
		}
	}
	return uses, err
}
