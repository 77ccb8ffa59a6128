package facts

import (
	"cmp"
	"slices"
	"sync"

	"agent-gateway/domain/shared/calendar"
)

// samePeriodDays is how far apart two sources may put one period's end:
// Yahoo rounds the end of a 52-week year to the month's.
const samePeriodDays = 7

// SamePeriod reports whether two period ends mean one period.
func SamePeriod(a, b calendar.Date) bool { return max(a-b, b-a) <= samePeriodDays }

// Book is one company's facts, merged. It does not change once made.
type Book struct {
	lines    map[line]map[footing][]Reading // each newest first
	readings []Reading
	newest   calendar.Date
	// series remembers each answer of Series: every reading of readiness asks the same few dozen questions.
	series *sync.Map
}

type line struct {
	metric Metric
	period PeriodType
}

// footing is a reporting basis and a currency. Only figures on the same footing can be compared.
type footing struct {
	basis Basis
	unit  string
}

// NewBook merges every stored version, given in order of arrival.
func NewBook(versions []Fact) Book {
	book := Book{lines: map[line]map[footing][]Reading{}, series: &sync.Map{}}
	byLine := map[line][]Fact{}
	for _, version := range versions {
		key := line{version.Metric, version.PeriodType}
		byLine[key] = append(byLine[key], version)
		book.newest = max(book.newest, version.PeriodEnd)
	}
	for key, versions := range byLine {
		book.lines[key] = map[footing][]Reading{}
		for _, period := range periods(versions) {
			book.enter(key, period)
		}
	}
	slices.SortFunc(book.readings, func(a, b Reading) int {
		if a.PeriodEnd != b.PeriodEnd {
			return cmp.Compare(b.PeriodEnd, a.PeriodEnd)
		}
		inAccountsOrder := cmp.Compare(slices.Index(Metrics, a.Metric), slices.Index(Metrics, b.Metric))
		return cmp.Or(inAccountsOrder, cmp.Compare(b.PeriodType, a.PeriodType))
	})
	return book
}

// periods groups versions by period, newest first.
func periods(versions []Fact) (groups [][]Fact) {
	slices.SortStableFunc(versions, func(a, b Fact) int { return cmp.Compare(b.PeriodEnd, a.PeriodEnd) })
	for len(versions) > 0 {
		count := 1
		for count < len(versions) && SamePeriod(versions[0].PeriodEnd, versions[count].PeriodEnd) {
			count++
		}
		groups = append(groups, versions[:count])
		versions = versions[count:]
	}
	return groups
}

// enter merges one period's versions of a line, once for each footing.
func (b *Book) enter(key line, period []Fact) {
	byFooting := map[footing][]Fact{}
	for _, version := range period {
		on := footing{version.Basis, version.Unit}
		byFooting[on] = append(byFooting[on], version)
	}
	var candidates []Reading
	for on, versions := range byFooting {
		reading := merge(versions)
		b.lines[key][on] = append(b.lines[key][on], reading)
		candidates = append(candidates, reading)
	}
	preferred := slices.MaxFunc(candidates, func(x, y Reading) int { return preference(x.Fact, y.Fact) })
	b.readings = append(b.readings, preferred)
}

// preference chooses between footings: the highest authority, and consolidated before standalone.
func preference(a, b Fact) int {
	bases := []Basis{Standalone, UnknownBasis, Consolidated}
	return cmp.Or(
		cmp.Compare(a.Source.Provider.Rank(), b.Source.Provider.Rank()),
		cmp.Compare(slices.Index(bases, a.Basis), slices.Index(bases, b.Basis)),
		precedence(a, b),
		cmp.Compare(a.Unit, b.Unit),
	)
}

// Readings returns one value for each metric and period, newest first. The caller must not change it.
func (b Book) Readings() []Reading { return b.readings }

// Newest returns the latest period end, or the zero Date.
func (b Book) Newest() calendar.Date { return b.newest }
