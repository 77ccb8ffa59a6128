package prose

import (
	"slices"
	"strings"

	"agent-gateway/domain/shared/money"
)

// Rows is a list in a result.
type Rows []Value

// Keep returns the rows that pass.
func (r Rows) Keep(pass func(Value) bool) (kept Rows) {
	for _, row := range r {
		if pass(row) {
			kept = append(kept, row)
		}
	}
	return kept
}

// Where returns the rows whose field is one of the values, in any letter case.
func (r Rows) Where(path string, values ...string) Rows {
	return r.Keep(func(row Value) bool {
		return slices.ContainsFunc(values, func(value string) bool { return strings.EqualFold(row.Text(path), value) })
	})
}

// Ranked returns the rows in which the figure is known, the greatest or the least first.
func (r Rows) Ranked(path string, greatestFirst bool) Rows {
	type keyed struct {
		row Value
		key money.Decimal
	}
	var known []keyed
	for _, row := range r {
		key, ok := row.Number(path)
		if !ok {
			continue
		}
		if greatestFirst {
			key = key.Neg()
		}
		known = append(known, keyed{row, key})
	}
	slices.SortStableFunc(known, func(a, b keyed) int { return a.key.Cmp(b.key) })
	ranked := make(Rows, len(known))
	for i := range known {
		ranked[i] = known[i].row
	}
	return ranked
}

// First returns at most count rows.
func (r Rows) First(count int) Rows { return r[:min(count, len(r))] }
