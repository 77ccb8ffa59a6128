package figures

import (
	"regexp"

	"agent-gateway/domain/shared/money"
)

// Currency is a currency as a provider spells it. Case matters: GBp is pence, and GBP pounds.
type Currency string

var (
	minorUnits = map[Currency]string{"GBp": "GBP", "GBX": "GBP", "ZAc": "ZAR", "ZAC": "ZAR", "ILA": "ILS"}
	isoCode    = regexp.MustCompile(`^[A-Z]{3}$`)
	hundredth  = money.Must("0.01")
)

// IsMinor reports whether amounts are in hundredths of the ISO currency.
func (c Currency) IsMinor() bool { return minorUnits[c] != "" }

// ISO returns the ISO code, or nothing if c is no currency.
func (c Currency) ISO() string {
	switch {
	case c.IsMinor():
		return minorUnits[c]
	case isoCode.MatchString(string(c)):
		return string(c)
	}
	return ""
}

// Whole converts an amount in c to whole units of its ISO currency.
func (c Currency) Whole(n Number) Number {
	if c.IsMinor() {
		n.Value = n.Value.Mul(hundredth)
	}
	return n
}
