package sec

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"agent-gateway/adapters/shared/figures"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/shared/calendar"
)

// companyFacts holds hundreds of tags, of which only the few that are used get decoded.
type companyFacts struct {
	CIK        cik
	EntityName string
	Facts      map[string]map[string]json.RawMessage
}

// point is one filing's value for one period. Its fy and fp describe the filing, not the period, so they are not read.
type point struct {
	Start, End        calendar.Date
	Val               figures.Number
	Accn, Form, Filed string
}

// period has no start if it is an instant.
type period struct{ start, end calendar.Date }

// history holds a tag's successive values for each period, oldest filing first.
// A filing that only repeats one is left out.
type history map[period][]point

// units returns a tag's points by unit, from either taxonomy.
func (c companyFacts) units(tag string) (map[string][]point, error) {
	units := map[string][]point{}
	for _, taxonomy := range []string{"us-gaap", "ifrs-full"} {
		raw := c.Facts[taxonomy][tag]
		if raw == nil {
			continue
		}
		var concept struct{ Units map[string][]point }
		if err := json.Unmarshal(raw, &concept); err != nil {
			return nil, err
		}
		for unit, points := range concept.Units {
			units[unit] = append(units[unit], points...)
		}
	}
	return units, nil
}

// currency is the one that the latest balance sheet is in. A translation for convenience has fewer points.
func (c companyFacts) currency() (string, error) {
	units, err := c.units("Assets")
	best := "USD"
	bestEnd := calendar.Date(0)
	for unit, points := range units {
		var end calendar.Date
		for _, p := range points {
			end = max(end, p.End)
		}
		better := cmp.Or(cmp.Compare(end, bestEnd), len(points)-len(units[best]), strings.Compare(best, unit)) > 0
		if better && figures.Currency(unit).ISO() == unit {
			best = unit
			bestEnd = end
		}
	}
	return best, err
}

func historyOf(tag string, points []point) history {
	slices.SortStableFunc(points, func(a, b point) int {
		return cmp.Or(strings.Compare(a.Filed, b.Filed), strings.Compare(a.Accn, b.Accn))
	})
	h := history{}
	for _, p := range points {
		at := period{p.Start, p.End}
		length, _ := figures.PeriodOf(at.start, at.end)
		form := strings.TrimSuffix(p.Form, "/A")
		// Twelve months in a quarterly report are trailing ones, not a financial year.
		reported := form == "10-K" || form == "20-F" || form == "40-F" || form == "10-Q" && length != facts.Annual
		earlier := h[at]
		repeated := len(earlier) > 0 && latest(earlier).Val.Value.Equal(p.Val.Value)
		if reported && p.Val.Known && !at.end.IsZero() && !repeated {
			p.Val.Field = tag
			h[at] = append(earlier, p)
		}
	}
	return h
}

// latest returns the last of the points, or an unknown one.
func latest(points []point) point {
	if len(points) == 0 {
		return point{}
	}
	return points[len(points)-1]
}

// derivedQuarters subtracts one year-to-date figure from the next: a fourth quarter is seldom filed,
// and cash flows are only ever filed so.
func (h history) derivedQuarters() history {
	ends := map[calendar.Date][]calendar.Date{}
	for at := range h {
		if _, usual := figures.PeriodOf(at.start, at.end); usual {
			ends[at.start] = append(ends[at.start], at.end)
		}
	}
	quarters := history{}
	for start, sameYear := range ends {
		slices.Sort(sameYear)
		for i := 1; i < len(sameYear); i++ {
			quarter := period{sameYear[i-1] + 1, sameYear[i]}
			if length, _ := figures.PeriodOf(quarter.start, quarter.end); length != facts.Quarterly {
				continue
			}
			longer := h[period{start, sameYear[i]}]
			shorter := h[period{start, sameYear[i-1]}]
			// If only one was restated, their difference would put the whole restatement into this quarter.
			if len(longer) == 1 || len(shorter) == 1 {
				longer = longer[:1]
				shorter = shorter[:1]
			}
			toEnd := latest(longer)
			toStart := latest(shorter)
			quarters[quarter] = []point{combined(toEnd.Val.Minus(toStart.Val), toEnd, toStart)}
		}
	}
	return quarters
}

// combined cites, for a value worked out from several points, the last filing among them.
func combined(value figures.Number, parts ...point) point {
	last := slices.MaxFunc(parts, func(a, b point) int { return strings.Compare(a.Filed, b.Filed) })
	last.Val = value
	return last
}
