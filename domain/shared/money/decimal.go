// Package money holds the exact numbers of the product: amounts, prices and quantities.
package money

import "github.com/quagmt/udecimal"

// Decimal is exact to 19 places and travels in JSON as a string.
// Compare with Cmp or Equal: == tells 1.5 from 1.50.
type Decimal = udecimal.Decimal

// Zero is the zero value of Decimal.
var Zero Decimal

// Parse reads a plain decimal such as "-12.50".
func Parse(text string) (Decimal, error) { return udecimal.Parse(text) }

// Must is Parse for constants.
func Must(text string) Decimal { return udecimal.MustParse(text) }

// Int converts a whole number.
func Int(n int64) Decimal { return udecimal.MustFromInt64(n, 0) }

// Min returns the smaller of a and b.
func Min(a, b Decimal) Decimal {
	if b.LessThan(a) {
		return b
	}
	return a
}

// Max returns the larger of a and b.
func Max(a, b Decimal) Decimal {
	if b.GreaterThan(a) {
		return b
	}
	return a
}

// Paise rounds to two places, halves away from zero. Every amount is rounded here.
func Paise(d Decimal) Decimal { return d.RoundHAZ(2) }

// Scale returns value × part ÷ whole, cut at 19 places. whole must not be zero.
func Scale(value, part, whole Decimal) Decimal {
	scaled, err := value.Mul(part).Div(whole)
	if err != nil {
		panic("money: scaling by a zero whole")
	}
	return scaled
}

// Share returns the paise of amount that belong to part out of whole.
// The whole gets the amount untouched, so taking shares of what is left never loses a paisa.
func Share(amount, part, whole Decimal) Decimal {
	if amount.IsZero() || part.Equal(whole) {
		return amount
	}
	return Paise(Scale(amount, part, whole))
}

// Percent returns rate percent of amount, unrounded.
func Percent(amount, rate Decimal) Decimal { return amount.Mul(rate).Mul(hundredth) }

var hundredth = Must("0.01")
