package language

import (
	"regexp"
	"strconv"
	"strings"
	"time"

	"agent-gateway/domain/shared/calendar"
)

func monthOf(text string) time.Month {
	for month := time.January; month <= time.December && len(text) >= 3; month++ {
		name := month.String()
		if len(text) <= len(name) && (len(text) == 3 || len(text) == len(name) || text == "sept") &&
			strings.EqualFold(text, name[:len(text)]) {
			return month
		}
	}
	return 0
}

func dayOf(text string) int {
	if text == "" || text[0] > '9' {
		return 0
	}
	if day := countOf(strings.TrimRight(text, "stndrh")); day <= 31 {
		return day
	}
	return 0
}

var beforeMay = set("in since of from until till during for last before after to")

// date reads "2025-03-31", "31/03/2025", "31st March 2025", "March 31, 2025" and "March".
func (c Calendar) date(words []Word, i int) (Period, int) {
	text := words[i].Text
	if len(text) >= 6 && text[0] <= '9' {
		for _, layout := range [...]string{"2006-1-2", "2-1-2006", "2-1-06"} {
			if t, err := time.Parse(layout, strings.NewReplacer("/", "-", ".", "-").Replace(text)); err == nil {
				return Period{From: calendar.DateOf(t), To: calendar.DateOf(t)}, 1
			}
		}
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
	if day == 0 {
		day = dayOf(textAt(words, next))
		if day > 0 {
			next++
		}
	}
	year, _ := strconv.Atoi(textAt(words, next))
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
	return daysOf(year, month, day), next - i
}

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

var yearSpelling = regexp.MustCompile(`^(fy|ay|cy|)(?:20)?(\d\d)(?:[-/](?:20)?(\d\d))?$`)

// financialYear reads "2024-25", "FY25", "AY 2025-26" and, as a calendar year, "in 2024".
func (c Calendar) financialYear(words []Word, i int) (Period, int) {
	text := words[i].Text
	length := 1
	label := map[string]string{"financial": "fy", "fiscal": "fy", "assessment": "ay"}[text]
	if label != "" && textAt(words, i+1) == "year" {
		text = label
		length = 2
	}
	if text == "fy" || text == "ay" || text == "cy" {
		text = text + textAt(words, i+length)
		length = length + 1
	}
	last := text[len(text)-1]
	if last < '0' || last > '9' {
		return Period{}, 0
	}
	match := yearSpelling.FindStringSubmatch(text)
	if match == nil {
		return Period{}, 0
	}
	first, _ := strconv.Atoi(match[2])
	second, err := strconv.Atoi(match[3])
	year := calendar.FinancialYear(2000 + first)
	paired := err == nil
	switch {
	case paired && second != first+1:
		return Period{}, 0
	case match[1] == "cy" || match[1] == "" && !paired:
		if match[1] == "" && !c.isYear(words, i) {
			return Period{}, 0
		}
		return Period{
			From: calendar.NewDate(int(year), time.January, 1),
			To:   calendar.NewDate(int(year), time.December, 31),
		}, length
	case !paired: // FY25 ends in 2025.
		year--
	}
	if match[1] == "ay" {
		year--
	}
	return wholeYear(year), length
}

var beforeNumber = set("at rs sell sold buy bought selling of")

// isYear tells 2024 from 2,024 shares.
func (c Calendar) isYear(words []Word, i int) bool {
	before := textAt(words, i-1)
	after := textAt(words, i+1)
	year, _ := strconv.Atoi(words[i].Text)
	return year > 2000 && year <= c.Today.Time().Year()+40 && !counted[after] && !rupees[after] &&
		(!beforeNumber[before] || before == "of" && !c.Ahead)
}
