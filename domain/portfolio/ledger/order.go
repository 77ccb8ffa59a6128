package ledger

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"agent-gateway/domain/shared/calendar"
)

// distinct returns each event once, in order. Statements of one event agree on its date,
// so it merges and sorts a day at a time, which stays within the processor's cache.
func distinct(records Records) []*Event {
	days := map[calendar.Date][]*Event{}
	for _, batch := range records.Batches {
		for rest := batch.Events; len(rest) > 0; {
			date := rest[0].Date
			day := days[date]
			for ; len(rest) > 0 && rest[0].Date == date; rest = rest[1:] {
				day = append(day, &rest[0])
			}
			days[date] = day
		}
	}
	events := make([]*Event, 0, records.Size())
	for _, date := range slices.Sorted(maps.Keys(days)) {
		day := days[date]
		index := &Index{events: day[:0], places: make(map[identity]int32, len(day))}
		for _, e := range day {
			// An import that disagrees is refused, so what is stored never does.
			_, _ = index.Add(e)
		}
		events = append(events, inOrder(index.events)...)
	}
	return events
}

// inOrder sorts by what the events say, never by when they were imported.
// It sorts compact keys, since following a pointer for each comparison is several times slower.
func inOrder(events []*Event) []*Event {
	type place struct {
		moment, sequence int64
		event            *Event
	}
	places := make([]place, len(events))
	for i, e := range events {
		places[i] = place{int64(e.Date)<<32 | e.Type.phase()<<24 | int64(e.Time), e.Sequence, e}
	}
	slices.SortFunc(places, func(a, b place) int {
		if a.moment != b.moment {
			return cmp.Compare(a.moment, b.moment)
		}
		if a.sequence != b.sequence {
			return cmp.Compare(a.sequence, b.sequence)
		}
		return strings.Compare(a.event.Key, b.event.Key)
	})
	for i, p := range places {
		events[i] = p.event
	}
	return events
}
