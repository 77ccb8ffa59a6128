package book

import (
	"cmp"
	"time"

	"agent-gateway/domain/shared/calendar"
)

// Moment is a day and, if it was recorded, a time in India.
type Moment struct {
	Date calendar.Date
	Time calendar.TimeOfDay
}

// Compare orders moments.
func (m Moment) Compare(other Moment) int {
	return cmp.Or(cmp.Compare(m.Date, other.Date), cmp.Compare(m.Time, other.Time))
}

// EndOf is midnight after day, which puts a settlement after the day's fills.
func EndOf(day calendar.Date) Moment { return Moment{Date: day, Time: 24 * 60 * 60} }

// Instant is the moment in time.
func (m Moment) Instant() time.Time {
	year, month, day := m.Date.Time().Date()
	return time.Date(year, month, day, 0, 0, int(m.Time), 0, calendar.India)
}

// isNear reports whether two fills are close enough in time to be one decision.
func (m Moment) isNear(other Moment) bool {
	return m.Date == other.Date && max(m.Time-other.Time, other.Time-m.Time) <= together
}
