package ledger

import (
	"cmp"
	"slices"
	"strings"

	"agent-gateway/domain/shared/calendar"
)

// The makers of files that the rules tell apart. A format's name starts with its maker's.
const (
	registrar = "cas"
	byHand    = "ledger"
	mapped    = "mapping"
)

func makerOf(format string) string {
	if end := strings.IndexAny(format, "-:"); end >= 0 {
		return format[:end]
	}
	return format
}

func (l *Ledger) maker(e *Event) string { return makerOf(l.Import(e.Import).Format) }

func (e *Event) segment() Segment {
	given := e.Given()
	switch {
	case given.Derivative:
		return Derivatives
	case given.Listed == No && (given.NameOnly || e.ISIN.IsFund()):
		return FundUnits
	}
	return Shares
}

// Source is the files of one format that an account has for one segment.
type Source struct {
	Account AccountID
	Format  string
	Segment Segment
	// Span runs from the first row to the last. Gaps are the long stretches in it that no file reaches.
	Span
	Gaps    []Span
	Imports []ImportID
	// HasTrades is false for files that hold only checks or income.
	HasTrades bool

	files []Span
}

// Files do not say what period they were asked for, and a month without a trade is common.
const shortestGap = 32

// sourcesOf goes by the batches, since a merged event remembers only one of its files.
func sourcesOf(batches []Batch) (sources []*Source) {
	type kind struct {
		account AccountID
		format  string
		segment Segment
	}
	known := map[kind]*Source{}
	for _, batch := range batches {
		s := &Source{}
		for i := range batch.Events {
			e := &batch.Events[i]
			if e.Account == EveryAccount || e.Type == Declare {
				continue
			}
			k := (kind{e.Account, batch.Format, e.segment()})
			if s.Account != k.account || s.Segment != k.segment {
				s = known[k]
				if s == nil {
					s = &Source{Account: k.account, Format: k.format, Segment: k.segment}
					known[k] = s
					sources = append(sources, s)
				}
			}
			s.take(batch.ID, e)
		}
	}
	for _, s := range sources {
		s.findGaps()
	}
	return sources
}

func (s *Source) take(id ImportID, e *Event) {
	if len(s.Imports) == 0 || s.Imports[len(s.Imports)-1] != id {
		s.Imports = append(s.Imports, id)
		s.files = append(s.files, Span{e.Date, e.Date})
	}
	file := &s.files[len(s.files)-1]
	file.From = min(file.From, e.Date)
	file.To = max(file.To, e.Date)
	s.HasTrades = s.HasTrades || e.Type == Buy || e.Type.IsSale()
}

func (s *Source) findGaps() {
	slices.SortFunc(s.files, func(a, b Span) int { return cmp.Compare(a.From, b.From) })
	s.Span = s.files[0]
	for _, file := range s.files[1:] {
		if file.From-s.To > shortestGap && s.HasTrades && makerOf(s.Format) != byHand {
			s.Gaps = append(s.Gaps, Span{s.To + 1, file.From - 1})
		}
		s.To = max(s.To, file.To)
	}
}

// covers reports whether one of the account's files of trades reaches the day.
func (l *Ledger) covers(account AccountID, segment Segment, day calendar.Date) bool {
	return slices.ContainsFunc(l.Sources, func(s *Source) bool {
		within := func(span Span) bool { return span.From <= day && day <= span.To }
		return s.Account == account && s.Segment == segment && s.HasTrades && makerOf(s.Format) != byHand &&
			within(s.Span) && !slices.ContainsFunc(s.Gaps, within)
	})
}
