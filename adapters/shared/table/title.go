package table

import (
	"regexp"
	"strings"

	"agent-gateway/domain/shared/calendar"
)

// Titles returns the cells that stand above the header, apart from empty ones.
func (t *Table) Titles() (titles []string) {
	for _, cells := range t.Top()[:t.headerRow] {
		for _, cell := range cells {
			if filled(cell) {
				titles = append(titles, strings.TrimSpace(cell))
			}
		}
	}
	return titles
}

// A period fills its cell, or ends a title: "Order history from 01-04-2024 to 31-03-2025".
var titlePeriod = regexp.MustCompile(`(?i)^(?:.*\bfrom )?(.+) to (.+)$`)

// StatedPeriod returns the first period in the titles, or zero.
func (t *Table) StatedPeriod() calendar.Span {
	for _, title := range t.Titles() {
		ends := titlePeriod.FindStringSubmatch(title)
		if ends == nil {
			continue
		}
		period := Period(titleDate(ends[1], t.MonthFirst), titleDate(ends[2], t.MonthFirst))
		if period != (calendar.Span{}) {
			return period
		}
	}
	return calendar.Span{}
}

// Period returns the days between two dates, or zero if one is unknown or they are out of order.
func Period(from, to calendar.Date) calendar.Span {
	if from.IsZero() || to < from {
		return calendar.Span{}
	}
	return calendar.Span{From: from, To: to}
}

// DateOf reads text that is a date and nothing else. Numbers have the day first. It is zero for any other text.
func DateOf(text string) calendar.Date { return titleDate(text, false) }

func titleDate(text string, monthFirst bool) calendar.Date {
	day, ok := spelledDate(strings.TrimSpace(text), func() bool { return monthFirst })
	if !ok || day.Year() < firstYear || day.Year() > lastYear {
		return 0
	}
	return calendar.DateOf(day)
}

// DateAfter reads the date that ends a title, such as "Holdings as on 06-02-2026". It is zero if there is none.
func DateAfter(title, lead string) calendar.Date {
	_, rest, _ := strings.Cut(strings.ToLower(title), lead)
	return DateOf(rest)
}

// DateInTitle returns the first date in the top rows that follows lead, as in "Holdings as on 2026-03-03"; or zero.
func (s *Sheet) DateInTitle(lead string) calendar.Date {
	for _, cells := range s.Top() {
		for _, cell := range cells {
			day := DateAfter(cell, lead)
			if !day.IsZero() {
				return day
			}
		}
	}
	return 0
}
