package ask

import (
	"math"
	"slices"

	"agent-gateway/domain/shared/access"
)

const (
	// sure is the least chance at which a reading is acted on. A higher one gives fewer answers, right and wrong.
	sure = 0.8
	// strangeWord multiplies the odds against a subject, for each word that none of its examples has.
	strangeWord = 20
)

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
	if slices.ContainsFunc(s.terms, func(t term) bool { return t.borrowed && t.is("@taxpayer") }) {
		tags = slices.DeleteFunc(tags, func(tag string) bool { return tag == "by-person" })
	}
	isMet := func(need string) bool { return slices.Contains(tags, need) || anyIs(s.terms, need) }
	for _, t := range q.topics {
		if !slices.Contains(t.subjects, subject) || t.needs != nil && !slices.ContainsFunc(t.needs, isMet) {
			continue
		}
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

// misfit counts what the topic has no use for.
func (r *reading) misfit() int { return 100*(len(r.left)+len(r.unusedTags)) + len(r.aside) }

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

// weigh accounts for each term, and works out the reading's chance.
func (r *reading) weigh(s *sense, reader *reader) {
	onTopic := 0.0
	for _, subject := range r.topic.subjects {
		onTopic += s.Chance(subject)
	}
	offTopic := 1 - onTopic
	for i, t := range s.terms {
		if t.period != nil && (r.topic.ahead || slices.Contains(r.tags, "upcoming")) {
			t = reader.ahead(t)
		}
		isStrange := s.IsStrange(s.places[i], r.subject)
		switch {
		case r.topic.tool == nil:
		case t.is(r.topic.never...), t.endsName && r.topic.tool.Scope == access.PortfolioRead, i > 0 && r.runsOn(s.terms[i-1], t):
			r.left = append(r.left, t)
		case t.isValue():
			r.account(t, s.InPassing(s.places[i], r.subject))
		case isStrange && (t.mayBeName || r.topic.has("size")): // Any word may change what is sold.
			r.left = append(r.left, t)
		case isStrange:
			r.aside = append(r.aside, t)
		}
		// What the gateway does not hold has no end of words.
		if isStrange && r.topic.status != Unanswerable {
			offTopic *= strangeWord
		}
	}
	r.chance *= onTopic / (onTopic + offTopic)
}

// runsOn is true of two names that are really one, which is not known: "my wife's father", "HDFC Nifty 50".
func (r *reading) runsOn(before, t term) bool {
	if t.borrowed || before.endsClause() {
		return false
	}
	twoCompanies := before.company != nil && t.company != nil && before.company.symbol != t.company.symbol
	twoPeople := before.is("@taxpayer") && t.is("@taxpayer") && before.holders[0] != t.holders[0]
	return twoPeople || twoCompanies && !r.topic.has("instruments")
}

// account settles what becomes of a value.
func (r *reading) account(t term, inPassing float64) {
	takes := r.topic.canTake(t)
	switch {
	case t.borrowed:
		if takes {
			r.values = append(r.values, t)
		}
	case t.number != nil && r.topic.has("size") && t.isNoSize && !t.is("@price"):
		r.left = append(r.left, t)
	case takes && t.number != nil && r.topic.has("strike"): // To the other topics, a strike is said in passing.
		r.values = append(r.values, t)
	case t.isMove && !takes && r.topic.has("move_pct"): // A what-if takes a move only as a percentage.
		r.left = append(r.left, t)
	case takes && inPassing <= 0.5:
		r.values = append(r.values, t)
		r.chance *= math.Sqrt(1 - inPassing)
	case takes: // To drop it wrongly would give the figure of another year, person or holding.
		r.aside = append(r.aside, t)
		r.chance *= inPassing * inPassing * inPassing
	case r.topic.covers(t):
	case t.is("@quantity", "@count") && !r.topic.has("where"): // "My two funds"
		r.aside = append(r.aside, t)
	case inPassing > 0.5:
		r.aside = append(r.aside, t)
		r.chance *= inPassing
	default:
		r.left = append(r.left, t)
	}
}

func (t *topic) canTake(value term) bool {
	// "My holdings, and my tax for last year" does not ask for last year's holdings.
	if value.borrowed && value.period != nil && !t.has("financial_year") && !t.has("from") {
		return false
	}
	// What is held only through futures and options has no holding, gain or income of its own.
	if value.is("@underlying") && t.tool.Scope == access.PortfolioRead {
		return false
	}
	return slices.ContainsFunc(t.takes, func(slot string) bool { return value.is(slots[slot]...) })
}

// covers is true of a value that the answer needs no telling of. A topic that goes by no year is as of today.
func (t *topic) covers(value term) bool {
	return value.is(t.ignores...) || value.is("@today") && !t.has("financial_year")
}
