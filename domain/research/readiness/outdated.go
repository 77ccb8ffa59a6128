package readiness

import (
	"slices"
	"time"

	"agent-gateway/domain/research/company"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/shared/instrument"
)

// quoteAge lets a price or a provider's current figure outlast a long weekend.
const quoteAge = 5 * day

// Outdated returns the record that makes a figure too old to rely on at now, or nil. A requirement can be fresh
// while one of its figures is not, as when a company stops reporting a line,
// so each figure is judged by its own records.
func Outdated(region instrument.Region, figure *company.Figure, now time.Time) *company.Citation {
	for _, cite := range figure.Cites {
		// Growth rests on old periods too, so only the newest record of each kind must be recent.
		superseded := slices.ContainsFunc(figure.Cites, func(other company.Citation) bool {
			return other.Kind == cite.Kind && other.Period == cite.Period && other.AsOf.After(cite.AsOf)
		})
		if !superseded && now.Sub(cite.AsOf) > usefulLife(cite, figure, region) {
			return &cite
		}
	}
	return nil
}

// usefulLife is how long one of a figure's records can be relied on.
func usefulLife(cite company.Citation, figure *company.Figure, region instrument.Region) time.Duration {
	isAnnual := func(c company.Citation) bool { return c.Period == facts.Annual }
	switch {
	case cite.Kind == company.SharePrice, cite.Kind == company.CurrentFigure:
		return quoteAge
	case cite.Kind == company.ShareholdingPattern:
		return patternAge
	case cite.Period == facts.Quarterly:
		return quarterAge
	case slices.ContainsFunc(figure.Cites, isAnnual):
		return yearAge // a year's results, or the balance sheet that closed that year
	case region == instrument.USA:
		return quarterAge // a balance sheet, which American companies file each quarter
	}
	return halfYearAge
}
