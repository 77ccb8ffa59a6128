// Package wealth reports what an investor is worth, how it is spread, what it has paid and how it has grown.
package wealth

import (
	"context"

	"agent-gateway/application/note"
	"agent-gateway/application/portfolio/ledgers"
	"agent-gateway/application/registry"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/fault"
)

// period is the financial year up to today, or all time if none is given.
func period(year calendar.FinancialYear, today calendar.Date) (ledger.Span, error) {
	if year == 0 {
		return ledger.Span{To: today}, nil
	}
	if year.Start() > today {
		return ledger.Span{}, fault.New(fault.Invalid, "financial_year: %s has not begun", year)
	}
	return ledger.Span{From: year.Start(), To: min(year.End(), today)}, nil
}

// named returns nil for a blank name.
func named(replay *ledgers.Replay, instrument string) (*ledger.Security, error) {
	if instrument == "" {
		return nil, nil
	}
	return replay.Find(instrument)
}

// mostBeside bounds a list that stands beside the paged one, so that a page stays under 40 KB.
const mostBeside = 20

// largest cuts such a list, and notes which argument reaches the rest.
func largest[Row any](ctx context.Context, rows []Row, notes *note.List, list, argument string) []Row {
	if len(rows) <= mostBeside || registry.IsUnpaged(ctx) {
		return rows
	}
	notes.Add(note.Shortened,
		"%s shows the largest %d of %d. Pass %s for any other.", list, mostBeside, len(rows), argument)
	return rows[:mostBeside]
}
