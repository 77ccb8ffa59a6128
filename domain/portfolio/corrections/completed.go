package corrections

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
)

// Completed finds the rows that declarations are about, in a ledger to which they have been applied.
type Completed map[securityDay][]*ledger.Event

type securityDay struct {
	security *ledger.Security
	date     calendar.Date
}

// NewCompleted indexes the ledger.
func NewCompleted(l *ledger.Ledger) Completed {
	c := Completed{}
	for _, e := range l.Events {
		key := securityDay{security: e.Security, date: e.RowDate()}
		c[key] = append(c[key], e)
	}
	return c
}

// RowsOf returns the rows that the declaration is about.
func (c Completed) RowsOf(declaration *ledger.Event) (rows []*ledger.Event) {
	for _, e := range c[securityDay{security: declaration.Security, date: declaration.Date}] {
		if isAbout(declaration, e) {
			rows = append(rows, e)
		}
	}
	return rows
}

// Overruled returns a column in which none of the completed rows has the declaration's value, or "" if there is none.
func Overruled(rows []*ledger.Event, declaration *ledger.Event) string {
	declared := declaration.Details()
	columns := []struct {
		name   string
		given  bool
		agrees func(*ledger.Event) bool
	}{
		{"stt_paid", declaration.STTPaid != ledger.Unknown, func(e *ledger.Event) bool {
			return e.STTPaid == declaration.STTPaid || e.STT.IsPos() && declaration.STTPaid == ledger.Yes
		}},
		{"acquisition", declared.Acquisition != "", func(e *ledger.Event) bool {
			return e.Details().Acquisition == declared.Acquisition
		}},
		{"fx_rate", declared.FXRate.IsPos(), func(e *ledger.Event) bool {
			return e.Details().FXRate.Equal(declared.FXRate)
		}},
		{"ex_date", !declared.ExDate.IsZero(), func(e *ledger.Event) bool {
			return e.Details().ExDate == declared.ExDate
		}},
		{"cost_share", declared.CostShareGiven, func(e *ledger.Event) bool {
			return e.Details().CostShare.Equal(declared.CostShare)
		}},
	}
	for _, column := range columns {
		if column.given && !slices.ContainsFunc(rows, column.agrees) {
			return column.name
		}
	}
	return ""
}
