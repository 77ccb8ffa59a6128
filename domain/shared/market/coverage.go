package market

import (
	"slices"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
)

// covered returns the days on which a board's list speaks for the security. A list says nothing
// of a company that was not yet on that board, such as one that only BSE then listed.
func (d *Directory) covered(p *Profile, known Known) []calendar.Span {
	var spans []calendar.Span
	for _, symbol := range p.Symbols {
		spans = slices.Concat(spans, d.spans(symbol, MainBoard, calendar.Always), d.spans(symbol, SMEBoard, calendar.Always))
	}
	if slices.ContainsFunc(known.ISINs, instrument.ISIN.IsFund) || p.Latest().ISIN.IsFund() {
		return calendar.JoinSpans(append(spans, d.spans("", FundBoard, calendar.Always)...))
	}
	// onMain starts as "never", and moves back to the earliest sign that the company was on the main board.
	onMain := calendar.Span{From: calendar.Always.To, To: calendar.Always.To}
	small := false
	for _, notice := range p.Notices {
		small = small || notice.List == SMEBoard
		if notice.List == MainBoard {
			onMain.From = min(onMain.From, notice.ExDate)
		}
	}
	for _, listing := range p.Listings {
		small = small || listing.Category == SMEBoard
		if listing.Symbol != "" && listing.Category != SMEBoard {
			onMain.From = min(onMain.From, listing.SeenOn)
		}
	}
	if admitted, stated := d.data.Admitted[p.Symbols[0]]; stated {
		onMain.From = min(onMain.From, admitted)
	} else if onMain.From < calendar.Always.To && !small && known.Exchange != BSE {
		onMain.From = 0
	}
	if small {
		spans = append(spans, d.spans("", SMEBoard, calendar.Span{To: onMain.From})...)
	}
	return calendar.JoinSpans(append(spans, d.spans("", MainBoard, onMain)...))
}

func (d *Directory) spans(symbol, list string, within calendar.Span) (spans []calendar.Span) {
	for _, c := range d.coverage[symbol] {
		span := calendar.Span{From: max(c.From, within.From), To: min(c.To, within.To)}
		if c.List == list && span.From <= span.To {
			spans = append(spans, span)
		}
	}
	return spans
}

// Covers reports whether the notices are known to be complete for day.
func (p *Profile) Covers(day calendar.Date) bool {
	return slices.ContainsFunc(p.Covered, func(span calendar.Span) bool { return span.Has(day) })
}
