package ledger

import "agent-gateway/domain/shared/money"

// Ratio is New units for Old ones.
type Ratio struct {
	New money.Decimal `json:"new"`
	Old money.Decimal `json:"old"`
}

// IsZero reports whether no ratio was given.
func (r Ratio) IsZero() bool { return r == Ratio{} }

// Of returns the new units that a quantity of old ones gives.
func (r Ratio) Of(quantity money.Decimal) money.Decimal { return money.Scale(quantity, r.New, r.Old) }

// Inverse returns the ratio that undoes r.
func (r Ratio) Inverse() Ratio { return Ratio{New: r.Old, Old: r.New} }

// Equal reports whether the two come to the same, as 2:1 and 10:5 do.
func (r Ratio) Equal(other Ratio) bool { return r.New.Mul(other.Old).Equal(other.New.Mul(r.Old)) }

// Then returns the ratio of applying r and then next. A zero r changes nothing.
func (r Ratio) Then(next Ratio) Ratio {
	if r.IsZero() {
		return next
	}
	return Ratio{New: r.New.Mul(next.New), Old: r.Old.Mul(next.Old)}
}

func (r Ratio) String() string {
	if r.IsZero() {
		return ""
	}
	return r.New.String() + ":" + r.Old.String()
}
