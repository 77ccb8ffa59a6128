package figures

import (
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/source"
)

// Sheet collects the facts of one period.
type Sheet struct {
	End      calendar.Date
	Period   facts.PeriodType
	Basis    facts.Basis
	Currency string
	Source   source.Provenance
	Facts    []facts.Fact
}

// Add records an amount of money, if it is known.
func (s *Sheet) Add(metric facts.Metric, n Number) {
	if n.Known {
		from := s.Source
		from.Field = n.Field
		s.Facts = append(s.Facts, facts.Fact{
			Metric: metric, PeriodEnd: s.End, PeriodType: s.Period, Basis: s.Basis,
			Value: n.Value, Unit: s.Currency, Derived: n.Derived, Source: from,
		})
	}
}

// PeriodOf names a period by its length. The ranges allow for years of 52 or 53 weeks,
// in which a quarter can be 12 to 17 weeks long.
func PeriodOf(start, end calendar.Date) (period facts.PeriodType, usual bool) {
	days := end - start + 1
	switch {
	case days >= 80 && days <= 120:
		return facts.Quarterly, true
	case days >= 165 && days <= 200:
		return facts.HalfYearly, true
	case days >= 250 && days <= 290:
		return facts.NineMonths, true
	case days >= 350 && days <= 380:
		return facts.Annual, true
	}
	return "", false
}

// Current collects a provider's current figures.
type Current struct {
	Source    source.Provenance
	Snapshots []facts.Snapshot
}

// Add records a figure, if it and its unit are known.
func (c *Current) Add(metric facts.SnapshotMetric, n Number, unit string) {
	if n.Known && unit != "" {
		from := c.Source
		from.Field = n.Field
		c.Snapshots = append(c.Snapshots, facts.Snapshot{Metric: metric, Value: n.Value, Unit: unit, Source: from})
	}
}
