package language

import (
	"strconv"
	"strings"
	"time"

	"agent-gateway/domain/shared/calendar"
)

// monthOf reads a month's name, its first three letters or "sept". Anything else is zero.
func monthOf(text string) time.Month {
	if text == "sept" {
		return time.September
	}
	for month := time.January; month <= time.December; month++ {
		name := strings.ToLower(month.String())
		if text == name || text == name[:3] {
			return month
		}
	}
	return 0
}

// dayOf reads "3" or "3rd". Anything else is zero.
func dayOf(text string) int {
	if text == "" || text[0] > '9' {
		return 0
	}
	if day := countOf(strings.TrimRight(text, "stndrh")); day <= 31 {
		return day
	}
	return 0
}

// beforeMay are the words after which "may" is the month, and not the verb.
var beforeMay = set("in since of from until till during for last before after to")

// date reads "2025-03-31", "31/03/2025", "31st March 2025", "March 31, 2025" and "March".
func (c Calendar) date(words []Word, i int) (Period, int) {
	if day, written := numericDate(words[i].Text); written {
		return oneDay(day), 1
	}
	day := dayOf(words[i].Text)
	next := i
	if day > 0 {
		next++
	}
	month := monthOf(textAt(words, next))
	next++
	if month == 0 {
		return Period{}, 0
	}
	dayOrYear := day == 0 && c.shortYear(textAt(words, next)) > 0
	if day == 0 {
		day = dayOf(textAt(words, next))
		if day > 0 {
			next++
		}
	}
	year, _ := strconv.Atoi(textAt(words, next))
	if day > 0 && !words[next-1].Pause && !counted[textAt(words, next+1)] { // "31 Mar 25"
		year = max(year, c.shortYear(textAt(words, next)))
	}
	if year > 1900 && year < 2100 {
		return daysOf(year, month, day), next + 1 - i
	}
	if month == time.May && day == 0 && !beforeMay[textAt(words, i-1)] {
		return Period{}, 0
	}
	year = c.Today.Time().Year()
	p := daysOf(year, month, day)
	if c.Ahead && p.To < c.Today {
		year++
	} else if !c.Ahead && p.From > c.Today {
		year--
	}
	p = daysOf(year, month, day)
	p.Unclear = dayOrYear
	return p, next - i
}

// shortYear reads "25" as 2025, if that is a year that a question could be about. Anything else is zero.
func (c Calendar) shortYear(text string) int {
	const back, ahead = 7, 2
	year := 2000 + countOf(text)
	if now := c.Today.Time().Year(); len(text) != 2 || year < now-back || year > now+ahead {
		return 0
	}
	return year
}

var dateSeparators = strings.NewReplacer("/", "-", ".", "-")

// numericDate reads a date in digits, with the year first or else the day first.
func numericDate(text string) (calendar.Date, bool) {
	if len(text) < len("1-1-25") || text[0] > '9' {
		return 0, false
	}
	text = dateSeparators.Replace(text)
	for _, layout := range [...]string{"2006-1-2", "2-1-2006", "2-1-06"} {
		if t, err := time.Parse(layout, text); err == nil {
			return calendar.DateOf(t), true
		}
	}
	return 0, false
}

func oneDay(day calendar.Date) Period { return Period{From: day, To: day} }

// daysOf is one day, or with no day the month. A day past the month's end is its last.
func daysOf(year int, month time.Month, day int) Period {
	first := calendar.NewDate(year, month, 1)
	last := calendar.NewDate(year, month+1, 0)
	if day > 0 {
		first = min(first.AddDays(day-1), last)
		last = first
	}
	return Period{From: first, To: last}
}
