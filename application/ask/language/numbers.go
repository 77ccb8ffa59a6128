package language

import (
	"strings"

	"agent-gateway/domain/shared/money"
)

// Number is a figure that a question gives.
type Number struct {
	Span
	Value money.Decimal
	Role  Role
}

// Role is what the words around a number make of it.
type Role int8

// The roles.
const (
	Quantity Role = iota
	Amount
	Price
	Percent
)

var (
	smallNumbers = map[string]int{
		"one":     1,
		"two":     2,
		"three":   3,
		"four":    4,
		"five":    5,
		"six":     6,
		"seven":   7,
		"eight":   8,
		"nine":    9,
		"ten":     10,
		"twelve":  12,
		"fifteen": 15,
		"twenty":  20,
		"thirty":  30,
		"forty":   40,
		"fifty":   50,
		"sixty":   60,
		"seventy": 70,
		"eighty":  80,
		"ninety":  90,
		"hundred": 100,
		"ek":      1,
		"das":     10,
		"sau":     100,
	}
	scales = map[string]int64{
		"":         1,
		"hundred":  100,
		"k":        1e3,
		"thousand": 1e3,
		"hazar":    1e3,
		"hazaar":   1e3,
		"l":        1e5,
		"lac":      1e5,
		"lacs":     1e5,
		"lakh":     1e5,
		"lakhs":    1e5,
		"cr":       1e7,
		"crore":    1e7,
		"crores":   1e7,
	}
	fractions   = map[string]int64{"half": 50, "aadha": 50, "aadhe": 50, "adha": 50}
	rupees      = set("rs inr rupee rupees rupaye worth")
	percents    = set("% percent pct")
	counted     = set("share shares unit units qty stock stocks quantity lots lot")
	beforePrice = set("at price hits reaches touches")
	perUnit     = set("each apiece per pe par")
)

// Numbers takes the numbers out of words: "1.25L", "₹50,000", "2 crore", "100 shares", "at 1,700", "5%", "half".
func Numbers(words []Word) (numbers []Number) {
	for i := range words {
		text := textAt(words, i)
		if percent, named := fractions[text]; named {
			numbers = append(numbers, Number{Span: Span{i, i + 1}, Value: money.Int(percent), Role: Percent})
		} else if n, found := numberAt(words, i, text); found {
			numbers = append(numbers, n)
			take(words[n.From:n.To])
		}
	}
	return numbers
}

func numberAt(words []Word, i int, text string) (Number, bool) {
	bare, hasRupeeSign := strings.CutPrefix(text, "rs")
	value, scale, found := figureIn(bare)
	next := textAt(words, i+1)
	count, spelt := smallNumbers[text]
	// "One" is a number only before a unit: "which one" has none.
	if spelt && (count > 1 || counted[next] || scales[next] > 1) {
		value = money.Int(int64(count))
		scale = 1
	} else if !found {
		return Number{}, false
	}
	n := Number{Span: Span{i, i + 1}, Value: value}
	if scale == 1 && scales[next] > 1 {
		scale = scales[next]
		n.To++
	}
	n.Value = n.Value.Mul(money.Int(scale))
	n.Role = roleOf(words, n.Span, hasRupeeSign || scale >= 1e3)
	return n, true
}

// figureIn reads digits, and the scale that may end the same word: "1.25l".
func figureIn(text string) (value money.Decimal, scale int64, found bool) {
	digits := strings.TrimRight(text, "abcdefghijklmnopqrstuvwxyz")
	scale = scales[text[len(digits):]]
	if digits == "" || len(digits) > 20 || scale == 0 {
		return value, 0, false
	}
	value, err := money.Parse(strings.ReplaceAll(digits, ",", ""))
	return value, scale, err == nil
}

func roleOf(words []Word, at Span, isMoney bool) Role {
	before := textAt(words, at.From-1)
	after := textAt(words, at.To)
	if rupees[before] {
		before = textAt(words, at.From-2)
		isMoney = true
	}
	if rupees[after] {
		after = textAt(words, at.To+1)
		isMoney = true
	} else if counted[after] && !rupees[textAt(words, at.From-1)] {
		return Quantity
	}
	switch {
	case percents[after]:
		return Percent
	case beforePrice[before], perUnit[after], before == "of" && textAt(words, at.From-2) == "price":
		return Price
	case isMoney:
		return Amount
	}
	return Quantity
}
