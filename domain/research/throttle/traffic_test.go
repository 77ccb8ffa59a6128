package throttle_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/throttle"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/internal/evidence"
)

var now = evidence.Now

func code(err error) acquisition.Code {
	if err == nil {
		return ""
	}
	return acquisition.FailureOf(err).Code
}

func TestTrafficKeepsToTheRateAndTheDaysQuota(t *testing.T) {
	var traffic throttle.Traffic
	limits := throttle.Limits{PerSecond: 4, PerDay: 12}
	for i := range 3 {
		slot, err := traffic.Reserve(limits, 1, now, time.Time{})
		require.NoError(t, err)
		assert.Equal(t, time.Duration(i)*250*time.Millisecond, slot.Sub(now))
	}
	_, err := traffic.Reserve(limits, 1, now, now.Add(time.Second/2))
	assert.Equal(t, acquisition.BudgetSpent, code(err))
	_, err = traffic.Reserve(limits, 10, now, time.Time{})
	assert.Equal(t, acquisition.QuotaSpent, code(err))
	assert.Equal(t, 3, traffic.Spent, "a refusal takes nothing")
	_, err = traffic.Reserve(limits, 10, (calendar.DateOf(now) + 1).Time(), time.Time{})
	assert.NoError(t, err)
}

func TestOnlyTransportFaultsOpenTheBreaker(t *testing.T) {
	var traffic throttle.Traffic
	admit := func(at time.Time) acquisition.Code {
		_, err := traffic.Reserve(throttle.Limits{}, 1, at, at.Add(time.Second))
		return code(err)
	}
	for range 9 {
		traffic.Record(acquisition.Fail(acquisition.SchemaInvalid, ""), now)
	}
	assert.Empty(t, admit(now))
	for range 5 {
		traffic.Record(acquisition.Fail(acquisition.Timeout, ""), now)
	}
	assert.Equal(t, acquisition.CircuitOpen, admit(now.Add(29*time.Second)))

	later := now.Add(31 * time.Second)
	assert.Empty(t, admit(later))
	traffic.Record(acquisition.Fail(acquisition.Unavailable, ""), later)
	assert.Equal(t, acquisition.CircuitOpen, admit(later), "one more fault is enough")

	traffic.Record(&acquisition.Failure{Code: acquisition.RateLimited, RetryAfter: time.Minute}, later)
	assert.Equal(t, acquisition.RateLimited, admit(later))
	assert.Empty(t, admit(later.Add(time.Minute)))
}
