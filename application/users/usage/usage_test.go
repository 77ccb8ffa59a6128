package usage_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/store"
	"agent-gateway/application/users/usage"
	"agent-gateway/domain/shared/access"
	"agent-gateway/internal/testdb"
	"agent-gateway/ports"
)

type silent struct{}

func (silent) Record(context.Context, ports.AuditEvent) error { return nil }

var succeeded = ports.AuditEvent{Kind: ports.ToolSucceeded, User: access.LocalUser, ClientID: "claude", Tool: "portfolio_get_holdings"}

func newTally(t testing.TB) (*usage.Tally, *store.Store) {
	s, closeStore, err := store.Open(t.Context(), store.Location(testdb.SQLite(t)))
	require.NoError(t, err)
	t.Cleanup(closeStore)
	return usage.NewTally(s, time.Now), s
}

func TestOnlyAClientsEndedCallsCountAndStoppingWritesThem(t *testing.T) {
	tally, s := newTally(t)
	auditor, invoked, ours := tally.Watch(silent{}), succeeded, succeeded
	invoked.Kind, ours.ClientID = ports.ToolInvoked, access.DashboardClientID
	require.NoError(t, auditor.Record(t.Context(), succeeded))
	stop := tally.Start()
	for _, event := range []ports.AuditEvent{invoked, succeeded, ours, succeeded} {
		require.NoError(t, auditor.Record(t.Context(), event))
	}
	stop()
	user, err := s.UserNamed(t.Context(), access.LocalUser)
	require.NoError(t, err)
	uses, err := s.Uses(t.Context(), user.ID)
	require.NoError(t, err)
	require.Len(t, uses, 1)
	assert.EqualValues(t, 2, uses[0].Calls)
}

func BenchmarkCountingACall(b *testing.B) {
	tally, _ := newTally(b)
	defer tally.Start()()
	auditor := tally.Watch(silent{})
	for b.Loop() {
		_ = auditor.Record(b.Context(), succeeded)
	}
}
