package ports

import (
	"time"

	"agent-gateway/domain/shared/calendar"
)

// Clock tells the time.
type Clock func() time.Time

// Today returns the date in India.
func (c Clock) Today() calendar.Date { return calendar.Today(c()) }
