package calendar

import "fmt"

// DateOrder is what comes first in a date such as 04/07/2026. It is blank if that is not known.
type DateOrder string

// The orders.
const (
	DayFirst   DateOrder = "day-first"
	MonthFirst DateOrder = "month-first"
)

// UnmarshalText implements encoding.TextUnmarshaler.
func (o *DateOrder) UnmarshalText(text []byte) error {
	order := DateOrder(text)
	if order != "" && order != DayFirst && order != MonthFirst {
		return fmt.Errorf("%.40q is neither %s nor %s", text, DayFirst, MonthFirst)
	}
	*o = order
	return nil
}
