package narration

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"unicode"
)

// figure is a number as written, without its sign: prose says "a loss of 500" for -500.
type figure struct {
	value float64
	// step is the worth of its last digit.
	step float64
	// measured is true of an amount or a percentage.
	measured bool
	// dated is true of a day, a month or a year in a date. It cannot vouch for an amount or a percentage.
	dated bool
}

var (
	// numeral's groups are the currency, the digits, the scale and the percent sign.
	numeral = regexp.MustCompile(`(?i)` +
		`(₹ ?|\$|\b(?:rs\.?|inr|usd) ?)?` +
		`(\p{N}+(?:,\p{N}+)*(?:\.\p{N}+)?)` +
		`(?:\s?(lakh crore|crore|cr|lakh|lac|l|thousand|k|million|mn|m|billion|bn|b|trillion)s?\b)?` +
		`( ?%| ?per ?cent)?`)
	wholeNumber = regexp.MustCompile(`\d+`)
	date        = regexp.MustCompile(
		`\b\d{4}-\d\d(-\d\d(T[\d:.]+)?)?|\b\d\d? (Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)[a-z]* \d{4}`)
	// spelledOut finds figures in words, which cannot be checked against the evidence.
	spelledOut = regexp.MustCompile(`(?i)\b(zero|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|` +
		`(twen|thir|for|fif|six|seven|eigh|nine)ty|hundreds?|half|double[ds]?|triple[ds]?|twice|` +
		`(a|one) (per ?cent|thousand|lakh|crore|million|billion))\b`)
	scales = map[string]float64{
		"": 1, "k": 1e3, "thousand": 1e3, "l": 1e5, "lac": 1e5, "lakh": 1e5, "m": 1e6, "mn": 1e6, "million": 1e6,
		"cr": 1e7, "crore": 1e7, "b": 1e9, "bn": 1e9, "billion": 1e9, "trillion": 1e12, "lakh crore": 1e12,
	}
)

func figuresIn(text string) []figure {
	var found []figure
	withoutDates := date.ReplaceAllString(text, " ")
	for _, match := range numeral.FindAllStringSubmatch(withoutDates, -1) {
		digits := strings.ReplaceAll(match[2], ",", "")
		scale := scales[strings.ToLower(match[3])]
		value, err := strconv.ParseFloat(digits, 64)
		if err != nil { // Digits of another script, which then match nothing.
			value = math.NaN()
		}
		places := len(strings.TrimPrefix(strings.TrimLeftFunc(digits, unicode.IsDigit), "."))
		found = append(found, figure{
			value:    value * scale,
			step:     scale / math.Pow10(places),
			measured: match[1]+match[3]+match[4] != "",
		})
	}
	dates := strings.Join(date.FindAllString(text, -1), " ")
	for _, digits := range wholeNumber.FindAllString(dates, -1) {
		value, _ := strconv.ParseFloat(digits, 64)
		found = append(found, figure{value: value, dated: true})
	}
	return found
}

// states reports whether f is known, or a rounding of it that is within one percent.
func (f figure) states(known figure) bool {
	if known.dated {
		return !f.measured && f.value == known.value
	}
	const floatError = 1 + 1e-9
	tolerance := min(f.step/2, known.value/100)
	return math.Abs(f.value-known.value) <= tolerance*floatError
}
