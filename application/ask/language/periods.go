package language

import (
	"strconv"
	"strings"
	"time"

	"agent-gateway/domain/shared/calendar"
)

// Period is some days that a question names. From is zero for "until", and equals To for one day.
type Period struct {
	Span
	From, To calendar.Date
}

// Year returns the financial year that the period is, if it is exactly one.
func (p Period) Year() (calendar.FinancialYear, bool) {
	year := p.To.FinancialYear()
	return year, p.From == year.Start() && p.To == year.End()
}

// Calendar reads periods relative to a day.
type Calendar struct {
	Today calendar.Date
	// Ahead reads a day or month that has no year as the next one, not the last.
	Ahead bool
}

// Periods takes the periods out of words.
func (c Calendar) Periods(words []Word) (periods []Period) {
	for i := 0; i < len(words); i++ {
		p, length := c.periodAt(words, i)
		if length == 0 {
			continue
		}
		p.Span = Span{i, i + length}
		p = c.widen(words, p)
		take(words[p.Span.From:p.Span.To])
		periods = append(periods, p)
		i = p.Span.To - 1
	}
	return periods
}

// widen applies the words around a period: "since", "until", "from ... to".
func (c Calendar) widen(words []Word, p Period) Period {
	first := p.Span.From
	before := textAt(words, p.Span.From-1)
	after := textAt(words, p.Span.To)
	if after == "to" || after == "till" || after == "until" || after == "through" || after == "se" ||
		after == "and" && before == "between" {
		if end, length := c.periodAt(words, p.Span.To+1); length > 0 {
			if p.From > end.To { // "April to June 2024"
				p, _ = Calendar{Today: end.To}.periodAt(words, p.Span.From)
			}
			return Period{Span{first, end.Span.To}, p.From, end.To}
		}
	}
	_, whole := p.Year()
	switch {
	case p.From > c.Today:
	case before == "since" || after == "se" || after == "onwards" || before == "from" && !whole && p.From == p.To:
		p.To = c.Today
	case before == "after":
		p.From = p.To + 1
		p.To = max(c.Today, p.To+1)
	case before == "before":
		p.From, p.To = 0, p.From-1
	case before == "until" || before == "till" || before == "upto" || after == "tak":
		p.From = 0
	}
	return p
}

func (c Calendar) periodAt(words []Word, i int) (p Period, length int) {
	if textAt(words, i) == "" {
		return p, 0
	}
	for _, read := range [...]func(Calendar, []Word, int) (Period, int){
		Calendar.relative, Calendar.date, Calendar.financialYear,
	} {
		p, length = read(c, words, i)
		if length > 0 {
			p.Span = Span{i, i + length}
			break
		}
	}
	return p, length
}

var (
	steps = map[string]int{
		"this":     0,
		"current":  0,
		"is":       0,
		"iss":      0,
		"ongoing":  0,
		"next":     1,
		"coming":   1,
		"agle":     1,
		"last":     -1,
		"previous": -1,
		"prev":     -1,
		"past":     -1,
		"prior":    -1,
		"pichle":   -1,
		"pichhle":  -1,
		"pichla":   -1,
		"gaye":     -1,
	}
	// units are in days, or in months when negative.
	units = map[string]int{
		"day": 1, "din": 1, "week": 7, "haft": 7, "month": -1, "mahin": -1, "quarter": -3,
		"year": -12, "yr": -12, "yrs": -12, "saal": -12, "sal": -12, "fy": -12, "fiscal": -12,
	}
	days = map[string]int{"today": 0, "aaj": 0, "yesterday": -1, "tomorrow": 1}
)

func (c Calendar) relative(words []Word, i int) (Period, int) {
	text := words[i].Text
	if offset, named := days[text]; named {
		return Period{From: c.Today.AddDays(offset), To: c.Today.AddDays(offset)}, 1
	}
	if text == "ytd" || text == "fytd" {
		return wholeYear(c.Today.FinancialYear()), 1
	}
	step, stepped := steps[text]
	if count, unit := countOf(textAt(words, i+1)), units[stem(textAt(words, i+2))]; count > 0 && unit != 0 {
		switch {
		case step < 0:
			return Period{From: shift(c.Today, unit, -count), To: c.Today}, 3
		case step > 0 || c.Ahead && (text == "in" || text == "after"):
			return Period{From: shift(c.Today, unit, count), To: shift(c.Today, unit, count)}, 3
		}
	}
	if count, unit := countOf(text), units[stem(textAt(words, i+1))]; count > 0 && unit != 0 &&
		textAt(words, i+2) == "ago" {
		return Period{From: shift(c.Today, unit, -count), To: shift(c.Today, unit, -count)}, 3
	}
	if !stepped {
		return Period{}, 0
	}
	length := 2
	next := textAt(words, i+1)
	if (next == "financial" || next == "fin" || next == "fiscal" || next == "tax" || next == "calendar") &&
		units[textAt(words, i+2)] == -12 {
		length = 3
	}
	if unit := units[textAt(words, i+length-1)]; unit != 0 {
		return c.stepped(unit, step, next == "calendar"), length
	}
	return Period{}, 0
}

// stepped is this, the last or the next week, month, quarter or year.
// A year is a financial one unless it is said not to be.
func (c Calendar) stepped(unit, step int, calendarYear bool) Period {
	year, month, _ := c.Today.Time().Date()
	var start calendar.Date
	switch {
	case unit > 0:
		start = c.Today.AddDays(-((int(c.Today.Time().Weekday()) + 6) % unit))
	case unit == -12 && !calendarYear:
		start = c.Today.FinancialYear().Start()
	default:
		start = calendar.NewDate(year, month-(month-1)%time.Month(-unit), 1)
	}
	return Period{From: shift(start, unit, step), To: shift(start, unit, step+1) - 1}
}

func shift(day calendar.Date, unit, count int) calendar.Date {
	if unit < 0 {
		return day.AddMonths(-unit * count)
	}
	return day.AddDays(unit * count)
}

func wholeYear(year calendar.FinancialYear) Period { return Period{From: year.Start(), To: year.End()} }

func countOf(text string) int {
	if count, spelt := smallNumbers[text]; spelt {
		return count
	}
	if text == "" || len(text) > 3 || strings.Trim(text, "0123456789") != "" {
		return 0
	}
	count, _ := strconv.Atoi(text)
	return count
}
