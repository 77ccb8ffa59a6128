package ledger

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"agent-gateway/domain/shared/calendar"
)

// distinctInOrder returns each event once. Two files that state an event agree on its date, so it works
// a day at a time, which is much quicker than one index and one sort over a large ledger.
func distinctInOrder(records Records) []*Event {
	days := groupByDay(records)
	events := make([]*Event, 0, records.Size())
	for _, date := range slices.Sorted(maps.Keys(days)) {
		day := days[date]
		index := &Index{events: day[:0], places: make(map[EventID]int32, len(day))}
		for _, e := range day {
			// Importing refuses a file that disagrees with the ledger, so stored events always agree.
			_, _ = index.Add(e)
		}
		Sort(index.events)
		events = append(events, index.events...)
	}
	return events
}

func groupByDay(records Records) map[calendar.Date][]*Event {
	days := map[calendar.Date][]*Event{}
	for _, batch := range records.Batches {
		// A file's rows of one day usually stand together, and need one look-up between them.
		for rest := batch.Events; len(rest) > 0; {
			date := rest[0].Date
			day := days[date]
			for len(rest) > 0 && rest[0].Date == date {
				day = append(day, &rest[0])
				rest = rest[1:]
			}
			days[date] = day
		}
	}
	return days
}

// Sort puts events in order by what they say, and never by when they were imported.
func Sort(events []*Event) {
	// Comparing through the events' pointers is several times slower than comparing these.
	type sortKey struct {
		moment, sequence int64
		event            *Event
	}
	keys := make([]sortKey, len(events))
	for i, e := range events {
		moment := int64(e.Date)<<32 | e.Type.placeInDay()<<24 | int64(e.Time)
		keys[i] = sortKey{moment: moment, sequence: e.Sequence, event: e}
	}
	slices.SortFunc(keys, func(a, b sortKey) int {
		if a.moment != b.moment {
			return cmp.Compare(a.moment, b.moment)
		}
		if a.sequence != b.sequence {
			return cmp.Compare(a.sequence, b.sequence)
		}
		return strings.Compare(a.event.Key, b.event.Key)
	})
	for i, key := range keys {
		events[i] = key.event
	}
}

// Replace returns the events in order, without those removed and with those added. It leaves its arguments alone.
func Replace(events []*Event, removed map[*Event]bool, added []*Event) []*Event {
	changed := slices.DeleteFunc(slices.Concat(events, added), func(e *Event) bool { return removed[e] })
	Sort(changed)
	return changed
}

// InsertOnFirstDay puts e among the events of its own day, which no event may precede.
func InsertOnFirstDay(events []*Event, e *Event) []*Event {
	at := 0
	for at < len(events) && events[at].Date == e.Date && events[at].Type.placeInDay() <= e.Type.placeInDay() {
		at++
	}
	return slices.Insert(events, at, e)
}
