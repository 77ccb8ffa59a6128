package table

import (
	"slices"
	"strings"
)

// dateOrder is what comes first in a date such as 04/07/2026. Where nothing shows it, it is the day, as in India.
type dateOrder int

const (
	unclearOrder dateOrder = iota
	dayFirst
	monthFirst
)

// DoubtSlashes is for a column that its author never writes with slashes. A spreadsheet has then
// rewritten it, for India or for the USA, so such dates are refused unless the file shows which.
func (t *Table) DoubtSlashes(column string) { t.doubted = append(t.doubted, column) }

func (t *Table) doubts(cell, column string) bool {
	if !slices.Contains(t.doubted, column) || !strings.Contains(cell, "/") || t.orderOf(column) != unclearOrder {
		return false
	}
	cell = timePart.ReplaceAllString(cell, "")
	one, _ := spelledDate(cell, func() bool { return false })
	other, _ := spelledDate(cell, func() bool { return true })
	return !one.Equal(other)
}

// orderOf goes by the column's own dates and, if a spreadsheet has rewritten them, by all of the sheet's.
func (t *Table) orderOf(column string) dateOrder {
	switch {
	case t.DayFirst:
		return dayFirst
	case t.MonthFirst:
		return monthFirst
	}
	order, known := t.orders[column]
	if known {
		return order
	}
	at := t.columns[column]
	slashed := false
	// Rows reports a broken row.
	_ = t.below(func(_ int, cells []string) bool {
		if at >= len(cells) {
			return true
		}
		slashed = slashed || strings.Contains(cells[at], "/")
		return order.learn(cells[at : at+1])
	})
	if order == unclearOrder && slashed && slices.Contains(t.doubted, column) {
		if t.order == nil {
			t.order = new(dateOrder)
			_ = t.Each(func(_ int, cells []string) bool { return t.order.learn(cells) })
		}
		order = *t.order
	}
	t.orders[column] = order
	return order
}

// learn takes the order that the cells show, and reports whether to read on. One day-first date decides it.
func (order *dateOrder) learn(cells []string) bool {
	for _, cell := range cells {
		if shown := orderShownBy(unwrap(cell)); shown != unclearOrder {
			*order = shown
			if shown == dayFirst {
				return false
			}
		}
	}
	return true
}

func orderShownBy(cell string) dateOrder {
	if len(cell) < 6 || len(cell) > 60 || isPlain(cell) {
		return unclearOrder
	}
	cell = timePart.ReplaceAllString(cell, "")
	_, asDayFirst := spelledDate(cell, func() bool { return false })
	_, asMonthFirst := spelledDate(cell, func() bool { return true })
	switch {
	case asDayFirst == asMonthFirst:
		return unclearOrder
	case asDayFirst:
		return dayFirst
	}
	return monthFirst
}
