package layout

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
)

// Origin is that of every file of a layout, before its period is read.
// Name a segment only if its rows are read: a file whose derivatives are left out does not cover them.
func Origin(institution string, kind ledger.FileKind, segments ...ledger.Segment) ledger.Origin {
	return ledger.Origin{Institution: institution, Kind: kind, Segments: segments}
}

// Cover adds segments that one file turns out to cover.
func Cover(origin *ledger.Origin, segments ...ledger.Segment) {
	for _, segment := range segments {
		if !slices.Contains(origin.Segments, segment) {
			// Clip keeps append away from the array that the layout shares between its files.
			origin.Segments = append(slices.Clip(origin.Segments), segment)
		}
	}
}

// CommonPeriod returns the period that all parts of a file state. It is zero if they differ.
func CommonPeriod(periods []calendar.Span) calendar.Span {
	distinct := slices.Compact(slices.Clone(periods))
	if len(distinct) != 1 {
		return calendar.Span{}
	}
	return distinct[0]
}
