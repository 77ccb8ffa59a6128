package language

import (
	"regexp"
	"strconv"
	"time"

	"agent-gateway/domain/shared/calendar"
)

var (
	yearSpelling = regexp.MustCompile(`^(fy|ay|cy|py|)(20)?(\d\d)(?:[-/](?:20)?(\d\d))?$`)
	// yearKinds has what each kind of year is called. The "previous year" of the Act is the financial one.
	yearKinds = map[string]string{
		"fy": "fy", "f y": "fy", "financial year": "fy", "fiscal year": "fy", "fiscal": "fy", "tax year": "fy",
		"py": "fy", "previous year": "fy", "ay": "ay", "a y": "ay", "assessment year": "ay",
		"cy": "cy", "calendar year": "cy", "calendar": "cy",
	}
	beforeNumber = set("at rs sell sold buy bought selling of")
)

// financialYear reads "2024-25", "FY25", "2025-26 AY" and, as a calendar year, "in 2024".
func (c Calendar) financialYear(words []Word, i int) (Period, int) {
	kind, length := kindOfYear(words, i)
	match := yearSpelling.FindStringSubmatch(textAt(words, i+length))
	if match == nil {
		return Period{}, 0
	}
	if match[1] != "" {
		kind = yearKinds[match[1]]
	}
	first, _ := strconv.Atoi(match[3])
	length++
	paired := match[4] != ""
	if paired && countOf(match[4]) != first+1 {
		return Period{}, 0
	}
	isWhole := kind != "" || match[2] != ""
	if more := nextYearAt(words, i+length, first); !paired && isWhole && more > 0 && textAt(words, i-1) != "from" {
		paired = true
		length += more
	}
	// In "2024-25, FY 2025-26", the kind is of the year after it.
	if after, more := kindOfYear(words, i+length); kind == "" && paired && !startsYear(words, i+length+more) {
		kind = after
		length += more
	}
	year := calendar.FinancialYear(2000 + first)
	switch {
	case kind == "" && !paired && !c.isYear(words, i):
		return Period{}, 0
	case kind == "cy" || kind == "" && !paired:
		from := calendar.NewDate(int(year), time.January, 1)
		return Period{From: from, To: from.AddMonths(12) - 1}, length
	case !paired: // FY25 ends in 2025.
		year--
	}
	if kind != "ay" {
		return wholeYear(year), length
	}
	p := wholeYear(year - 1)
	p.Unclear = !paired
	return p, length
}

func kindOfYear(words []Word, i int) (kind string, length int) {
	if kind := yearKinds[textAt(words, i)+" "+textAt(words, i+1)]; kind != "" {
		return kind, 2
	}
	if kind := yearKinds[textAt(words, i)]; kind != "" {
		return kind, 1
	}
	return "", 0
}

func startsYear(words []Word, i int) bool { return yearSpelling.MatchString(textAt(words, i)) }

// nextYearAt reads the rest of "2024 25" or "2024 to 2025", and says how many words that is.
func nextYearAt(words []Word, i, first int) int {
	length := 1
	if textAt(words, i) == "to" {
		length++
	}
	second, _ := strconv.Atoi(textAt(words, i+length-1))
	if second != first+1 && second != 2000+first+1 || monthOf(textAt(words, i+length)) != 0 {
		return 0
	}
	return length
}

// isYear tells 2024 from 2,024 shares.
func (c Calendar) isYear(words []Word, i int) bool {
	before := textAt(words, i-1)
	after := textAt(words, i+1)
	year, _ := strconv.Atoi(words[i].Text)
	plausible := year > 2000 && year <= c.Today.Time().Year()+40
	hasUnit := counted[after] || rupees[after]
	// "Dividends of 2024" names a year, but "if I sell at a price of 2024" does not.
	followsTrade := beforeNumber[before] && (before != "of" || c.Ahead)
	return plausible && !hasUnit && !followsTrade
}
