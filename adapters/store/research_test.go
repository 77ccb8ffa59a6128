package store_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"agent-gateway/adapters/demo"
	"agent-gateway/adapters/store"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/research/throttle"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/pricehistory"
	"agent-gateway/domain/shared/source"
	"agent-gateway/internal/evidence"
	"agent-gateway/ports"
)

func addKaveri(t *testing.T, s *store.Store) instrument.Instrument {
	kaveri := evidence.Kaveri("NSE").Mapped(instrument.Identity{Provider: source.Yahoo, Symbol: "KAVERI.NS", ISIN: "INEZ11Z01010"}, evidence.Now.UTC(), true)
	require.NoError(t, s.SaveInstruments(t.Context(), []instrument.Instrument{kaveri}))
	return kaveri
}

func keep(t *testing.T, s *store.Store, id instrument.ID, e acquisition.Evidence) (added int, stored acquisition.Evidence) {
	added, err := s.Keep(t.Context(), []ports.Findings{{Instrument: id, Evidence: e}}, false)
	require.NoError(t, err)
	stored, err = s.Evidence(t.Context(), id)
	require.NoError(t, err)
	return added, stored
}

func anInstrumentIsFoundByEachKeyAndHasOneListing(t *testing.T, location string) {
	s := open(t, location)
	kaveri := addKaveri(t, s)
	for key, value := range map[ports.InstrumentKey]string{
		ports.EveryInstrument: "", ports.ByID: string(kaveri.ID), ports.BySymbol: "KAVERI", ports.ByISIN: "INEZ11Z01010",
		ports.ByName: "KAVERI PUMPS", ports.ByNameStart: "KAVERI", ports.ByMapping: "KAVERI.NS",
	} {
		found, err := s.Instruments(t.Context(), key, value)
		require.NoError(t, err)
		assert.Equal(t, []instrument.Instrument{kaveri}, found, value)
	}
	twin := kaveri
	twin.ID = "another"
	assert.True(t, fault.Is(s.SaveInstruments(t.Context(), []instrument.Instrument{twin}), fault.Conflict))

	keep(t, s, kaveri.ID, acquisition.Evidence{Facts: evidence.Series(facts.PAT, facts.Annual, "2026-03-31", "1")})
	require.NoError(t, s.RemoveInstrument(t.Context(), kaveri.ID))
	_, stored := keep(t, s, addKaveri(t, s).ID, acquisition.Evidence{})
	assert.Zero(t, stored.Size())
}

func evidenceComesBackExactlyAndOnce(t *testing.T, location string) {
	s := open(t, location)
	id, today := addKaveri(t, s).ID, calendar.DateOf(evidence.Now)
	_, findings := demo.Research(evidence.Now.UTC())
	e := findings[0].Evidence
	e.Facts[0].Value, e.Events[0].Headline = money.Must("-123456789012345678.1234567890123456789"), `it's ? \ ?0 "quoted" ₹`
	e.Splits = []pricehistory.Split{{Day: today, New: money.Int(3), Old: money.Int(2), Source: e.Prices[0].Source}}
	e.Dividends = []pricehistory.Dividend{{Day: today, Amount: money.Must("0.205"), Currency: "INR", Source: e.Prices[0].Source}}

	rehearsed, err := s.Keep(t.Context(), []ports.Findings{{Instrument: id, Evidence: e}}, true)
	require.NoError(t, err)
	added, stored := keep(t, s, id, e)
	assert.Equal(t, []int{e.Size(), e.Size()}, []int{rehearsed, added})
	assert.Equal(t, described(t, e.Facts), described(t, stored.Facts), "facts keep their order")
	assert.ElementsMatch(t, describeAll(t, e), describeAll(t, stored))

	e.Add(e)
	added, _ = keep(t, s, id, e)
	assert.Zero(t, added)
}

func described[T any](t *testing.T, records []T) (texts []string) {
	for _, record := range records {
		text, err := json.Marshal(record)
		require.NoError(t, err)
		texts = append(texts, string(text))
	}
	return texts
}

func describeAll(t *testing.T, e acquisition.Evidence) []string {
	return slices.Concat(described(t, e.Snapshots), described(t, e.Profiles), described(t, e.Prices), described(t, e.Splits),
		described(t, e.Dividends), described(t, e.Events), described(t, e.Shareholding))
}

