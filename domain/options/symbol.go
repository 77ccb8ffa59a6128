package options

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Symbol is what a trading symbol says of its contract.
type Symbol struct {
	Contract
	// Month is the first day of the month of expiry. A monthly symbol says no more than that.
	Month   calendar.Date
	Monthly bool
}

const (
	spelledDate  = "2 Jan 2006"
	weeklyMonths = "123456789OND"
	months       = "JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC"
	nameLetters  = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789&_-"
	strikeDigits = 7
	strikeShape  = `[1-9]\d{0,6}(?:\.\d{1,4})?|0\.\d{0,3}[1-9]0{0,3}`
)

var (
	monthlyShape = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([A-Z0-9&_-]+)(\d\d)(` + months + `)(?:(` + strikeShape + `)(CE|PE)|FUT)$`)
	})
	// weeklyTail follows the name: year, month, day and terms.
	weeklyTail = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([1-4]\d)([1-9OND])([0-3]\d)(?:(` + strikeShape + `)(CE|PE)|FUT)$`)
	})
	spelledShape = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?:OPT |FUT )?([A-Z0-9&_-]+) (\d\d? (?:` + months + `) \d{4})(?: (` + strikeShape +
			`) (CE|PE)| FUT)?$`)
	})
)

// ParseSymbol reads the symbols of NSE, BSE and MCX (NIFTY25SEPFUT, ICICIBANK20JUN440CE, NIFTY20O2212350CE)
// and the spelled form of Contract.String. A stated expiry stands; without one, a monthly symbol has none,
// since holidays and changes of rule move the day.
func ParseSymbol(text string, expiry calendar.Date) (symbol Symbol, ok bool) {
	text = strings.ToUpper(text)
	if !strings.HasSuffix(text, "E") && !strings.Contains(text, "FUT") {
		return symbol, false
	}
	// Most symbols in an active book are weekly, and end in more digits than any strike has.
	stem := text[:max(len(text)-2, 0)]
	lastDigits := len(stem) - len(strings.TrimRight(stem, "0123456789"))
	if lastDigits > strikeDigits {
		return parseWeekly(text, expiry)
	}
	if parts := monthlyShape().FindStringSubmatch(text); parts != nil {
		month := time.Month(strings.Index(months, parts[3])/len("JAN|") + 1)
		return Symbol{
			Contract: contractOf(parts[1], expiry, parts[4], parts[5]),
			Month:    calendar.NewDate(2000+number(parts[2]), month, 1),
			Monthly:  true,
		}, true
	}
	if parts := spelledShape().FindStringSubmatch(text); parts != nil {
		day, err := time.Parse(spelledDate, parts[2])
		contract := contractOf(parts[1], cmp.Or(expiry, calendar.DateOf(day)), parts[3], parts[4])
		return dated(contract), err == nil
	}
	return parseWeekly(text, expiry)
}

// parseWeekly tries each place where the name could end, since names such as NIFTYNXT50 end in digits.
// The reading that agrees with the stated expiry wins, and else the shortest name.
func parseWeekly(text string, expiry calendar.Date) (symbol Symbol, ok bool) {
	for cut := 1; cut < len(text) && strings.IndexByte(nameLetters, text[cut-1]) >= 0; cut++ {
		if text[cut] < '1' || text[cut] > '4' {
			continue
		}
		parts := weeklyTail().FindStringSubmatch(text[cut:])
		if parts == nil {
			continue
		}
		month := time.Month(strings.Index(weeklyMonths, parts[2]) + 1)
		day := calendar.NewDate(2000+number(parts[1]), month, number(parts[3]))
		isRealDay := day.Time().Day() == number(parts[3])
		if isRealDay && (!ok || day == expiry) {
			symbol = dated(contractOf(text[:cut], cmp.Or(expiry, day), parts[4], parts[5]))
			ok = true
		}
		if ok && (expiry.IsZero() || day == expiry) {
			break
		}
	}
	return symbol, ok
}

func contractOf(underlying string, expiry calendar.Date, strike, kind string) Contract {
	if kind == "" {
		return NewContract(underlying, expiry, Future, money.Zero)
	}
	return NewContract(underlying, expiry, Kind(kind), money.Must(strike))
}

// dated is the symbol of a contract whose day of expiry is known.
func dated(c Contract) Symbol { return Symbol{Contract: c, Month: MonthOf(c.Expiry)} }

// MonthOf returns the first day of the month.
func MonthOf(day calendar.Date) calendar.Date { return day.AddDays(1 - day.Time().Day()) }

func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
