package ask

import (
	"encoding/json"
	"maps"
	"slices"

	"agent-gateway/application/ask/language"
	"agent-gateway/application/registry"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/money"
)

// mostCalls bounds the work that one question can cause.
const mostCalls = 6

// call is one use of a tool, with what its answer has to know of the question.
type call struct {
	topic     *topic
	arguments map[string]any
	details   map[string]string
	words     []language.Word
	// instrument and period are what was asked about, whether or not the tool takes them.
	instrument string
	period     *language.Period
	// rows is how many to list, if the question says. percent is how much of a holding to sell.
	rows    int
	percent money.Decimal
	// doubt is a question that the user must answer before the call can be made.
	doubt string
	// remarks are caveats on how the question was read.
	remarks []string
}

func (c *call) encoded() json.RawMessage {
	text, _ := json.Marshal(c.arguments) // strings, numbers and flags
	return text
}

// calls gives each request a call for each instrument, period and holder that it names.
func (r *reading) calls(requests []request) (all []*call) {
	for _, q := range requests {
		if q.topic.tool == nil {
			all = append(all, &call{topic: q.topic})
			continue
		}
		for _, m := range orNone(r.instrumentsFor(q)) {
			for _, p := range orNone(r.periodsFor(q)) {
				for _, o := range r.ownersFor(q) {
					c := r.call(q, m, p, o)
					if !slices.ContainsFunc(all, c.repeats) {
						all = append(all, c)
					}
					if len(all) > mostCalls {
						return all
					}
				}
			}
		}
	}
	return all
}

func (c *call) repeats(other *call) bool {
	return c.topic == other.topic && c.instrument == other.instrument && maps.Equal(c.arguments, other.arguments) &&
		c.details["section"] == other.details["section"]
}

// orNone points to each item, or holds one nil if there are none, so that a loop over it runs at least once.
func orNone[T any](items []T) []*T {
	pointers := make([]*T, max(1, len(items)))
	for i := range items {
		pointers[i] = &items[i]
	}
	return pointers
}

// instrumentsFor prefers known names to likely ones, and the request's own to the rest of the question's.
func (r *reading) instrumentsFor(q request) []mention {
	pools := [][]mention{inside(q.Span, r.mentions, mentionSpan)}
	if q.topic.needs("instrument") || q.topic.tool.Scope == access.ResearchRead || q.match.Has(r.parts["$it"]) {
		pools = append(pools, r.mentions)
	}
	for _, pool := range pools {
		likely := slices.DeleteFunc(slices.Clone(pool), func(m mention) bool { return m.doubtful })
		known := slices.DeleteFunc(slices.Clone(likely), func(m mention) bool {
			return !m.known() && !r.words[m.From].Proper()
		})
		if len(known) > 0 {
			return known
		}
		if len(likely) > 0 {
			return likely[:1]
		}
	}
	all := slices.Concat(pools...)
	if len(all) > 0 && q.topic.needs("instrument") {
		return all[:1]
	}
	return nil
}

func (r *reading) periodsFor(q request) []language.Period {
	periods := inside(q.Span, r.periods, periodSpan)
	// A period that closes the question belongs to all of it.
	closesQuestion := len(r.periods) == 1 && r.periods[0].Span.To == len(r.words)
	if len(periods) == 0 && q.topic.yearly && closesQuestion {
		return r.periods
	}
	return periods
}

// ownersFor returns the filters to call with. Tax is never pooled, so a family's is one call for each member.
func (r *reading) ownersFor(q request) (filters [][]owner) {
	owners := inside(q.Span, r.owners, ownerSpan)
	if len(owners) == 0 && q.topic.key == taxLots && q.match.Has(r.parts["$family"]) {
		for _, taxpayer := range r.taxpayers {
			owners = append(owners, owner{holder: holder{"taxpayer", taxpayer}})
		}
	}
	if len(owners) < 2 || owners[0].argument != owners[1].argument {
		return [][]owner{owners}
	}
	for i := range owners {
		filters = append(filters, owners[i:i+1])
	}
	return filters
}

func (r *reading) call(q request, m *mention, p *language.Period, owners []owner) *call {
	t := q.topic
	c := &call{
		topic:     t,
		arguments: map[string]any{},
		details:   map[string]string{},
		words:     r.words[q.From:q.To],
		period:    p,
	}
	if t.reportType != "" {
		c.arguments["report_type"] = t.reportType
	}
	c.setDetails(q.match)
	c.setOwners(owners)
	c.setInstrument(m)
	if p != nil && t.picks != "period" {
		c.setPeriod(*p, r.today)
	}
	for _, n := range inside(q.Span, r.numbers, numberSpan) {
		if m == nil || len(r.mentions) < 2 || r.nearest(n.Span).Span == m.Span {
			c.setNumber(n)
		}
	}
	if c.needsEveryRow() {
		c.set("limit", registry.MaxPageSize)
	}
	return c
}

// needsEveryRow is true if the reply filters or ranks the rows itself, so that the first page would not do.
func (c *call) needsEveryRow() bool {
	narrowed := c.instrument != "" || len(c.details) > 0 || c.topic.reportType == "open_lots"
	ranked := c.details["rank"] != "" || c.details["end"] != ""
	return c.topic.picks == "instrument" && narrowed || ranked
}

// nearest returns the instrument that a number goes with: "100 INFY and 50 TCS at 4,000".
func (r *reading) nearest(number language.Span) mention {
	distance := func(m mention) int {
		if m.doubtful {
			return 2 * len(r.words)
		}
		// Distances are doubled so that, in a tie, the name after the number wins.
		return max(2*(m.From-number.To), 2*(number.From-m.To)+1)
	}
	return slices.MinFunc(r.mentions, func(a, b mention) int { return distance(a) - distance(b) })
}
