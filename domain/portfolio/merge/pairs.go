package merge

import (
	"cmp"
	"slices"
)

// match is two files' rows for what may be the same events.
type match struct{ these, those []*row }

// pairRows pairs off rows of one quantity whose totals are alike, and returns the rest of each side.
// Equal amounts go first, so that a near one cannot take an equal one's place.
func pairRows(these, those []*row, alike func(total, total) bool) (pairs []match, theseLeft, thoseLeft []*row) {
	equal := func(a, b total) bool { return a.amount.Equal(b.amount) && alike(a, b) }
	pairs, these, those = pairInOrder(bySize(these), bySize(those), equal)
	near, these, those := pairInOrder(these, those, alike)
	return append(pairs, near...), these, those
}

// pairInOrder walks two sorted lists once, since a day may have thousands of equal fills.
func pairInOrder(these, those []*row, alike func(total, total) bool) (pairs []match, theseLeft, thoseLeft []*row) {
	for len(these) > 0 && len(those) > 0 {
		switch {
		case alike(totalOf(these[0]), totalOf(those[0])):
			pairs = append(pairs, match{these: these[:1:1], those: those[:1:1]})
			these = these[1:]
			those = those[1:]
		case compareSize(these[0], those[0]) < 0:
			theseLeft = append(theseLeft, these[0])
			these = these[1:]
		default:
			thoseLeft = append(thoseLeft, those[0])
			those = those[1:]
		}
	}
	return pairs, append(theseLeft, these...), append(thoseLeft, those...)
}

func bySize(rows []*row) []*row { return slices.SortedStableFunc(slices.Values(rows), compareSize) }

func compareSize(a, b *row) int {
	if totalOf(a).isDividend {
		return a.Amount.Cmp(b.Amount)
	}
	return cmp.Or(a.Quantity.Cmp(b.Quantity), a.Amount.Cmp(b.Amount))
}

// pairTotalsOrRows also allows for one file listing the fills, or the dividends, that the other adds up.
func pairTotalsOrRows(these, those []*row, alike func(total, total) bool) (pairs []match, theseLeft, thoseLeft []*row) {
	pairs, theseLeft, thoseLeft = pairRows(these, those, alike)
	if len(theseLeft) > 0 && len(thoseLeft) > 0 && alike(totalOf(theseLeft...), totalOf(thoseLeft...)) {
		return append(pairs, match{these: theseLeft, those: thoseLeft}), nil, nil
	}
	return pairs, theseLeft, thoseLeft
}
