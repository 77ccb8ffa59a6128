// Package options describes futures and options contracts, and reads their symbols.
// The packages below it trade, quote, price and judge them.
package options

import (
	"cmp"
	"strings"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Kind is what a contract delivers, in the exchanges' spelling.
type Kind string

// The kinds. Shares appear only as the cover of a call. A symbol that cannot be read has no Kind.
const (
	Call   Kind = "CE"
	Put    Kind = "PE"
	Future Kind = "FUT"
	Shares Kind = "SHARES"
)

// IsOption reports whether the kind has a strike.
func (k Kind) IsOption() bool { return k == Call || k == Put }

// Contract is one future or option. Contracts from NewContract compare with ==. Its JSON form is stored.
type Contract struct {
	Underlying string `json:"underlying"`
	// Expiry is zero when nothing has stated the day.
	Expiry calendar.Date `json:"expiry,omitzero"`
	Kind   Kind          `json:"kind"`
	Strike money.Decimal `json:"strike,omitzero"`
}

// NewContract drops the strike's trailing zeros, since == tells 440 from 440.00.
func NewContract(underlying string, expiry calendar.Date, kind Kind, strike money.Decimal) Contract {
	c := Contract{Underlying: underlying, Expiry: expiry, Kind: kind}
	if kind.IsOption() {
		c.Strike = money.Must(strike.String())
	}
	return c
}

// String writes "NIFTY 16 Sep 2025 25000 CE", which ParseSymbol reads back.
func (c Contract) String() string {
	words := []string{c.Underlying}
	if !c.Expiry.IsZero() && c.Kind != Shares {
		words = append(words, c.Expiry.Time().Format(spelledDate))
	}
	if c.Kind.IsOption() {
		words = append(words, c.Strike.String())
	}
	return strings.TrimSpace(strings.Join(append(words, string(c.Kind)), " "))
}

// ValueAt is what one unit is worth at expiry with the underlying at that price.
func (c Contract) ValueAt(underlying money.Decimal) money.Decimal {
	switch c.Kind {
	case Call:
		return money.Max(underlying.Sub(c.Strike), money.Zero)
	case Put:
		return money.Max(c.Strike.Sub(underlying), money.Zero)
	}
	return underlying
}

// Compare orders by expiry, underlying, strike and kind.
func (c Contract) Compare(other Contract) int {
	return cmp.Or(cmp.Compare(c.Expiry, other.Expiry), cmp.Compare(c.Underlying, other.Underlying),
		c.Strike.Cmp(other.Strike), cmp.Compare(c.Kind, other.Kind))
}
