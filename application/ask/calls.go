package ask

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"agent-gateway/application/ask/language"
	"agent-gateway/application/registry"
	"agent-gateway/domain/shared/money"
)

// call is one use of a tool, with what its answer has to know of the question.
type call struct {
	*reading
	// options are those of the reading that this call is for, and settings what they and the topic set.
	options   []option
	settings  map[string]string
	arguments map[string]any
	// narrowing says in words how the values narrow the topic.
	narrowing []string
	// instrument and period are what was asked about, whether the tool or the wording picks their rows.
	instrument string
	period     *language.Period
	// rows is how many to list, if the question says. percent is how much of a holding to sell.
	rows    int
	percent money.Decimal
	// doubt is what the user must settle before the call can be made. guessed says that the topic itself is in doubt.
	doubt   string
	guessed bool
	remark  string
}

func encoded(arguments map[string]any) json.RawMessage {
	text, _ := json.Marshal(arguments) // strings, numbers and flags
	return text
}

// opening says what the question was taken to be.
func (c *call) opening() string {
	if c.topic.tool == nil || c.guessed {
		return ""
	}
	parts := []string{c.topic.means}
	for _, o := range c.options {
		parts = append(parts, o.means)
	}
	parts = append(parts, c.narrowing...)
	if c.byModel {
		parts = append(parts, "as the language model read it")
	}
	opening := "Taken as: " + strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), ", ") + "."
	if len(c.aside) > 0 {
		opening += ` I left aside "` + typed(c.aside, `", "`) + `".`
	}
	return opening
}

func (c *call) repeats(other *call) bool {
	return c.topic == other.topic && c.opening() == other.opening()
}

// calls makes one for each instrument, period, account and taxpayer that is named, and for each of rival options.
func (r *reading) calls(reader *reader) (all []*call) {
	values := r.withPeople(reader)
	kinds := []string{"@period", "@account", "@taxpayer", "@index"}
	if r.topic.has("paying") { // The day of paying goes with each year.
		kinds[0] = "@year"
	}
	if !r.topic.has("instruments") && !r.topic.has("size") {
		kinds = append(kinds, "@company")
	}
	// The tag "week" stands for a period only if none is named.
	wanted := slices.DeleteFunc(slices.Clone(r.options), func(o option) bool {
		return o.arguments["period"] != "" && anyIs(values, "@period")
	})
	for _, options := range apart(wanted) {
		for _, chosen := range combinations(values, kinds) {
			all = append(all, r.call(options, chosen, reader))
		}
	}
	return all
}

// apart puts options that set the same argument in different calls: "my PPF and EPF" is two.
func apart(options []option) [][]option {
	all := [][]option{nil}
	for _, o := range options {
		placed := false
		for i := range all {
			if !slices.ContainsFunc(all[i], o.rivals) {
				all[i] = append(all[i], o)
				placed = true
			}
		}
		if !placed {
			all = append(all, append(slices.DeleteFunc(slices.Clone(all[0]), o.rivals), o))
		}
	}
	return all
}

// rivals is false of two of a comparison's metrics, which are a list.
func (o option) rivals(other option) bool {
	for name := range o.arguments {
		if _, alsoSets := other.arguments[name]; alsoSets && name != "metrics" {
			return true
		}
	}
	return false
}

// combinations returns the ways to keep one value of each kind, beside the values of no such kind.
func combinations(values []term, kinds []string) [][]term {
	all := [][]term{slices.DeleteFunc(slices.Clone(values), func(t term) bool { return t.is(kinds...) })}
	for _, kind := range kinds {
		var longer [][]term
		for _, chosen := range all {
			for _, t := range values {
				if t.is(kind) && len(longer) <= mostCalls {
					longer = append(longer, append(slices.Clone(chosen), t))
				}
			}
		}
		if longer != nil {
			all = longer
		}
	}
	return all
}

func (r *reading) call(options []option, values []term, reader *reader) *call {
	c := &call{reading: r, options: options, settings: map[string]string{}, arguments: map[string]any{}}
	if r.topic.tool == nil {
		return c
	}
	_, reportType, isReport := strings.Cut(r.topic.call(), "/")
	if isReport {
		c.arguments["report_type"] = reportType
	}
	c.configure(r.topic.defaults)
	for _, o := range options {
		c.configure(o.arguments)
	}
	for _, t := range values {
		switch {
		case t.is("@index") && r.topic.has("benchmark"):
			c.setBenchmark(t.company.symbol)
		case t.company != nil:
			c.setInstrument(t.company)
		case t.holders != nil:
			c.setHolder(t.holders)
		case t.period != nil:
			c.setPeriod(*t.period, reader.today)
		case t.number != nil:
			c.setNumber(t)
		}
	}
	isPooled := r.topic.has("taxpayer") && !r.topic.personal && !anyIs(values, "@taxpayer", "@account")
	if isPooled && len(reader.own.taxpayers) > 1 {
		c.narrow("for the whole family")
	}
	if c.settings["order"] != "" {
		c.sortComparison()
	}
	c.doubt = cmp.Or(c.ambiguity(), c.doubt)
	if c.picksRows() && r.topic.tool.InputSchema().Properties["limit"] != nil {
		c.arguments["limit"] = registry.MaxPageSize
	}
	return c
}

// configure takes a topic's or an option's settings. One that the tool lacks is only for the wording.
func (c *call) configure(settings map[string]string) {
	for name, value := range settings {
		c.settings[name] = value
		property := c.topic.tool.InputSchema().Properties[name]
		switch {
		case property == nil || value == "" || value == "each":
		case property.Items != nil:
			c.add(name, value)
		case value == "true" || value[0] >= '0' && value[0] <= '9':
			c.arguments[name] = json.RawMessage(value)
		default:
			c.arguments[name] = value
		}
	}
}

// add puts a value in an argument that is a list.
func (c *call) add(argument, value string) {
	earlier, _ := c.arguments[argument].([]string)
	if !slices.Contains(earlier, value) {
		c.arguments[argument] = append(earlier, value)
	}
}
