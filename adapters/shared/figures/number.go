// Package figures turns the numbers in a provider's response into facts and snapshots, leaving out what is unknown.
package figures

import (
	"bytes"
	"encoding/json"
	"math"
	"strconv"

	"agent-gateway/domain/shared/money"
)

// Number is a figure that may be unknown, and remembers the fields that it came from.
type Number struct {
	Value   money.Decimal
	Known   bool
	Field   string
	Derived bool
}

// Parse reads a plain or scientific decimal. Anything else, such as "NA" or "Infinity", is unknown.
func Parse(text string) Number {
	value, err := money.Parse(text)
	if err != nil {
		// Only a float writes an exponent or more places than a Decimal holds, so nothing exact is lost.
		float, floatErr := strconv.ParseFloat(text, 64)
		if floatErr != nil || math.IsNaN(float) || math.Abs(float) > 1e30 {
			return Number{}
		}
		if value, err = money.Parse(strconv.FormatFloat(float, 'f', -1, 64)); err != nil {
			value, err = money.Parse(strconv.FormatFloat(float, 'f', 19, 64))
		}
	}
	return Number{Value: value, Known: err == nil}
}

// UnmarshalJSON reads a number that is bare, quoted, or Yahoo's {"raw": 1.5}.
// Any other value is unknown: one odd figure must not void the rest of a response.
func (n *Number) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte("{")) {
		var wrapped struct{ Raw json.RawMessage }
		if err := json.Unmarshal(data, &wrapped); err != nil {
			return err
		}
		data = wrapped.Raw
	}
	*n = Parse(string(bytes.Trim(data, `" `)))
	return nil
}

// If makes n unknown unless it can be trusted.
func (n Number) If(trusted bool) Number {
	n.Known = n.Known && trusted
	return n
}

// NonZero is for fields in which a provider writes 0 for what it lacks.
func (n Number) NonZero() Number { return n.If(!n.Value.IsZero()) }

// Positive makes all but a value above zero unknown.
func (n Number) Positive() Number { return n.If(n.Value.IsPos()) }

// Or returns n if it is known, else other.
func (n Number) Or(other Number) Number {
	if n.Known {
		return n
	}
	return other
}

// Abs drops the sign, which providers do not agree on for spending.
func (n Number) Abs() Number {
	n.Value = n.Value.Abs()
	return n
}

// Percent turns a fraction into a percentage.
func (n Number) Percent() Number {
	n.Value = n.Value.Mul64(100)
	return n
}

// Pointer returns nil for an unknown.
func (n Number) Pointer() *money.Decimal {
	if !n.Known {
		return nil
	}
	return &n.Value
}

// Plus is known when both terms are.
func (n Number) Plus(other Number) Number { return n.derive(n.Value.Add(other.Value), " + ", other) }

// Minus is known when both terms are.
func (n Number) Minus(other Number) Number { return n.derive(n.Value.Sub(other.Value), " - ", other) }

// Over is a ratio to six places, known when both terms are and the divisor is not zero.
func (n Number) Over(other Number) Number {
	quotient, err := n.Value.Div(other.Value)
	return n.derive(quotient.RoundBank(6), " / ", other).If(err == nil)
}

func (n Number) derive(value money.Decimal, operator string, other Number) Number {
	if !n.Known || !other.Known {
		return Number{}
	}
	return Number{Value: value, Known: true, Field: n.Field + operator + other.Field, Derived: true}
}

// Sum adds the known parts, and is unknown when none is.
func Sum(parts ...Number) (sum Number) {
	for _, part := range parts {
		switch {
		case !sum.Known:
			sum = part
		case part.Known:
			sum = sum.Plus(part)
		}
	}
	return sum
}

// Lines holds a statement's figures under the provider's own names.
type Lines map[string]Number

// Get returns the first of the named figures that is known.
func (l Lines) Get(names ...string) Number {
	for _, name := range names {
		if n := l[name]; n.Known {
			n.Field = name
			return n
		}
	}
	return Number{}
}

// Labelled is a JSON object of figures among which stand a few texts, such as a date or a currency.
type Labelled[T any] struct {
	Lines  Lines
	Labels T
}

// UnmarshalJSON reads the object both ways.
func (l *Labelled[T]) UnmarshalJSON(data []byte) error {
	if err := json.Unmarshal(data, &l.Labels); err != nil {
		return err
	}
	return json.Unmarshal(data, &l.Lines)
}
