package ask

import (
	"math"
	"slices"
)

// sure is the least chance at which a reading is acted on. A higher one gives fewer answers, right and wrong.
const sure = 0.75

// reading is one way to take a question: a topic, and what it makes of each tag and term.
type reading struct {
	subject string
	topic   *topic
	terms   []term
	// chance is that of the subject, the tags and each value's part all being as read.
	chance           float64
	tags, unusedTags []string
	options          []option
	// values are the names, periods and numbers that the call will take. aside is what was said in passing.
	// left is what is not accounted for.
	values, aside, left []term
	// byModel says that a language model chose the subject.
	byModel bool
}

// isSure is true of a reading that clearly wins, and accounts for every term and tag.
func (r *reading) isSure() bool {
	return r != nil && r.chance >= sure && len(r.left) == 0 && len(r.unusedTags) == 0
}

// read takes the question, or a part of it, as being on a subject. Of that subject's topics, it takes the first that
// fits best. It returns nil if there is none.
func (q question) read(s *sense, subject string) (best *reading) {
	tags, tagChance := s.Tags(subject)
	isMet := func(need string) bool { return slices.Contains(tags, need) || anyIs(s.terms, need) }
	for _, t := range q.topics {
		if !slices.Contains(t.subjects, subject) || t.needs != nil && !slices.ContainsFunc(t.needs, isMet) {
			continue
		}
		tags := t.withPlainTags(tags, s.terms)
		// A doubt counts for less on a tag, since most change only how an answer is sorted or grouped.
		r := &reading{subject: subject, topic: t, terms: s.terms, tags: tags, chance: math.Sqrt(tagChance)}
		r.options, r.unusedTags = t.chosen(tags)
		r.weigh(s, q.reader)
		if best == nil || r.misfit() < best.misfit() {
			best = r
		}
	}
	return best
}

// withPlainTags adds those that a word such as "PPF" leaves no doubt of, unless a negation may turn it round.
func (t *topic) withPlainTags(tags []string, terms []term) []string {
	if anyIs(terms, "negation", "@company") {
		return tags
	}
	for _, term := range terms {
		if !term.is("tag") {
			continue
		}
		tag := term.kind("tag")
		isOption := slices.ContainsFunc(t.options, func(o option) bool { return slices.Contains(o.tags, tag) })
		if isOption && !slices.Contains(tags, tag) {
			tags = append(slices.Clone(tags), tag)
		}
	}
	return tags
}

// misfit counts what the topic has no use for, less the values that it takes.
func (r *reading) misfit() int {
	return 100*(len(r.left)+len(r.unusedTags)) + len(r.aside) - len(r.values)
}

// chosen returns the options that the tags ask for. Each tag chooses one, so "percent worst" must come before "worst".
func (t *topic) chosen(tags []string) (options []option, unused []string) {
	unused = slices.Clone(tags)
	for _, o := range t.options {
		if !slices.ContainsFunc(o.tags, func(tag string) bool { return !slices.Contains(unused, tag) }) {
			options = append(options, o)
			unused = slices.DeleteFunc(unused, func(tag string) bool { return slices.Contains(o.tags, tag) })
		}
	}
	return options, unused
}
