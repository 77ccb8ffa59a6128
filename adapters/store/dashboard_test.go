package store_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/store"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

func dashboardKeysExpireUsageIsBoundedAndNeitherIsExported(t *testing.T, location string) {
	ctx, now := t.Context(), time.Unix(1_800_000_000, 0)
	s, closeStore, err := store.Open(ctx, store.Location(location))
	require.NoError(t, err)
	defer closeStore()
	user, err := s.AddUser(ctx, "asha")
	require.NoError(t, err)

	require.NoError(t, s.KeepKey(ctx, ports.DashboardKey{Digest: "d", Kind: ports.LinkKey, User: user.ID, Expires: now.Add(time.Hour)}, now))
	_, err = s.KeyHolder(ctx, ports.LinkKey, "d", now)
	assert.NoError(t, err)
	_, err = s.KeyHolder(ctx, ports.SessionKey, "d", now)
	assert.True(t, fault.Is(err, fault.NotFound))
	_, err = s.SpendKey(ctx, ports.LinkKey, "d", now.Add(time.Hour))
	assert.True(t, fault.Is(err, fault.NotFound))

	use := func(tool string, calls int64, minute time.Duration, code string) ports.ToolUse {
		return ports.ToolUse{User: "asha", ClientID: "claude", Tool: tool, Calls: calls, LastAt: now.Add(minute * time.Minute), LastCode: code}
	}
	require.NoError(t, s.AddUses(ctx, []ports.ToolUse{use("a", 1, 1, ""), use("b", 1, 5, "")}, 2))
	require.NoError(t, s.AddUses(ctx, []ports.ToolUse{use("b", 2, 2, "LATE"), use("c", 1, 3, "")}, 2))
	uses, err := s.Uses(ctx, user.ID)
	require.NoError(t, err)
	assert.Equal(t, []ports.ToolUse{use("b", 3, 5, ""), use("c", 1, 3, "")}, uses)

	tables, err := s.Dump(ctx, user.ID)
	require.NoError(t, err)
	assert.Empty(t, tables)
}
