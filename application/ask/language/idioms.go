package language

import (
	"regexp"
	"strconv"
	"strings"

	"agent-gateway/domain/shared/calendar"
)

var (
	shortSpan  = regexp.MustCompile(`^([1-9]\d?)([dwmy])$`)
	shortUnits = map[string]unit{"d": {days: 1}, "w": {days: 7}, "m": {months: 1}, "y": aYear}
	beforeThe  = set("over for during in on")
	ending     = set("ended ending")
)

// idiom reads the periods that follow no pattern: "YTD", "1M", "over the week", "the year ended March 2025".
func (c Calendar) idiom(words []Word, i int) (Period, int) {
	text := words[i].Text
	next := textAt(words, i+1)
	twoAfter := next + " " + textAt(words, i+2)
	thisYear := c.Today.FinancialYear()
	rolling := func(u unit, count int) Period { return Period{From: u.shift(c.Today, -count), To: c.Today} }
	u, isUnit := units[Stem(text)]
	short := shortSpan.FindStringSubmatch(text)
	switch {
	case text == "ytd" || text == "fytd":
		return wholeYear(thisYear), 1
	case text == "kal" && textAt(words, i-1) != "aaj": // It is both yesterday and tomorrow.
		if c.Ahead {
			return oneDay(c.Today + 1), 1
		}
		return oneDay(c.Today - 1), 1
	case text+" "+twoAfter == "last to last":
		if u, isUnit := units[textAt(words, i+3)]; isUnit {
			return c.stepped(u, -2, false), 4
		}
	case text == "mtd":
		return c.stepped(units["month"], 0, false), 1
	case short != nil:
		count, _ := strconv.Atoi(short[1])
		return rolling(shortUnits[short[2]], count), 1
	case text == "the" && beforeThe[textAt(words, i-1)]:
		return c.theUnit(words, i)
	case !isUnit:
	case twoAfter == "to date":
		return c.stepped(u, 0, false), 3
	case twoAfter == "before last":
		return c.stepped(u, -2, false), 3
	case next == "bhar":
		return rolling(u, 1), 2
	case twoAfter == "gone by":
		return c.stepped(u, -1, false), 3
	case (ending[next] || next == "to" && u == aYear) && i+2 < len(words):
		if textAt(words, i-1) == "half" {
			u.months /= 2
		}
		if last, length := c.date(words, i+2); length > 0 {
			return Period{From: u.shift(last.To+1, -1), To: last.To, Unclear: last.Unclear}, 2 + length
		}
	}
	return Period{}, 0
}

// theUnit reads "over the month", which ends today, and "for the year", which is the financial one.
func (c Calendar) theUnit(words []Word, i int) (Period, int) {
	name := textAt(words, i+1)
	u, isUnit := units[name]
	after := textAt(words, i+2)
	goesOn := after != "" && (after[0] <= '9' || ending[after] || set("of to before ahead end gone fy ay")[after])
	switch {
	case !isUnit || name == "day" || goesOn && !words[i+1].Pause:
		return Period{}, 0
	case u == aYear && words[i-1].Text != "over":
		return wholeYear(c.Today.FinancialYear()), 2
	}
	return Period{From: u.shift(c.Today, -1), To: c.Today}, 2
}

// quarter reads "Q2" and "H1 FY26". They are parts of the financial year.
// With no year, it is the last such one to have begun.
func (c Calendar) quarter(words []Word, i int) (Period, int) {
	text := words[i].Text
	months := 3
	length := 1
	var nth int
	switch {
	case len(text) == 2 && text[0] == 'q' && strings.Contains("1234", text[1:]):
		nth = int(text[1] - '0')
	case text == "h1" || text == "h2":
		nth = int(text[1] - '0')
		months = 6
	default:
		return c.quarterEnding(words, i)
	}
	from := func(year calendar.FinancialYear) calendar.Date { return year.Start().AddMonths(months * (nth - 1)) }
	year := c.Today.FinancialYear()
	if from(year) > c.Today {
		year--
	}
	at := i + length
	if textAt(words, at) == "of" {
		at++
	}
	if at < len(words) {
		named, namedLength := c.bare(words, at)
		if whole, isYear := named.Year(); isYear {
			year = whole
			length = at + namedLength - i
		}
	}
	return Period{From: from(year), To: from(year).AddMonths(months) - 1}, length
}

// quarterEnding reads "the December quarter" and "the December 2025 quarter".
func (c Calendar) quarterEnding(words []Word, i int) (Period, int) {
	month, length := c.date(words, i)
	if length == 0 || month.From == month.To || textAt(words, i+length) != "quarter" {
		return Period{}, 0
	}
	return Period{From: month.From.AddMonths(-2), To: month.To}, length + 1
}

// firstOfDays reads the 1 of "1 to 15 December" as a day of that month.
func (c Calendar) firstOfDays(words []Word, i int) (Period, int) {
	day := dayOf(textAt(words, i))
	joint := textAt(words, i+1)
	isRange := rangeWords[joint] || joint == "and" && textAt(words, i-1) == "between"
	if day == 0 || !isRange || dayOf(textAt(words, i+2)) <= day {
		return Period{}, 0
	}
	last, length := c.date(words, i+2)
	if length == 0 {
		return Period{}, 0
	}
	return oneDay(last.To.AddDays(day - last.To.Time().Day())), 1
}
