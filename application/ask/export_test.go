package ask

import (
	"slices"
	"strings"
)

// ExamplesDay is the day on which the examples and the test questions were labelled.
var ExamplesDay = examplesDay

// WrittenTopics lists the tools and report types that have a topic.
func WrittenTopics() (names []string) {
	for _, t := range writtenTopics() {
		if t.status == "" {
			names = append(names, t.call())
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(names)))
}

// Offers gives each topic's example, with the call that it should lead to.
func Offers() map[string]string {
	examples := map[string]string{}
	for _, t := range writtenTopics() {
		if t.status == "" {
			examples[t.example] = t.call()
		}
	}
	return examples
}

// LooseEnds lists what the topics name that does not exist, and the subjects that were learnt but have no topic.
func LooseEnds() (loose []string) {
	trained := load(nil).classifier
	kinds := strings.Fields(`@company @held @index @account @taxpayer @period @today @past @current @future @thisyear @months
		@quantity @amount @price`)
	lines := strings.Fields("if else say note list notelist boxes companies partial verbatim")
	unanswered := slices.DeleteFunc(slices.Clone(trained.Subjects), func(subject string) bool { return subject == vague || subject == beyond })
	for _, t := range writtenTopics() {
		named := slices.Concat(t.needs, t.ignores)
		for _, o := range t.options {
			named = append(named, o.tags...)
		}
		named = slices.DeleteFunc(named, func(name string) bool { return slices.Contains(kinds, name) || slices.Contains(trained.Tags, name) })
		named = append(named, slices.DeleteFunc(t.takes, func(slot string) bool { return slots[slot] != nil })...)
		unanswered = slices.DeleteFunc(unanswered, func(subject string) bool { return slices.Contains(t.subjects, subject) })
		named = append(named, slices.DeleteFunc(t.subjects, func(subject string) bool { return slices.Contains(trained.Subjects, subject) })...)
		for _, line := range t.wording {
			badList := strings.Contains(" "+line.key+" "+line.text, " list ") && strings.Count(line.text, " | ") == 1
			if !slices.Contains(lines, line.key) || badList {
				named = append(named, line.key+" "+line.text)
			}
		}
		for _, name := range named {
			loose = append(loose, t.name+": "+name)
		}
	}
	return append(loose, unanswered...)
}
