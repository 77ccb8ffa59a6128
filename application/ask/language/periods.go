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

var rangeWords = set("to till until through se")

// widen applies the words around a period: "since", "until", "from ... to".
func (c Calendar) widen(words []Word, p Period) Period {
	first := p.Span.From
	before := textAt(words, p.Span.From-1)
	after := textAt(words, p.Span.To)
	if rangeWords[after] || after == "and" && before == "between" {
		if end, length := c.periodAt(words, p.Span.To+1); length > 0 {
			if p.From > end.To { // "April to June 2024"
				p, _ = Calendar{Today: end.To}.periodAt(words, p.Span.From)
			}
			return Period{Span: Span{first, end.Span.To}, From: p.From, To: end.To}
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
		p.To = p.From - 1
		p.From = 0
	case before == "until" || before == "till" || before == "upto" || after == "tak":
		p.From = 0
	}
	return p
}

func (c Calendar) periodAt(words []Word, i int) (p Period, length int) {
	if textAt(words, i) == "" {
		return p, 0
	}
	readers := [...]func(Calendar, []Word, int) (Period, int){Calendar.relative, Calendar.date, Calendar.financialYear}
	for _, read := range readers {
		p, length = read(c, words, i)
		if length > 0 {
			p.Span = Span{i, i + length}
			break
		}
	}
	return p, length
}

// unit is a length of time, in days or else in months.
type unit struct{ days, months int }

var aYear = unit{months: 12}

// shift moves day by count units.
func (u unit) shift(day calendar.Date, count int) calendar.Date {
	if u.months > 0 {
		return day.AddMonths(u.months * count)
	}
	return day.AddDays(u.days * count)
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
	units = map[string]unit{
		"day":     {days: 1},
		"din":     {days: 1},
		"week":    {days: 7},
		"haft":    {days: 7},
		"month":   {months: 1},
		"mahin":   {months: 1},
		"quarter": {months: 3},
		"year":    aYear,
		"yr":      aYear,
		"yrs":     aYear,
		"saal":    aYear,
		"sal":     aYear,
		"fy":      aYear,
		"fiscal":  aYear,
	}
	kindsOfYear = set("financial fin fiscal tax calendar")
	days        = map[string]int{"today": 0, "aaj": 0, "yesterday": -1, "tomorrow": 1}
)

// relative reads "yesterday", "last 3 months", "in 2 weeks", "2 years ago" and "next quarter".
func (c Calendar) relative(words []Word, i int) (Period, int) {
	text := words[i].Text
	if offset, named := days[text]; named {
		return oneDay(c.Today.AddDays(offset)), 1
	}
	if text == "ytd" || text == "fytd" {
		return wholeYear(c.Today.FinancialYear()), 1
	}
	step, stepped := steps[text]
	count, u := durationAt(words, i+1)
	forward := step > 0 || c.Ahead && (text == "in" || text == "after")
	switch {
	case count > 0 && step < 0:
		return Period{From: u.shift(c.Today, -count), To: c.Today}, 3
	case count > 0 && forward:
		return oneDay(u.shift(c.Today, count)), 3
	}
	count, u = durationAt(words, i)
	if count > 0 && textAt(words, i+2) == "ago" {
		return oneDay(u.shift(c.Today, -count)), 3
	}
	if !stepped {
		return Period{}, 0
	}
	length := 2
	next := textAt(words, i+1)
	if kindsOfYear[next] && units[textAt(words, i+2)] == aYear {
		length = 3
	}
	if u, named := units[textAt(words, i+length-1)]; named {
		return c.stepped(u, step, next == "calendar"), length
	}
	return Period{}, 0
}

// durationAt reads two words such as "3 months". The count is zero if they are no duration.
func durationAt(words []Word, i int) (count int, u unit) {
	u, named := units[stem(textAt(words, i+1))]
	if !named {
		return 0, u
	}
	return countOf(textAt(words, i)), u
}

// stepped is this, the last or the next week, month, quarter or year.
// A year is a financial one unless it is said not to be.
func (c Calendar) stepped(u unit, step int, calendarYear bool) Period {
	year, month, _ := c.Today.Time().Date()
	var start calendar.Date
	switch {
	case u.days > 0:
		sinceMonday := int(c.Today.Time().Weekday()+6) % 7
		start = c.Today.AddDays(-(sinceMonday % u.days))
	case u == aYear && !calendarYear:
		start = c.Today.FinancialYear().Start()
	default:
		monthsIn := (month - 1) % time.Month(u.months)
		start = calendar.NewDate(year, month-monthsIn, 1)
	}
	return Period{From: u.shift(start, step), To: u.shift(start, step+1) - 1}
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
