package strategies

import (
	"cmp"
	"slices"
	"strings"

	"agent-gateway/domain/options"
)

// Strategy names the shape that legs form.
type Strategy string

// The strategies that other rules refer to. shapes has them all.
const (
	BullCallSpread Strategy = "BULL_CALL_SPREAD"
	BearCallSpread Strategy = "BEAR_CALL_SPREAD"
	BullPutSpread  Strategy = "BULL_PUT_SPREAD"
	BearPutSpread  Strategy = "BEAR_PUT_SPREAD"
	LongStraddle   Strategy = "LONG_STRADDLE"
	IronCondor     Strategy = "IRON_CONDOR"
	CoveredCall    Strategy = "COVERED_CALL"
	Custom         Strategy = "CUSTOM"
)

// shapes lists legs by rising strike, puts first: the side, a 2 for double the size, and the kind,
// with U for a future or shares. An equals sign joins legs of one strike.
var shapes = map[string]Strategy{
	"+C":          "LONG_CALL",
	"-C":          "SHORT_CALL",
	"+P":          "LONG_PUT",
	"-P":          "SHORT_PUT",
	"+U":          "LONG_FUTURE",
	"-U":          "SHORT_FUTURE",
	"+C -C":       BullCallSpread,
	"-C +C":       BearCallSpread,
	"+P -P":       BullPutSpread,
	"-P +P":       BearPutSpread,
	"+P=+C":       LongStraddle,
	"-P=-C":       "SHORT_STRADDLE",
	"+P +C":       "LONG_STRANGLE",
	"-P -C":       "SHORT_STRANGLE",
	"+C +P":       "LONG_STRANGLE",
	"-C -P":       "SHORT_STRANGLE",
	"-P=+C":       "SYNTHETIC_LONG",
	"+P=-C":       "SYNTHETIC_SHORT",
	"-P +C":       "RISK_REVERSAL",
	"+P -C":       "RISK_REVERSAL",
	"+C -2C":      "CALL_RATIO_SPREAD",
	"-2P +P":      "PUT_RATIO_SPREAD",
	"-C +2C":      "CALL_BACKSPREAD",
	"+2P -P":      "PUT_BACKSPREAD",
	"+C -2C +C":   "LONG_BUTTERFLY",
	"+P -2P +P":   "LONG_BUTTERFLY",
	"-C +2C -C":   "SHORT_BUTTERFLY",
	"-P +2P -P":   "SHORT_BUTTERFLY",
	"+C -C -C +C": "LONG_CONDOR",
	"+P -P -P +P": "LONG_CONDOR",
	"-C +C +C -C": "SHORT_CONDOR",
	"-P +P +P -P": "SHORT_CONDOR",
	"+P -P -C +C": IronCondor,
	"-P +P +C -C": "REVERSE_IRON_CONDOR",
	"+P -P=-C +C": "IRON_BUTTERFLY",
	"-P +P=+C -C": "REVERSE_IRON_BUTTERFLY",
	"+U -C":       CoveredCall,
	"+U +P":       "PROTECTIVE_PUT",
	"+U +P -C":    "COLLAR",
	"-U -P":       "COVERED_PUT",
	"-U +C":       "PROTECTIVE_CALL",
}

var kindLetters = map[options.Kind]string{options.Call: "C", options.Put: "P", options.Future: "U", options.Shares: "U"}

// Strategy names the legs, or calls them Custom.
func (legs Legs) Strategy() Strategy {
	if len(legs) == 0 || legs[0].Kind == "" {
		return Custom
	}
	if slices.ContainsFunc(legs, func(leg Leg) bool { return leg.Expiry != legs[0].Expiry }) {
		return legs.acrossExpiries()
	}
	sorted := slices.SortedFunc(slices.Values(legs), func(a, b Leg) int {
		return cmp.Or(a.Strike.Cmp(b.Strike), cmp.Compare(b.Kind, a.Kind))
	})
	smallest := slices.MinFunc(legs, func(a, b Leg) int { return a.Quantity.Abs().Cmp(b.Quantity.Abs()) })
	unit := smallest.Quantity.Abs()
	var shape strings.Builder
	for i, leg := range sorted {
		if i > 0 && leg.Strike.Equal(sorted[i-1].Strike) {
			shape.WriteByte('=')
		} else if i > 0 {
			shape.WriteByte(' ')
		}
		if leg.Quantity.IsNeg() {
			shape.WriteByte('-')
		} else {
			shape.WriteByte('+')
		}
		if size := leg.Quantity.Abs(); size.Equal(unit.Add(unit)) {
			shape.WriteByte('2')
		} else if !size.Equal(unit) {
			return Custom
		}
		shape.WriteString(kindLetters[leg.Kind])
	}
	return cmp.Or(shapes[shape.String()], Custom)
}

func (legs Legs) acrossExpiries() Strategy {
	switch {
	case len(legs) != 2 || legs[0].Kind != legs[1].Kind || !legs[0].Quantity.Add(legs[1].Quantity).IsZero():
		return Custom
	case legs[0].Strike.Equal(legs[1].Strike):
		return "CALENDAR_SPREAD"
	}
	return "DIAGONAL_SPREAD"
}
