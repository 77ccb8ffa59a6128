package acquisition_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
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
	order := acquisition.Order{
		Command: acquisition.Command{InstrumentID: "a", Requirement: acquisition.LatestPrice},
		Step:    acquisition.Step{Provider: source.Yahoo, Dataset: acquisition.Quote}, Caller: "research-engine",
	}.Granted(key, "nonce", now)
	require.NoError(t, order.Check(key, now.Add(59*time.Second)))
	assert.Error(t, order.Check(key, now.Add(time.Minute)), "expired")
	assert.Error(t, order.Check(key, now.Add(-time.Hour)), "from the future")
	assert.Error(t, order.Check([]byte("another key"), now))

	for i, change := range []func(*acquisition.Order){
		func(o *acquisition.Order) { o.InstrumentID = "b" },
		func(o *acquisition.Order) { o.InstrumentID, o.Grant.InstrumentID = "b", "b" },
		func(o *acquisition.Order) { o.Requirement = acquisition.Growth },
		func(o *acquisition.Order) {
			o.Requirement, o.Grant.Requirement = acquisition.Growth, acquisition.Growth
		},
		func(o *acquisition.Order) { o.Provider = source.NSE },
		func(o *acquisition.Order) { o.Grant.Providers = evidence.Providers },
		func(o *acquisition.Order) { o.Dataset = acquisition.Statements },
		func(o *acquisition.Order) { o.Caller = "another" },
		func(o *acquisition.Order) { o.Grant.Authorized = false },
		func(o *acquisition.Order) { o.Grant.IssuedBy = "another" },
		func(o *acquisition.Order) { o.Grant.ExpiresAt = now.Add(time.Hour) },
		func(o *acquisition.Order) { o.Grant.Nonce = "another" },
		func(o *acquisition.Order) { o.Grant.Signature = "" },
	} {
		changed := order
		change(&changed)
		assert.Equal(t, acquisition.Denied, code(changed.Check(key, now)), "change %d", i)
	}
}

func TestTrafficKeepsToTheRateAndTheDaysQuota(t *testing.T) {
	var traffic acquisition.Traffic
	limits := acquisition.Limits{PerSecond: 4, PerDay: 12}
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
	var traffic acquisition.Traffic
	admit := func(at time.Time) acquisition.Code {
		_, err := traffic.Reserve(acquisition.Limits{}, 1, at, at.Add(time.Second))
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

func TestAnAnswerCannotClaimAnothersAuthorityOrTheFuture(t *testing.T) {
	today := calendar.DateOf(now)
	inDollars, postdated := evidence.Price(today-1, "9"), evidence.Fact(source.SEC, facts.PAT, facts.Annual, "2026-03-31", "1")
	inDollars.Currency, postdated.Source.PublishedAt = "USD", now.AddDate(1, 0, 0)
	headline := evidence.Event(source.SEC, "MADE_UP", "", 3)
	shouted := headline
	shouted.Headline = strings.ToLower(headline.Headline)

	accepted := acquisition.Evidence{
		Facts: []facts.Fact{
			evidence.Fact(source.SEC, facts.Revenue, facts.Annual, "2026-03-31", "1"),
			evidence.Fact(source.SEC, facts.Revenue, facts.Annual, "2027-03-31", "1"), postdated,
		},
		Prices: []market.Price{evidence.Price(today, "0"), inDollars, evidence.Price(today, "8")},
		News:   []news.Event{headline, shouted, evidence.Event(source.SEC, news.Other, "", 31), evidence.Event(source.SEC, news.Other, "", -1)},
	}.Accepted(source.YahooMCP, evidence.Kaveri("NSE"), now, false)

	require.Equal(t, "1 1 1", fmt.Sprint(len(accepted.Facts), len(accepted.Prices), len(accepted.News)))
	assert.Equal(t, source.YahooAuthority, accepted.Facts[0].Source.Provider.Authority())
	assert.Equal(t, "OTHER UNCERTAIN", fmt.Sprint(accepted.News[0].Type, " ", accepted.News[0].Direction))
}
