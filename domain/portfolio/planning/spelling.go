package planning

import (
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// snakeCase reads "Step-up amount" as step_up_amount.
func snakeCase(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(text), func(r rune) bool {
		return r == ' ' || r == '-' || r == '_'
	}), "_")
}

const maxTextLength = 200

func readText(text string) (string, error) {
	text = strings.Join(strings.Fields(text), " ")
	if utf8.RuneCountInString(text) > maxTextLength || !utf8.ValidString(text) ||
		strings.ContainsFunc(text, unicode.IsControl) {
		return "", fmt.Errorf("it must be plain text of at most %d characters", maxTextLength)
	}
	return text, nil
}

var (
	percentSpelling = regexp.MustCompile(`^(\d{1,3}(?:\.\d{1,4})?) ?(%?)$`)
	mostPercent     = money.Int(60)
)

// readPercent reads "8.5" or "8.5%". A bare 0.12 is refused, since it may mean 12%.
func readPercent(text string) (money.Decimal, error) {
	parts := percentSpelling.FindStringSubmatch(text)
	if parts == nil || money.Must(parts[1]).GreaterThan(mostPercent) {
		return money.Zero, fmt.Errorf("%.40q is not a yearly percentage from 0 to %s, such as 8.5%%", text, mostPercent)
	}
	rate := money.Must(parts[1])
	if parts[2] == "" && rate.IsPos() && rate.LessThan(money.Int(1)) {
		return money.Zero, fmt.Errorf("%s could be %[1]s%% or %s%%; write the one that you mean, with its sign", text,
			rate.Mul(money.Int(100)))
	}
	return rate, nil
}

// readDate reads ISO dates, and those with the day first or the month in words.
func readDate(text string) (calendar.Date, error) {
	spaced := strings.Join(strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("-/., ", r) }), " ")
	for _, layout := range []string{
		"2006 1 2", "2 1 2006", "2 Jan 2006", "2 January 2006", "Jan 2 2006", "January 2 2006",
	} {
		day, err := time.Parse(layout, spaced)
		if err == nil && day.Year() >= 1950 && day.Year() <= 2100 {
			return calendar.DateOf(day), nil
		}
	}
	return 0, fmt.Errorf("%.40q is not a date from 1950 to 2100; write it as YYYY-MM-DD, or day first", text)
}
