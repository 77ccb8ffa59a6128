package grant_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/grant"
	"agent-gateway/domain/shared/source"
	"agent-gateway/internal/evidence"
)

var now = evidence.Now

func code(err error) acquisition.Code {
	if err == nil {
		return ""
	}
	return acquisition.FailureOf(err).Code
}

func TestAGrantFitsOnlyItsOwnOrder(t *testing.T) {
	key := []byte("one key")
	order := grant.Order{
		Command: acquisition.Command{InstrumentID: "a", Requirement: acquisition.LatestPrice},
		Step:    acquisition.Step{Provider: source.Yahoo, Dataset: acquisition.Quote}, Caller: "research-engine",
	}.Granted(key, "nonce", now)
	require.NoError(t, order.Check(key, now.Add(59*time.Second)))
	assert.Error(t, order.Check(key, now.Add(time.Minute)), "expired")
	assert.Error(t, order.Check(key, now.Add(-time.Hour)), "from the future")
	assert.Error(t, order.Check([]byte("another key"), now))

	for i, change := range []func(*grant.Order){
		func(o *grant.Order) { o.InstrumentID = "b" },
		func(o *grant.Order) { o.InstrumentID, o.Grant.InstrumentID = "b", "b" },
		func(o *grant.Order) { o.Requirement = acquisition.Growth },
		func(o *grant.Order) {
			o.Requirement, o.Grant.Requirement = acquisition.Growth, acquisition.Growth
		},
		func(o *grant.Order) { o.Provider = source.NSE },
		func(o *grant.Order) { o.Grant.Providers = evidence.Providers },
		func(o *grant.Order) { o.Dataset = acquisition.Statements },
		func(o *grant.Order) { o.Caller = "another" },
		func(o *grant.Order) { o.Grant.Authorized = false },
		func(o *grant.Order) { o.Grant.IssuedBy = "another" },
		func(o *grant.Order) { o.Grant.ExpiresAt = now.Add(time.Hour) },
		func(o *grant.Order) { o.Grant.Nonce = "another" },
		func(o *grant.Order) { o.Grant.Signature = "" },
	} {
		changed := order
		change(&changed)
		assert.Equal(t, acquisition.Denied, code(changed.Check(key, now)), "change %d", i)
	}
}
