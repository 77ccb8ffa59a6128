package ask

import (
	"cmp"
	"slices"
	"strings"

	"agent-gateway/application/ask/prose"
	"agent-gateway/application/research/comparing"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/screener"
	"agent-gateway/domain/shared/money"
)

// sortComparison ranks by the measure that is asked about: ROE, in "the highest ROE with a P/E under 30".
func (c *call) sortComparison() {
	measures, _ := c.arguments["metrics"].([]string)
	tests, _ := c.arguments["where"].([]string)
	if len(measures) > 1 {
		measures = slices.DeleteFunc(slices.Clone(measures), func(measure string) bool {
			return slices.ContainsFunc(tests, func(test string) bool { return strings.HasPrefix(test, measure+" ") })
		})
	}
	if len(measures) > 1 {
		c.doubt = "I can rank by one measure at a time. Which do you mean?"
		return
	}
	measure := cmp.Or(strings.Join(measures, ""), screener.Overall.Name)
	column, _ := screener.ParseColumn(measure) // The topic names only measures that exist.
	if c.settings["order"] == "highest" {
		measure = "-" + measure
	}
	c.set("sort_by", measure, "by "+column.Label()+", "+c.settings["order"]+" first")
}

// sayCompanies lists a comparison's rows, each with the columns that were asked for.
func (r *reply) sayCompanies() bool {
	const most = 8
	comparison, _ := r.result.Interface().(comparing.Comparison)
	var rows prose.Rows
	for _, row := range comparison.Rows {
		var figures []string
		for _, column := range comparison.Columns {
			figures = append(figures, column.Label()+" "+cellText(column, row.Cells[column]))
		}
		rows = append(rows, prose.Of(row.Symbol+" ("+strings.Join(figures, ", ")+")"))
	}
	return r.List("They are:", rows, cmp.Or(r.rows, most), "{}")
}

func cellText(column screener.Column, cell screener.Cell) string {
	text := money.Indian(money.Paise(money.FromFloat(cell.Value)))
	switch {
	case !cell.Known():
		return "not known"
	case column.Kind == screener.Amount:
		text = facts.Amount(cell.Exact, cell.Currency)
	case strings.HasSuffix(column.Name, "_pct"):
		text += "%"
	}
	if cell.Doubt != "" {
		text += " but " + cell.Doubt
	}
	return text
}
