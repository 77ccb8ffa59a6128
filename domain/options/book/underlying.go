package book

import (
	"maps"
	"slices"
	"strings"

	"agent-gateway/domain/shared/fault"
)

// On returns the part of the book that is on one underlying. One that it never traded is an error, not an empty answer.
func (b *Book) On(underlying string) (*Book, error) {
	part := &Book{AsOf: b.AsOf, differences: b.differences}
	traded := map[string]bool{}
	for _, h := range b.Holdings {
		traded[h.Underlying] = true
		if h.Underlying == underlying {
			part.Holdings = append(part.Holdings, h)
		}
	}
	if len(part.Holdings) == 0 && len(traded) > 0 {
		const mostNamed = 40
		names := slices.Sorted(maps.Keys(traded))
		names = names[:min(len(names), mostNamed)]
		return nil, fault.New(fault.NotFound, "the book has no contract on %q; it has: %s", underlying,
			strings.Join(names, ", "))
	}
	part.open = slices.DeleteFunc(slices.Clone(b.open), func(h *Holding) bool { return h.Underlying != underlying })
	for _, f := range b.Fills {
		if f.Listing.Underlying == underlying {
			part.Fills = append(part.Fills, f)
		}
	}
	for _, t := range b.Trades {
		if t.Underlying == underlying {
			part.Trades = append(part.Trades, t)
		}
	}
	return part, nil
}
