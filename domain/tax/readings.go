package tax

import (
	"slices"

	"agent-gateway/domain/shared/fault"
)

// Reading is a view of unsettled law that the report takes only if the profile chooses it.
type Reading string

// The readings.
const (
	AnniversaryIsLong       Reading = "anniversary-is-long"
	LeapDayIsLong           Reading = "leap-day-is-long"
	FMVEndsAtMerger         Reading = "fmv-ends-at-merger"
	ConvertGainOnce         Reading = "convert-gain-once"
	RebateCoversGains       Reading = "rebate-covers-gains"
	RebateLimitIgnoresGains Reading = "rebate-limit-ignores-gains"
)

// AllReadings lists them.
var AllReadings = Readings{
	AnniversaryIsLong, LeapDayIsLong, FMVEndsAtMerger, ConvertGainOnce, RebateCoversGains, RebateLimitIgnoresGains,
}

// meanings gives each reading in words: as it is when not chosen, and when chosen.
var meanings = map[Reading][2]string{
	AnniversaryIsLong: {"a sale on the anniversary is short-term", "a sale on the anniversary is long-term"},
	LeapDayIsLong: {
		"a 29 February purchase is short-term through 28 February",
		"a 29 February purchase is long-term on 28 February",
	},
	FMVEndsAtMerger: {
		"the 2018 value carries through a merger or demerger", "shares from a merger or demerger have no 2018 value",
	},
	ConvertGainOnce: {
		"each leg of a foreign sale converts at its own rate", "a foreign gain converts once, at the sale's rate",
	},
	RebateCoversGains: {
		"the rebate does not cover tax at special rates", "the rebate covers short-term equity tax",
	},
	RebateLimitIgnoresGains: {
		"special-rate gains count toward the rebate's limit",
		"special-rate gains do not count toward the rebate's limit",
	},
}

// Meaning says what follows if the reading is chosen, or is not.
func (r Reading) Meaning(chosen bool) string {
	if chosen {
		return meanings[r][1]
	}
	return meanings[r][0]
}

// Readings is those chosen.
type Readings []Reading

// Has reports whether the reading is chosen.
func (rs Readings) Has(r Reading) bool { return slices.Contains(rs, r) }

func (rs Readings) toggled(r Reading) Readings {
	if rs.Has(r) {
		return slices.DeleteFunc(slices.Clone(rs), func(other Reading) bool { return other == r })
	}
	return append(slices.Clone(rs), r)
}

func (rs Readings) check() error {
	for _, r := range rs {
		if !AllReadings.Has(r) {
			return fault.New(fault.Invalid, "%q is not a reading; the readings are %v", r, AllReadings)
		}
	}
	return nil
}

// Alternative is the year with one reading the other way.
type Alternative struct {
	Reading Reading
	// Chosen says whether the alternative takes the reading.
	Chosen bool
	Year   *Year
}

// Alternatives works the year out again for each unsettled point that it touches.
func (c Case) Alternatives(y *Year) (all []Alternative) {
	profile := c.Profiles[y.Year]
	for _, reading := range AllReadings {
		rebate := reading == RebateCoversGains || reading == RebateLimitIgnoresGains
		if rebate && y.Liability == nil || !rebate && !y.unsettled.Has(reading) {
			continue
		}
		other := *y
		other.profile.Readings = profile.Readings.toggled(reading)
		if !rebate {
			other = *c.assess(y.Year, other.profile, y.earlier)
		} else if other.conclude(); other.Liability.Total.Equal(y.Liability.Total) {
			continue
		}
		all = append(all, Alternative{reading, !profile.Readings.Has(reading), &other})
	}
	return all
}
