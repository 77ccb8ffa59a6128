package language

import (
	"strconv"
	"strings"
	"time"

	"agent-gateway/domain/shared/calendar"
)

// Period is some days that a question names. From is zero for "until", and equals To for one day.
type Period struct {
	From, To calendar.Date
	// Coming tells "the next 6 days" from "this week", which on a Monday are the same days.
	Coming bool
	// Rough is true of "two years ago", which seldom means that very day.
	Rough bool
	// Unclear is true of "Mar 25", where 25 may be the day or the year, and of "AY 2025", which may start or end then.
	Unclear bool
}

// Year returns the financial year that the period is, if it is exactly one.
func (p Period) Year() (calendar.FinancialYear, bool) {
	year := p.To.FinancialYear()
	return year, p.From == year.Start() && p.To == year.End()
}

// Overlaps reports whether the periods share a day.
func (p Period) Overlaps(other Period) bool { return p.From <= other.To && other.From <= p.To }

// Calendar reads periods relative to a day.
type Calendar struct {
	Today calendar.Date
	// Ahead reads a day or month that has no year as the next one, not the last.
	Ahead bool
}

var (
	openers      = set("since from between after before until till upto")
	untilPhrases = set("up_to as_on as_of as_at")
	rangeWords   = set("to till until through se")
)

// PeriodAt reads a period with the words around it, such as "since" or "from ... to", and says how many that took.
func (c Calendar) PeriodAt(words []Word, i int) (p Period, length int) {
	opener := ""
	start := i
	if openers[words[i].Text] {
		opener = words[i].Text
		start++
	} else if untilPhrases[words[i].Text+"_"+textAt(words, i+1)] {
		opener = "until"
		start += 2
	}
	p, length = c.bare(words, start)
	if length == 0 {
		p, length = c.firstOfDays(words, start)
	}
	if length == 0 {
		return p, 0
	}
	end := start + length
	closer := textAt(words, end)
	// A dash leaves no word between the months of "April-June".
	second := end
	if rangeWords[closer] || closer == "and" && opener == "between" {
		second++
	}
	last, lastLength := c.bare(words, second)
	if lastLength > 0 && (second > end || monthOf(closer) > 0 && !words[end-1].Pause && p.To-p.From < 31) {
		if p.From > last.To { // "April to June 2024"
			p, _ = Calendar{Today: last.To}.bare(words, start)
		}
		return Period{From: p.From, To: last.To, Unclear: p.Unclear || last.Unclear}, second + lastLength - i
	}
	return c.opened(p, opener, closer), end - i
}

// opened turns a period into what comes before or after it, if the word on either side says so.
func (c Calendar) opened(p Period, opener, closer string) Period {
	switch {
	case opener == "since" || closer == "se" || closer == "onwards" || opener == "from" && p.From == p.To:
		p.To = max(c.Today, p.From)
	case opener == "after" && !c.Ahead:
		p.From = p.To + 1
		p.To = max(c.Today, p.From)
	case opener == "after":
		p.To++
		p.From = p.To
	case opener == "before":
		p.To = p.From - 1
		p.From = 0
	case opener == "until" || opener == "till" || opener == "upto" || closer == "tak":
		p.From = 0
	}
	return p
}

func (c Calendar) bare(words []Word, i int) (p Period, length int) {
	readers := [...]func(Calendar, []Word, int) (Period, int){
		Calendar.idiom, Calendar.quarter, Calendar.date, Calendar.financialYear, Calendar.relative,
	}
	for _, read := range readers {
		if length == 0 && i < len(words) {
			p, length = read(c, words, i)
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
		"this": 0, "current": 0, "is": 0, "iss": 0, "ongoing": 0,
		"next": 1, "coming": 1, "agle": 1,
		"last": -1, "previous": -1, "prev": -1, "past": -1, "prior": -1, "pichle": -1, "pichhle": -1, "pichla": -1,
	}
	// units are keyed by their stems.
	units = map[string]unit{
		"day": {days: 1}, "din": {days: 1}, "week": {days: 7}, "haft": {days: 7},
		"month": {months: 1}, "mahin": {months: 1}, "quarter": {months: 3}, "qtr": {months: 3},
		"year": aYear, "yr": aYear, "yrs": aYear, "saal": aYear, "sal": aYear, "fy": aYear, "fiscal": aYear,
	}
	kindsOfYear = set("financial fin fiscal tax calendar")
	beforeA     = set("in over within after")
	ago         = set("ago back pehle")
	// counts are those that count only days, weeks and the like.
	counts = map[string]int{"a": 1, "ek": 1, "do": 2, "teen": 3, "char": 4, "paanch": 5, "chhe": 6}
	days   = map[string]int{"today": 0, "todays": 0, "aaj": 0, "yesterday": -1, "tomorrow": 1}
)

// relative reads "yesterday", "last 3 months", "in 2 weeks", "2 years ago" and "next quarter".
func (c Calendar) relative(words []Word, i int) (Period, int) {
	text := words[i].Text
	if offset, named := days[text]; named {
		return oneDay(c.Today.AddDays(offset)), 1
	}
	step, stepped := steps[text]
	count, u := durationAt(words, i+1)
	switch {
	case count > 0 && step < 0:
		return Period{From: u.shift(c.Today, -count), To: c.Today}, 3
	case count > 0 && step > 0:
		return Period{From: c.Today, To: u.shift(c.Today, count), Coming: true}, 3
	case count > 0 && c.Ahead && text == "in":
		return oneDay(u.shift(c.Today, count)), 3
	}
	count, u = durationAt(words, i)
	switch {
	case count > 0 && ago[textAt(words, i+2)]:
		day := u.shift(c.Today, -count)
		return Period{From: day, To: day, Rough: u.days != 1}, 3
	case text == "a" && !beforeA[textAt(words, i-1)]: // "5,000 a month"
		return Period{}, 0
	case count > 0 && c.Ahead:
		return oneDay(u.shift(c.Today, count)), 2
	case count > 0:
		return Period{From: u.shift(c.Today, -count), To: c.Today}, 2
	case !stepped:
		return Period{}, 0
	}
	length := 2
	next := textAt(words, i+1)
	if kindsOfYear[next] && units[textAt(words, i+2)] == aYear {
		length = 3
	}
	u, named := units[Stem(textAt(words, i+length-1))]
	switch {
	case !named || strings.HasSuffix(next, "s"):
		return Period{}, 0
	case text == "past" && length == 2:
		return Period{From: u.shift(c.Today, -1), To: c.Today}, length
	}
	return c.stepped(u, step, next == "calendar"), length
}

// durationAt reads two words such as "3 months". The count is zero if they are no duration.
func durationAt(words []Word, i int) (count int, u unit) {
	u, named := units[Stem(textAt(words, i+1))]
	if !named {
		return 0, u
	}
	return max(countOf(textAt(words, i)), counts[textAt(words, i)]), u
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
	if text == "" || len(text) > 3 || strings.Trim(text, "0123456789") != "" {
		return spelt(text)
	}
	count, _ := strconv.Atoi(text)
	return count
}
