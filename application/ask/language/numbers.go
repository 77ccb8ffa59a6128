package language

import (
	"slices"
	"strings"

	"agent-gateway/domain/shared/money"
)

// Number is a figure that a question gives.
type Number struct {
	Value money.Decimal
	Role  Role
	// InRupees says that the words make it so.
	InRupees bool
}

// Role is what the words around a number make of it.
type Role string

// The roles.
const (
	Quantity Role = "quantity"
	Amount   Role = "amount"
	Price    Role = "price"
	Percent  Role = "percent"
	Version  Role = "version"
)

var (
	ones = strings.Fields(`one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
		sixteen seventeen eighteen nineteen`)
	tens   = strings.Fields("ten twenty thirty forty fifty sixty seventy eighty ninety hundred")
	scales = map[string]int64{
		"": 1, "hundred": 100,
		"k": 1e3, "thousand": 1e3, "hazar": 1e3, "hazaar": 1e3,
		"l": 1e5, "lac": 1e5, "lacs": 1e5, "lakh": 1e5, "lakhs": 1e5,
		"cr": 1e7, "crore": 1e7, "crores": 1e7,
	}
	halves      = set("half aadha aadhe adha")
	rupees      = set("rs inr rupee rupees rupaye worth")
	currency    = set("rs inr rupee rupees rupaye")
	hindi       = map[string]int{"das": 10, "pachees": 25, "tees": 30, "pachas": 50, "pachaas": 50, "sau": 100}
	percents    = set("% percent pct")
	counted     = set("share shares unit units qty stock stocks quantity lots lot")
	beforePrice = set("at price hits reaches touches")
	toPrice     = set("price_of gets_to goes_to rises_to falls_to drops_to climbs_to recovers_to")
	perUnit     = set("each apiece per pe par")
	// The figure in "Form 67" or "ITR 2" is a name.
	beforeLabel = set("form itr section sec u/s rule tier schedule table level tds challan itns")
)

// spelt reads a number in letters. Anything else is zero.
func spelt(text string) int {
	return max(1+slices.Index(ones, text), 10*(1+slices.Index(tens, text)), hindi[text])
}

// NumberAt reads "1.25L", "2 crore", "100", "5%" or "half", and says how many words that took.
func NumberAt(words []Word, i int) (n Number, length int) {
	text := words[i].Text
	if beforeLabel[textAt(words, i-1)] {
		return n, 0
	}
	if halves[text] && !strings.HasPrefix(textAt(words, i+1), "year") {
		return Number{Value: money.Int(50), Role: Percent}, 1
	}
	bare, hasRupeeSign := strings.CutPrefix(text, "rs")
	value, scale, found := figureIn(bare)
	next := textAt(words, i+1)
	count := spelt(text)
	// "One" is a number only before a scale or "share": "which one" has none.
	if count > 1 || count == 1 && (next == "share" || scales[next] > 1) {
		value = money.Int(int64(count))
		scale = 1
	} else if !found {
		return n, 0
	}
	length = 1
	if count >= 20 && count < 100 && spelt(next) > 0 && spelt(next) < 10 { // "twenty five"
		value = money.Int(int64(count + spelt(next)))
		length++
		next = textAt(words, i+length)
	}
	if scale == 1 && scales[next] > 1 {
		scale = scales[next]
		length++
	}
	n.Value = value.Mul(money.Int(scale))
	n.Role = roleOf(words, i, i+length, hasRupeeSign || scale >= 1e3)
	n.InRupees = hasRupeeSign || scale >= 1e5 || currency[textAt(words, i-1)] || currency[textAt(words, i+length)]
	if percents[textAt(words, i+length)] {
		length++
	}
	return n, length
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

func roleOf(words []Word, from, to int, isMoney bool) Role {
	before := textAt(words, from-1)
	after := textAt(words, to)
	if rupees[before] {
		before = textAt(words, from-2)
		isMoney = true
	}
	if rupees[after] {
		after = textAt(words, to+1)
		isMoney = true
	} else if counted[after] && !rupees[textAt(words, from-1)] {
		return Quantity
	}
	switch {
	case before == "version":
		return Version
	case percents[after]:
		return Percent
	case beforePrice[before], perUnit[after], toPrice[textAt(words, from-2)+"_"+before]:
		return Price
	case isMoney:
		return Amount
	}
	return Quantity
}
