// Package throttle keeps requests to a provider within its rate and its daily quota, and pauses them when it fails.
package throttle

import (
	"time"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/source"
)

// Limits bound what all replicas together ask of one provider. Zero is no limit.
type Limits struct {
	PerSecond float64
	// PerDay is in the provider's own units, and starts again at midnight UTC.
	PerDay int
}

const (
	// After faultsToOpen transport faults in a row the circuit breaker opens, and no request goes for openFor.
	faultsToOpen = 5
	openFor      = 30 * time.Second
	// longestHold caps the pause that a provider may ask for.
	longestHold = 24 * time.Hour
)

// Traffic is the state of the gateway's dealings with one provider, which replicas share.
type Traffic struct {
	Provider source.Provider
	// NextSlot is when the next request may go.
	NextSlot time.Time
	// HeldUntil is when the provider said to come back.
	HeldUntil time.Time
	// Spent is the quota used on Day.
	Day   calendar.Date
	Spent int
	// Faults counts transport faults in a row. Enough of them open the breaker until OpenUntil.
	Faults    int
	OpenUntil time.Time
}

// Reserve takes the next slot and returns its time. A zero deadline waits for any slot. A refusal takes nothing.
func (t *Traffic) Reserve(limits Limits, cost int, now, deadline time.Time) (time.Time, error) {
	slot := now
	for _, notBefore := range []time.Time{t.NextSlot, t.HeldUntil} {
		if notBefore.After(slot) {
			slot = notBefore
		}
	}
	late := !deadline.IsZero() && slot.After(deadline)
	spent := t.SpentToday(now) + cost
	switch {
	case now.Before(t.OpenUntil):
		return slot, acquisition.Fail(acquisition.CircuitOpen,
			"%s failed %d times in a row; try again in %s", t.Provider, t.Faults, until(t.OpenUntil, now))
	case limits.PerDay > 0 && spent > limits.PerDay:
		return slot, acquisition.Fail(acquisition.QuotaSpent,
			"today's quota of %d for %s is spent; it starts again at midnight UTC", limits.PerDay, t.Provider)
	case late && t.HeldUntil.After(now):
		return slot, acquisition.Fail(acquisition.RateLimited,
			"%s asked to be left alone; try again in %s", t.Provider, until(t.HeldUntil, now))
	case late:
		return slot, acquisition.Fail(acquisition.BudgetSpent,
			"the time ran out while waiting for a turn at %s", t.Provider)
	}
	t.Day = calendar.DateOf(now.UTC())
	t.Spent = spent
	if limits.PerSecond > 0 {
		t.NextSlot = slot.Add(time.Duration(float64(time.Second) / limits.PerSecond))
	}
	return slot, nil
}

// SpentToday returns the quota used since midnight UTC.
func (t *Traffic) SpentToday(now time.Time) int {
	if t.Day != calendar.DateOf(now.UTC()) {
		return 0
	}
	return t.Spent
}

// Record takes a request's outcome. Any answer, even a refusal, shows that the transport works.
// Once the breaker has opened, a single fault opens it again until an answer comes.
func (t *Traffic) Record(outcome error, now time.Time) {
	failure := &acquisition.Failure{}
	if outcome != nil {
		failure = acquisition.FailureOf(outcome)
	}
	back := now.Add(min(failure.RetryAfter, longestHold))
	if failure.RetryAfter > 0 && back.After(t.HeldUntil) {
		t.HeldUntil = back
	}
	if !failure.Code.IsTransportFault() {
		t.Faults = 0
		t.OpenUntil = time.Time{}
		return
	}
	t.Faults++
	if t.Faults >= faultsToOpen {
		t.OpenUntil = now.Add(openFor)
	}
}

func until(then, now time.Time) time.Duration {
	return max(then.Sub(now).Round(time.Second), time.Second)
}

// Halted reports whether the breaker is open, or the provider has asked for a pause.
func (t *Traffic) Halted(now time.Time) bool {
	return now.Before(t.OpenUntil) || now.Before(t.HeldUntil)
}
