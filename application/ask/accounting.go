package ask

import (
	"math"
	"slices"

	"agent-gateway/domain/shared/access"
)

// strangeWord multiplies the odds against a subject, for each word that none of its examples has.
const strangeWord = 20

// weigh accounts for each term, and works out the reading's chance.
func (r *reading) weigh(s *sense, reader *reader) {
	onTopic := 0.0
	for _, subject := range r.topic.subjects {
		onTopic += s.Chance(subject)
	}
	offTopic := 1 - onTopic
	for i, t := range s.terms {
		if t.period != nil && r.looksAhead() {
			t = reader.ahead(t)
		}
		isStrange := s.IsStrange(s.places[i], r.subject)
		switch {
		case r.topic.tool == nil:
		case r.topic.cannotHonour(t), i > 0 && r.runsOn(s.terms[i-1], t):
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

// looksAhead is true if "31 January" is the next such day, as in "if I pay on 31 January".
func (r *reading) looksAhead() bool {
	supposesPaying := r.topic.has("paying") && r.says("if") && !r.says("paid") && !r.says("had")
	return r.topic.ahead || supposesPaying || slices.Contains(r.tags, "upcoming")
}

// runsOn is true of two values that are really one, which was not read: "my wife's father", "HDFC Nifty 50".
func (r *reading) runsOn(before, t term) bool {
	if t.borrowed || before.endsClause() {
		return false
	}
	twoCompanies := before.company != nil && t.company != nil && before.company.symbol != t.company.symbol
	twoPeople := before.is("@taxpayer") && t.is("@taxpayer") && before.holders[0] != t.holders[0]
	strayFigure := before.period != nil && t.is("@quantity") && !t.is("@large") && !r.topic.has("size")
	return strayFigure || twoPeople || twoCompanies && !r.topic.has("instruments")
}

// account settles what becomes of a value.
func (r *reading) account(t term, inPassing float64) {
	takes := r.topic.canTake(t)
	switch {
	case t.borrowed:
		if takes {
			r.values = append(r.values, t)
		}
	case takes && t.number != nil && r.topic.has("strike"): // To the other topics, a strike is said in passing.
		r.values = append(r.values, t)
	case takes && inPassing <= 0.5:
		r.values = append(r.values, t)
		r.chance *= math.Sqrt(1 - inPassing)
	case takes: // To drop it wrongly would give the figure of another year, person or holding.
		r.aside = append(r.aside, t)
		r.chance *= inPassing * inPassing * inPassing
	case r.topic.covers(t) && r.topic.has("paying"): // The day may have been meant as that of paying.
		r.aside = append(r.aside, t)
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

// cannotHonour is true of a term that changes the question in a way that the call has no argument for.
func (t *topic) cannotHonour(term term) bool {
	return term.is(t.never...) || term.is("unread") ||
		term.endsName && t.tool.Scope == access.PortfolioRead ||
		term.isNoSize && t.has("size") ||
		term.isMove && t.has("move_pct") // It takes a move only as a percentage.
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
