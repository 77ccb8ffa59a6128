package ask

import (
	"slices"
	"strings"

	"agent-gateway/application/registry"
)

// topic is one way to answer a subject: a call, and the wording of its result.
type topic struct {
	// name is a tool's, then perhaps "/" and a report type, then perhaps "#" and a variant.
	name           string
	subjects       []string
	means, example string
	// needs lists tags and kinds of value, of which the question must have one.
	needs []string
	// takes lists slots. ignores lists the kinds of value that its answer covers without being told.
	takes, ignores []string
	// never lists the meanings that its call cannot honour.
	never []string
	// personal says that its tool answers for one taxpayer, and not for the family.
	personal bool
	// ahead says that "in March" is the next March.
	ahead    bool
	defaults map[string]string
	options  []option
	wording  []entry

	// A topic with no tool has a status instead, and means is all that it says.
	tool   *registry.Capability
	status Status
}

// option sets arguments, and adds to what the question is taken to be, if the question has all of its tags.
type option struct {
	tags      []string
	arguments map[string]string
	means     string
}

// slots gives the kinds of value that each word on a topic's "takes" line accounts for.
var slots = map[string][]string{
	"instrument":     {"@company"},
	"instruments":    {"@company"},
	"underlying":     {"@company", "@index"},
	"name":           {"@company"},
	"account":        {"@account"},
	"taxpayer":       {"@taxpayer"},
	"financial_year": {"@year", "@yearend"},
	"from":           {"@past", "@current", "@today"},
	"as_of":          {"@past", "@current", "@today"},
	"session":        {"@today"},
	"date":           {"@period"},
	"paying":         {"@future", "@dated"},
	"within":         {"@past", "@current", "@future"},
	"count":          {"@count"},
	"size":           {"@quantity", "@amount", "@price", "@percent"},
	"new_money":      {"@amount", "@large"},
	"benchmark":      {"@index"},
	"move_pct":       {"@percent"},
	"iv_change":      {"@points"},
	"strategy":       {},
	"where":          {"@bound"},
	"strike":         {"@large"},
	"version":        {"@version"},
	"days_ahead":     {"@future"},
	"expiry":         {"@future"},
	"days_back":      {"@past", "@current"},
}

func (t *topic) has(slot string) bool { return slices.Contains(t.takes, slot) }

// call is the topic's name without its variant.
func (t *topic) call() string {
	name, _, _ := strings.Cut(t.name, "#")
	return name
}

func writtenTopics() (topics []*topic) {
	for _, e := range entries("topics*.txt") {
		if e.key == "topic" {
			topics = append(topics, &topic{name: e.text})
		} else {
			topics[len(topics)-1].set(e)
		}
	}
	return topics
}

func (t *topic) set(e entry) {
	switch e.key {
	case "subject":
		t.subjects = strings.Fields(e.text)
	case "means":
		t.means = e.text
	case "example":
		t.example = e.text
	case "status":
		t.status = Status(e.text)
	case "needs":
		t.needs = strings.Fields(e.text)
	case "takes":
		t.takes = strings.Fields(e.text)
	case "ignores":
		t.ignores = strings.Fields(e.text)
	case "never":
		t.never = strings.Fields(e.text)
	case "personal":
		t.personal = true
	case "ahead":
		t.ahead = true
	case "set":
		t.defaults = settings(e.text)
	case "use":
		for _, shared := range entries("options.txt") {
			if shared.key == e.text {
				t.set(entry{"when", shared.text})
			}
		}
	case "when":
		parts := strings.Split(e.text+"::", ":")
		t.options = append(t.options, option{strings.Fields(parts[0]), settings(parts[1]), strings.TrimSpace(parts[2])})
	default:
		t.wording = append(t.wording, e)
	}
}

// settings reads "group_by=month sort_by=-gain".
func settings(text string) map[string]string {
	all := map[string]string{}
	for setting := range strings.FieldsSeq(text) {
		name, value, _ := strings.Cut(setting, "=")
		all[name] = value
	}
	return all
}
