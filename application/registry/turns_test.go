package registry_test

import (
	"context"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/registry"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/ports"
)

type noTrail struct{}

func (noTrail) Record(context.Context, ports.AuditEvent) error { return nil }

func TestOneUsersFloodWaitsInItsOwnQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var begun atomic.Int32
		finish := make(chan struct{})
		report := registry.Define(registry.Spec{Name: "report", Scope: access.PortfolioRead, Cacheable: true},
			func(_ context.Context, _ access.Caller, q query) (numbers, error) {
				if q.Mode == "huge" {
					begun.Add(1)
					<-finish
				}
				return numbers{}, nil
			})
		tools, err := registry.New([]registry.Capability{report}, noTrail{}, time.Now)
		require.NoError(t, err)
		call := func(ctx context.Context, user access.UserID, mode string) error {
			_, err := tools.Call(ctx, access.Caller{User: access.User{ID: user}, Scopes: access.Scopes}, "report", []byte(`{"mode":"`+mode+`"}`))
			return err
		}
		require.NoError(t, call(t.Context(), 1, "small"))
		for range 50 {
			go func() { assert.NoError(t, call(t.Context(), 1, "huge")) }()
		}
		synctest.Wait()
		assert.EqualValues(t, 1, begun.Load())
		assert.NoError(t, call(t.Context(), 2, "small"), "another user does not wait")
		assert.NoError(t, call(t.Context(), 1, "small"), "nor does an answer that is ready")

		impatient, giveUp := context.WithTimeout(t.Context(), time.Second)
		defer giveUp()
		assert.True(t, fault.Is(call(impatient, 1, "other"), fault.Unavailable))

		close(finish)
		synctest.Wait()
		assert.EqualValues(t, 1, begun.Load(), "those that waited share the answer")
	})
}
