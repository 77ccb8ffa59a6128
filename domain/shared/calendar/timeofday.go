package calendar

import (
	"fmt"
	"time"
)

// TimeOfDay is seconds past midnight. Zero also stands for "not recorded",
// which is how brokers write it.
type TimeOfDay int32

// TimeOf returns the time that t shows in its own zone.
func TimeOf(t time.Time) TimeOfDay {
	hour, minute, second := t.Clock()
	return TimeOfDay(hour*3600 + minute*60 + second)
}

// String writes "09:15:02", or nothing when no time was recorded.
func (t TimeOfDay) String() string {
	if t == 0 {
		return ""
	}
	return fmt.Sprintf("%02d:%02d:%02d", t/3600, t/60%60, t%60)
}
