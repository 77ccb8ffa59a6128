package acquiring_test

import (
	"context"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/store"
	"agent-gateway/application/research/acquiring"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/throttle"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/source"
	"agent-gateway/internal/testdb"
)

func TestTimeThatRunsOutBehindAnotherRequestIsNoOutage(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		s, closeStore, err := store.Open(t.Context(), store.Location(location))
		require.NoError(t, err)
		defer closeStore()
		gate := acquiring.NewGate(s, acquiring.Policy{}, time.Now)

		var refusal error
		require.NoError(t, s.ChangeTraffic(t.Context(), source.NSE, func(*throttle.Traffic) error {
			ctx, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
			defer cancel()
			refusal = gate.Admit(ctx, source.NSE, 1)
			return nil
		}))

		require.Error(t, refusal)
		assert.False(t, fault.IsOutage(refusal), refusal)
		assert.Equal(t, acquisition.BudgetSpent, acquisition.FailureOf(refusal).Code)
	})
}
