package facts

import (
	"cmp"
	"slices"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/source"
)

// Reading is the value of a fact that prevails.
type Reading struct {
	Fact
	// Restated holds the different values that the same authority gave earlier, latest first.
	Restated []Fact
	// Rival is a different value of equal authority that neither restates this one nor is restated by it.
	Rival *Fact
}

// merge settles the versions of one fact, given in order of arrival. A tie keeps the first.
func merge(versions []Fact) Reading {
	if len(versions) == 1 {
		return Reading{Fact: versions[0]}
	}
	versions = slices.Clone(versions)
	slices.SortStableFunc(versions, func(a, b Fact) int { return precedence(b, a) })
	best := versions[0]
	for _, version := range versions[1:] {
		if precedence(version, best) == 0 && rereads(version.Source, best.Source) {
			best = version
		}
	}
	reading := Reading{Fact: best}
	for _, other := range versions {
		switch {
		case other.Source.Provider.Rank() != best.Source.Provider.Rank() || other.agrees(best):
		case precedence(best, other) == 0 && !rereads(best.Source, other.Source):
			reading.Rival = &other
		case !slices.ContainsFunc(reading.Restated, other.agrees):
			reading.Restated = append(reading.Restated, other)
		}
	}
	return reading
}

func (f Fact) agrees(other Fact) bool { return f.Value.Equal(other.Value) && f.Unit == other.Unit }

// precedence is positive when a prevails: by authority, then as the later filing. A source that does not date
// its figures restates them by changing its answer; a saved file could be of any age, so it never does.
func precedence(a, b Fact) int {
	return cmp.Or(
		cmp.Compare(a.Source.Provider.Rank(), b.Source.Provider.Rank()),
		a.Source.PublishedAt.Compare(b.Source.PublishedAt),
		cmp.Compare(filed(a), filed(b)),
		cmp.Compare(readOn(a.Source), readOn(b.Source)),
	)
}

// filed ranks a figure that was filed above one that was worked out.
func filed(f Fact) int {
	if f.Derived {
		return 0
	}
	return 1
}

// readOn is the day of retrieval. A saved file has none.
func readOn(p source.Provenance) calendar.Date {
	if p.Imported {
		return 0
	}
	return calendar.DateOf(p.RetrievedAt.UTC())
}

// rereads reports whether later is a newer live answer from the same provider.
func rereads(later, earlier source.Provenance) bool {
	return !later.Imported && later.Provider == earlier.Provider && later.RetrievedAt.After(earlier.RetrievedAt)
}