func aSavedFileNeverReplacesALivePriceOrAResolution(t *testing.T, location string) {
	s := open(t, location)
	id := addKaveri(t, s).ID
	for _, step := range []struct {
		value, want string
		imported    bool
	}{{"1", "1", true}, {"2", "2", false}, {"3", "2", true}, {"4", "4", false}} {
		price := evidence.Price(calendar.DateOf(evidence.Now), step.value)
		price.Source.Imported = step.imported
		_, stored := keep(t, s, id, acquisition.Evidence{Prices: []pricehistory.Price{price}})
		assert.Equal(t, step.want, stored.Prices[0].Close.String())
	}

	filing, old := evidence.Event(source.NSE, news.AuditorConcern, news.StrongNegative, 200), evidence.Event(source.Yahoo, news.Other, "", 91)
	keep(t, s, id, acquisition.Evidence{Events: []news.Event{filing, old}})
	require.NoError(t, s.ResolveEvent(t.Context(), id, filing.ID(), news.Resolved))
	_, stored := keep(t, s, id, acquisition.Evidence{Events: []news.Event{filing}, News: []news.Event{evidence.Event(source.Yahoo, news.Other, "", 1)}})
	var kept []string
	for _, event := range stored.Events {
		kept = append(kept, fmt.Sprint(event.Type, " ", event.Resolution))
	}
	assert.ElementsMatch(t, []string{"AUDITOR_CONCERN RESOLVED", "OTHER "}, kept)
}

func aLeaseIsHeldByOneUntilItEndsOrExpires(t *testing.T, location string) {
	s := open(t, location)
	id, work := addKaveri(t, s).ID, []acquisition.Requirement{acquisition.Growth}
	planned, err := s.ResearchState(t.Context(), id, evidence.Now)
	require.NoError(t, err)
	take := func(holder string, now time.Time) bool {
		taken, err := s.TakeLease(t.Context(), ports.Lease{Instrument: id, Revision: planned.Revision, Holder: holder, Refreshing: work, Until: now.Add(time.Minute)}, now)
		require.NoError(t, err)
		return taken
	}
	later := evidence.Now.Add(time.Minute)
	assert.Equal(t, []bool{true, false, true}, []bool{take("a", evidence.Now), take("b", evidence.Now), take("b", later)})
	require.NoError(t, s.EndLease(t.Context(), id, "a"))
	state, err := s.ResearchState(t.Context(), id, later)
	require.NoError(t, err)
	assert.Equal(t, work, state.Refreshing, "a holder that was outlived cannot end its successor's lease")
	require.NoError(t, s.EndLease(t.Context(), id, "b"))
	assert.True(t, take("c", later))
	keep(t, s, id, acquisition.Evidence{})
	assert.False(t, take("d", later.Add(time.Hour)), "the plan is out of date")
}

func racingCallersShareOneKeyOneGrantAndOneCount(t *testing.T, location string) {
	s := open(t, location)
	const callers = 12
	keys, spent := make([]string, callers), make([]bool, callers)
	var group errgroup.Group
	for i := range callers {
		group.Go(func() (err error) {
			key, unread := s.GrantKey(t.Context())
			keys[i] = string(key)
			spent[i], err = s.SpendGrant(t.Context(), "nonce", evidence.Now, evidence.Now.Add(time.Minute))
			return errors.Join(unread, err, s.ChangeTraffic(t.Context(), source.NSE, func(traffic *throttle.Traffic) error {
				_, err := traffic.Reserve(throttle.Limits{PerSecond: 1}, 1, evidence.Now, time.Time{})
				return err
			}))
		})
	}
	require.NoError(t, group.Wait())
	assert.Len(t, slices.Compact(keys), 1)
	assert.Len(t, slices.DeleteFunc(spent, func(first bool) bool { return !first }), 1)
	traffic, err := s.Traffic(t.Context(), source.NSE)
	require.NoError(t, err)
	assert.Equal(t, callers, traffic.SpentToday(evidence.Now))
	assert.Equal(t, callers*time.Second, traffic.NextSlot.Sub(evidence.Now))
}
