// Package thesis holds why an investor owns a company, as claims that can be measured, and how far each has drifted.
package thesis

import "agent-gateway/domain/research/company"

// Side is where a claim says that a measure stays.
type Side string

// The sides.
const (
	Above   Side = "above"
	AtLeast Side = "at_least"
	Under   Side = "under"
	AtMost  Side = "at_most"
)

// IsFloor reports whether higher is safer.
func (s Side) IsFloor() bool { return s == Above || s == AtLeast }

// Claim is a bound on a measure. Its JSON form is stored.
type Claim struct {
	Measure company.Measure `json:"metric"`
	Side    Side            `json:"side"`
	// Limit is in the measure's own unit, to two places.
	Limit float64 `json:"limit"`
}

// String is the claim in words that ParseClaim reads back.
func (c Claim) String() string {
	return Label(c.Measure) + " stays " + sideInWords[c.Side] + " " + Quote(c.Measure, c.Limit)
}

var sideInWords = map[Side]string{Above: "above", AtLeast: "at or above", Under: "under", AtMost: "at or under"}

// room is how far value is on the safe side of the limit.
func (c Claim) room(value float64) float64 {
	if c.Side.IsFloor() {
		return value - c.Limit
	}
	return c.Limit - value
}

// HoldsAt reports whether the claim is true of value.
func (c Claim) HoldsAt(value float64) bool {
	return c.room(value) > 0 || value == c.Limit && (c.Side == AtLeast || c.Side == AtMost)
}
