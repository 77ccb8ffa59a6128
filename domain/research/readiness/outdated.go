package readiness

import (
	"slices"
	"strings"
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
	ages := map[string]time.Duration{
		"price": quoteAge, "snapshot": quoteAge, "shareholding": patternAge,
		string(facts.Quarterly): quarterAge, string(facts.Annual): yearAge, string(facts.AsAt): halfYearAge,
	}
	kindOf := func(cite company.Citation) string {
		parts := strings.Split(cite.ID, ":")
		_, known := ages[parts[0]]
		if known || len(parts) == 1 {
			return parts[0]
		}
		return parts[1]
	}
	if slices.ContainsFunc(figure.Cites, func(cite company.Citation) bool {
		return kindOf(cite) == string(facts.Annual)
	}) {
		ages[string(facts.AsAt)] = yearAge // the balance that closed that year
	} else if region == instrument.USA {
		ages[string(facts.AsAt)] = quarterAge
	}
	// Growth rests on old periods too, so only the newest record of each kind must be recent.
	for _, cite := range figure.Cites {
		superseded := slices.ContainsFunc(figure.Cites, func(other company.Citation) bool {
			return kindOf(other) == kindOf(cite) && other.AsOf.After(cite.AsOf)
		})
		if !superseded && now.Sub(cite.AsOf) > ages[kindOf(cite)] {
			return &cite
		}
	}
	return nil
}
