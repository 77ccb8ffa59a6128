package table

import (
	"cmp"
	"slices"
	"strings"

	"agent-gateway/domain/shared/calendar"
)

// TrustSlashes is for columns whose format puts the day first in a date with slashes. In any other column such a
// date may have been written for India or for the USA, and is refused unless the file or its owner says which.
func (t *Table) TrustSlashes(columns ...string) { t.trusted = append(t.trusted, columns...) }

func (t *Table) doubts(cell, column string) bool {
	if !strings.Contains(cell, "/") || t.orderOf(column) != "" {
		return false
	}
	cell = timePart.ReplaceAllString(cell, "")
	one, _ := spelledDate(cell, func() bool { return false })
	other, _ := spelledDate(cell, func() bool { return true })
	return !one.Equal(other)
}

// orderOf is blank if nothing settles it. A date without slashes then has the day first, as in India.
func (t *Table) orderOf(column string) calendar.DateOrder {
	order, known := t.orders[column]
	if !known {
		order = t.findOrder(column)
		t.orders[column] = order
	}
	return order
}

func (t *Table) findOrder(column string) calendar.DateOrder {
	if t.MonthFirst {
		return calendar.MonthFirst
	}
	shown, slashed := t.orderInColumn(column)
	switch {
	case slices.Contains(t.trusted, column):
		return cmp.Or(shown, calendar.DayFirst)
	case t.Typed && shown == calendar.MonthFirst:
		// One slip of the hand must not turn all the other dates round.
		return cmp.Or(t.DateOrder, calendar.DayFirst)
	case t.Typed && shown == "" && t.DateOrder != "":
		return t.DateOrder
	case t.Typed && shown == "" && slashed && t.orderInSheet() == calendar.MonthFirst:
		return ""
	case shown == "" && slashed:
		return cmp.Or(t.orderInSheet(), t.DateOrder)
	}
	return shown
}

// orderInColumn also reports whether it met a date with slashes.
func (t *Table) orderInColumn(column string) (shown calendar.DateOrder, slashed bool) {
	at := t.columns[column]
	// Rows reports a broken row.
	_ = t.below(func(_ int, cells []string) bool {
		if at < len(cells) {
			slashed = slashed || strings.Contains(cells[at], "/")
			shown = learnOrder(shown, cells[at:at+1])
		}
		return shown != calendar.DayFirst
	})
	return shown, slashed
}

// orderInSheet goes by every column, since a spreadsheet rewrites them all alike.
func (s *Sheet) orderInSheet() calendar.DateOrder {
	if s.order == nil {
		var shown calendar.DateOrder
		_ = s.Each(func(_ int, cells []string) bool {
			shown = learnOrder(shown, cells)
			return shown != calendar.DayFirst
		})
		s.order = &shown
	}
	return *s.order
}

// learnOrder adds what the cells show to what is known so far. One day-first date decides it.
func learnOrder(known calendar.DateOrder, cells []string) calendar.DateOrder {
	for _, cell := range cells {
		known = cmp.Or(orderShownBy(unwrap(cell)), known)
		if known == calendar.DayFirst {
			break
		}
	}
	return known
}

func orderShownBy(cell string) calendar.DateOrder {
	if len(cell) < 6 || len(cell) > 60 || isPlain(cell) {
		return ""
	}
	cell = timePart.ReplaceAllString(cell, "")
	_, asDayFirst := spelledDate(cell, func() bool { return false })
	_, asMonthFirst := spelledDate(cell, func() bool { return true })
	switch {
	case asDayFirst == asMonthFirst:
		return ""
	case asDayFirst:
		return calendar.DayFirst
	}
	return calendar.MonthFirst
}
