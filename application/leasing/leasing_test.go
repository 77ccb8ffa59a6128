package leasing_test

import (
	"context"
	"io"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"agent-gateway/application/leasing"
)

func TestALeaseIsRenewedOnlyWhileTheWorkGoesOn(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		renewals := 0
		renew := func(context.Context) bool {
			renewals++
			return true
		}
		err := leasing.Hold(t.Context(), time.Second, renew, func(context.Context) error {
			time.Sleep(3500 * time.Millisecond)
			return io.EOF
		})
		time.Sleep(time.Minute)
		assert.ErrorIs(t, err, io.EOF)
		assert.Equal(t, 3, renewals)
	})
}

func TestLosingTheLeaseCancelsTheWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		lost := func(context.Context) bool { return false }
		err := leasing.Hold(t.Context(), time.Second, lost, func(ctx context.Context) error {
			<-ctx.Done()
			return ctx.Err()
		})
		assert.ErrorIs(t, err, context.Canceled)
	})
}
