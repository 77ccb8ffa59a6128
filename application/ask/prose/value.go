// Package prose turns a tool's result into sentences. It reads results by their JSON names, which are the public
// contract, and straight from memory, since encoding one would take longer than the rest of an answer.
package prose

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Value is a result or a part of one. The zero Value is null, as is any field that does not exist.
type Value struct{ v reflect.Value }

// Of wraps a result.
func Of(result any) Value { return plain(reflect.ValueOf(result)) }

func plain(v reflect.Value) Value {
	for v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	return Value{v}
}

type field struct {
	name  string
	index []int
}

var fieldsByType sync.Map

func fieldsOf(t reflect.Type) []field {
	if held, known := fieldsByType.Load(t); known {
		return held.([]field)
	}
	var fields []field
	for _, f := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(f.Tag.Get("json"), ",")
		if name != "" && name != "-" {
			fields = append(fields, field{name, f.Index})
		}
	}
	fieldsByType.Store(t, fields)
	return fields
}

// At follows a path such as "totals.value" or "lots.0.gain".
func (v Value) At(path string) Value {
	for name := range strings.SplitSeq(path, ".") {
		v = v.child(name)
	}
	return v
}

func (v Value) child(name string) Value {
	if v.v.Kind() == reflect.Slice {
		i, err := strconv.Atoi(name)
		if err == nil && i < v.v.Len() {
			return plain(v.v.Index(i))
		}
	}
	if v.v.Kind() == reflect.Map && v.v.Type().Key() == reflect.TypeFor[string]() {
		return plain(v.v.MapIndex(reflect.ValueOf(name)))
	}
	if v.v.Kind() == reflect.Struct {
		for _, f := range fieldsOf(v.v.Type()) {
			if f.name == name {
				found, _ := v.v.FieldByIndexErr(f.index) // Under a nil pointer, it is null.
				return plain(found)
			}
		}
	}
	return Value{}
}

// Rows returns the items of the list at path. "areas/metrics" gives the metrics of every area.
func (v Value) Rows(path string) (rows Rows) {
	outer, inner, nested := strings.Cut(path, "/")
	list := v.At(outer).v
	if list.Kind() != reflect.Slice {
		return nil
	}
	for i := range list.Len() {
		row := plain(list.Index(i))
		if nested {
			rows = append(rows, row.Rows(inner)...)
		} else {
			rows = append(rows, row)
		}
	}
	return rows
}

// Text returns the string at path, or nothing.
func (v Value) Text(path string) string {
	if text := v.At(path).v; text.Kind() == reflect.String {
		return text.String()
	}
	return ""
}

// Number returns the figure at path, of whatever type. A date is a number of days.
func (v Value) Number(path string) (money.Decimal, bool) { return v.At(path).number() }

// Meets tests a field: "total>0", "balance<0" or "status=FULL|PARTIAL". "=*" is always met, and a leading ! negates.
func (v Value) Meets(condition string) bool {
	if opposite, negated := strings.CutPrefix(condition, "!"); negated {
		return !v.Meets(opposite)
	}
	field, values, isText := strings.Cut(condition, "=")
	if isText {
		return values == "*" || slices.Contains(strings.Split(values, "|"), format(v, field, ""))
	}
	n, _ := v.Number(strings.TrimRight(condition, "<>0"))
	if strings.HasSuffix(condition, "<0") {
		return n.IsNeg()
	}
	return n.IsPos()
}

// Date returns the day at path, or zero. That of a month such as "2026-11" is its first.
func (v Value) Date(path string) calendar.Date {
	switch known := v.At(path).Interface().(type) {
	case calendar.Date:
		return known
	case time.Time:
		return calendar.Today(known)
	}
	month, err := time.Parse("2006-01", v.Text(path))
	if err != nil {
		return 0
	}
	return calendar.DateOf(month)
}

// Interface returns the Go value, or nil.
func (v Value) Interface() any {
	if !v.v.IsValid() {
		return nil
	}
	return v.v.Interface()
}

func (v Value) number() (money.Decimal, bool) {
	switch {
	case v.v.CanInt():
		return money.Int(v.v.Int()), true
	case v.v.CanFloat():
		return money.FromFloat(v.v.Float()), true
	case v.v.Kind() == reflect.String:
		n, err := money.Parse(v.v.String())
		return n, err == nil
	}
	switch n := v.Interface().(type) {
	case money.Amount:
		return n.Decimal(), true
	case money.Decimal:
		return n, true
	}
	return money.Zero, false
}
