package store_test

import (
	"fmt"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/store"
	"agent-gateway/domain/shared/access"
)

func pairingWindowIsShortAndWorksOnce(t *testing.T, location string) {
	ctx, opened := t.Context(), time.Unix(1_800_000_000, 0)
	closes := opened.Add(10 * time.Minute)
	var replicas [2]*store.Store
	for i := range replicas {
		replica, done, err := store.Open(ctx, store.Location(location))
		require.NoError(t, err)
		t.Cleanup(done)
		replicas[i] = replica
	}
	s := replicas[0]
	user, err := s.AddUser(ctx, "asha")
	require.NoError(t, err)
	require.NoError(t, s.Link(ctx, user.ID, "subject"))
	require.NoError(t, s.OpenWindow(ctx, user.ID, closes))
	token := func(client int) access.Token {
		return access.Token{Issuer: "issuer", Subject: "subject", ClientID: fmt.Sprint("client-", client)}
	}

	used, err := s.UseWindow(ctx, user.ID, token(0), closes)
	require.NoError(t, err)
	assert.False(t, used, "the window has closed")

	var winners atomic.Int32
	var race sync.WaitGroup
	for client := range 16 {
		race.Go(func() {
			used, err := replicas[client%2].UseWindow(ctx, user.ID, token(client), closes.Add(-time.Second))
			if assert.NoError(t, err) && used {
				winners.Add(1)
			}
		})
	}
	race.Wait()
	assert.EqualValues(t, 1, winners.Load())

	clients, err := s.PairedClients(ctx)
	require.NoError(t, err)
	require.Len(t, clients, 1)
	for issuer, want := range map[string]bool{"issuer": true, "another issuer": false} {
		paired, _, err := s.Grant(ctx, access.Token{Issuer: issuer, Subject: "subject", ClientID: clients[0].ClientID})
		require.NoError(t, err)
		assert.Equal(t, want, paired, issuer)
	}
}
