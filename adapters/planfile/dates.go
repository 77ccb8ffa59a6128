package planfile

import (
	"context"
	"regexp"
	"strings"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/domain/portfolio/planning"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/fault"
)

// A date in digits is a whole value, or stands before the colon of a pair.
var dateInDigits = regexp.MustCompile(`^(\d{1,2}[-/.]\d{1,2}[-/.]\d{4})\s*(?::|$)`)

// spellDatesOut rewrites dates such as 5/12/2030 as YYYY-MM-DD.
// They are read as one column of a table, so that any of them can show which part comes first.
func spellDatesOut(ctx context.Context, entries []planning.Entry, order calendar.DateOrder) error {
	dates := (&table.Sheet{DateOrder: order}).Section("", []string{"date"})
	dates.Typed = true
	var values []*string
	for _, entry := range entries {
		for _, setting := range entry.Settings {
			for i, value := range setting.Values {
				if found := dateInDigits.FindStringSubmatch(value); found != nil {
					dates.Add(setting.Line, found[1:])
					values = append(values, &setting.Values[i])
				}
			}
		}
	}
	err := dates.Rows(ctx, func(row *table.Row) {
		*values[0] = strings.Replace(*values[0], row.Text("date"), row.Date("date").String(), 1)
		values = values[1:]
	})
	if err == nil || fault.From(err).Cell == nil {
		return err
	}
	refusal := fault.From(err)
	return fault.Coded(refusal.Kind, refusal.Code, "line %d: %s", refusal.Cell.Row, refusal.Cell.Problem)
}
