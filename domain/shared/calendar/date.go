// Package calendar holds dates without clocks or zones, and India's financial year.
package calendar

import (
	"database/sql/driver"
	"fmt"
	"time"
)

// Date is a calendar day. Dates compare with < and ==, and their difference is in days.
// The zero value means "no date".
type Date int32

const (
	secondsPerDay = 24 * 60 * 60
	unixEpoch     = 719163 // 1970-01-01, counting 0001-01-01 as day 1
)

// India is the zone in which trading days and financial years begin.
var India = time.FixedZone("IST", 5*60*60+30*60)

// NewDate returns the given day, overflowing as time.Date does.
func NewDate(year int, month time.Month, day int) Date {
	return Date(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix()/secondsPerDay + unixEpoch)
}

// DateOf returns the day that t shows in its own zone.
func DateOf(t time.Time) Date { return NewDate(t.Date()) }

// Today returns the day that it is in India at the instant now.
func Today(now time.Time) Date { return DateOf(now.In(India)) }

// ParseDate reads "2024-07-23".
func ParseDate(text string) (Date, error) {
	t, err := time.Parse(time.DateOnly, text)
	if err != nil {
		return 0, fmt.Errorf("%q is not a date written as YYYY-MM-DD", text)
	}
	return DateOf(t), nil
}

// MustDate is ParseDate for constants.
func MustDate(text string) Date {
	date, err := ParseDate(text)
	if err != nil {
		panic(err)
	}
	return date
}

// IsZero reports whether d is "no date".
func (d Date) IsZero() bool { return d == 0 }

// Time returns midnight UTC on d.
func (d Date) Time() time.Time { return time.Unix((int64(d)-unixEpoch)*secondsPerDay, 0).UTC() }

// IsWeekend reports whether d is a Saturday or a Sunday.
func (d Date) IsWeekend() bool {
	weekday := d.Time().Weekday()
	return weekday == time.Saturday || weekday == time.Sunday
}

// AddDays moves d by n days.
func (d Date) AddDays(n int) Date { return d + Date(n) }

// AddMonths moves d by calendar months and stops at the end of a shorter month,
// where time.AddDate would spill into the next.
func (d Date) AddMonths(n int) Date {
	year, month, day := d.Time().Date()
	month += time.Month(n)
	if day <= 28 {
		return NewDate(year, month, day)
	}
	return min(NewDate(year, month, day), NewDate(year, month+1, 0))
}

// String writes "2024-07-23", or nothing for the zero Date.
func (d Date) String() string {
	text, _ := d.MarshalText()
	return string(text)
}

// MarshalText is String for encoders.
func (d Date) MarshalText() ([]byte, error) {
	if d.IsZero() {
		return nil, nil
	}
	year, month, day := d.Time().Date()
	digit := func(n int) byte { return byte('0' + n%10) }
	return []byte{
		digit(year / 1000), digit(year / 100), digit(year / 10), digit(year), '-',
		digit(int(month) / 10), digit(int(month)), '-', digit(day / 10), digit(day),
	}, nil
}

// UnmarshalText reads what MarshalText writes.
func (d *Date) UnmarshalText(text []byte) (err error) {
	if len(text) == 0 {
		*d = 0
		return nil
	}
	*d, err = ParseDate(string(text))
	return err
}

// Value binds the date as text: bound as an instant, it would shift a day with the session's zone.
func (d Date) Value() (driver.Value, error) {
	if d.IsZero() {
		return nil, nil
	}
	return d.String(), nil
}

// Scan reads a DATE or TEXT column.
func (d *Date) Scan(column any) error {
	switch column := column.(type) {
	case nil:
		*d = 0
	case time.Time:
		*d = DateOf(column)
	case string:
		return d.UnmarshalText([]byte(column))
	case []byte:
		return d.UnmarshalText(column)
	default:
		return fmt.Errorf("a %T column is not a date", column)
	}
	return nil
}
