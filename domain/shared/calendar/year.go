package calendar

import (
	"fmt"
	"regexp"
	"strconv"
	"time"
)

// FinancialYear runs from 1 April to 31 March. Its value is the year in which it starts.
type FinancialYear int

// FinancialYear returns the year that d falls in.
func (d Date) FinancialYear() FinancialYear {
	year, month, _ := d.Time().Date()
	if month < time.April {
		year--
	}
	return FinancialYear(year)
}

var yearSpelling = regexp.MustCompile(`(?i)^\s*(?:FY\s*)?(\d{4}|\d{2})\s*[-–/_]\s*(\d{4}|\d{2})\s*$`)

// ParseFinancialYear reads "2024-25", "FY 2024-2025" or "FY24-25".
// A lone year is refused, since people use it for either end.
func ParseFinancialYear(text string) (FinancialYear, error) {
	if parts := yearSpelling.FindStringSubmatch(text); parts != nil {
		start, _ := strconv.Atoi(parts[1])
		end, _ := strconv.Atoi(parts[2])
		if len(parts[1]) == 2 {
			start += 2000
		}
		if start >= 1900 && start < 9999 && (end == start+1 || end == (start+1)%100) {
			return FinancialYear(start), nil
		}
	}
	return 0, fmt.Errorf("%q is not a financial year; write it as 2024-25", text)
}

// Start returns 1 April.
func (y FinancialYear) Start() Date { return NewDate(int(y), time.April, 1) }

// End returns 31 March.
func (y FinancialYear) End() Date { return NewDate(int(y)+1, time.March, 31) }

func (y FinancialYear) String() string { return fmt.Sprintf("%d-%02d", int(y), (int(y)+1)%100) }

// MarshalText writes "2024-25".
func (y FinancialYear) MarshalText() ([]byte, error) { return []byte(y.String()), nil }

// UnmarshalText reads any spelling that ParseFinancialYear does.
func (y *FinancialYear) UnmarshalText(text []byte) (err error) {
	*y, err = ParseFinancialYear(string(text))
	return err
}
