package ask

import "slices"

// mostCuts bounds the ways to cut a question up.
const mostCuts = 12

// These grade the chance that a question asks for several things.
const (
	possible  = 0.1
	plausible = 0.2
	likely    = 0.5
	certain   = 0.95
)

// parts reads the question whole or, if it asks for several things, in parts. It returns nil if any is in doubt.
func (q question) parts() []*reading {
	whole := q.likeliest(q.whole)
	several := q.whole.Several()
	if several > possible {
		parts, touched := q.cut()
		if parts != nil && (several > likely || !whole.isSure()) {
			return parts
		}
		// Where a piece is on another subject, to answer the whole may be to answer only half.
		strays := slices.ContainsFunc(touched, func(subject string) bool { return subject != q.whole.Likeliest() })
		if strays && several > plausible || several > certain {
			return nil
		}
	}
	if !whole.isSure() {
		return nil
	}
	return []*reading{whole}
}

// cut returns the likeliest way to read the question as two or more asks, if there is one.
// touched has the subject of each piece that is probably an ask.
func (q question) cut() (parts []*reading, touched []string) {
	terms := q.whole.terms
	var cuts []int
	for i := 1; i < len(terms) && len(cuts) < mostCuts; i++ {
		if terms[i-1].endsClause() || terms[i].is("and") && !terms[i-1].is("and") {
			cuts = append(cuts, i)
		}
	}
	// best has, for each place, the likeliest way to read all that comes before it.
	best := map[int]cutting{0: {chance: 1}}
	for _, to := range append(cuts, len(terms)) {
		for _, from := range append([]int{0}, cuts...) {
			if from >= to || to-from == len(terms) {
				continue
			}
			r := q.ask(part(terms, from, to))
			if r == nil {
				continue
			}
			touched = append(touched, r.subject)
			chance := best[from].chance * r.chance * 0.9 // Fewer parts win a near tie.
			if r.isSure() && chance > best[to].chance {
				best[to] = cutting{append(slices.Clone(best[from].parts), r), chance}
			}
		}
	}
	return best[len(terms)].parts, touched
}

// ask reads a piece of a question. It returns nil if the piece is probably no ask by itself.
func (q question) ask(terms []term) *reading {
	if !slices.ContainsFunc(terms, func(t term) bool { return !t.isValue() }) { // "... and 50 Infosys"
		return nil
	}
	// A scrap of a sentence often looks like an order, so that needs the better chance.
	const leastForAsk, leastForOrder = 0.3, 0.97
	piece := q.sense(terms)
	r := q.likeliest(piece)
	switch {
	case r == nil || r.topic.status == Unanswerable || piece.Chance(r.subject) < leastForAsk:
		return nil
	case r.topic.status == Refused && piece.Chance(r.subject) < leastForOrder:
		return nil
	}
	return r
}

// cutting is some parts of a question, and the chance that all are rightly read.
type cutting struct {
	parts  []*reading
	chance float64
}

// part returns some of the terms, and the values that they may borrow from the others:
// "tax and dividends for FY25", "INFY's revenue, and is it cheap?"
func part(all []term, from, to int) []term {
	for from < to-1 && all[from].is("and") {
		from++
	}
	own := slices.Clone(all[from:to])
	standsAlone := anyIs(own, "my", "@taxpayer")
	for _, kind := range []string{"@company", "@index", "@account", "@taxpayer", "@period"} {
		at := slices.IndexFunc(all, func(t term) bool { return t.is(kind) })
		if at < 0 || anyIs(own, kind) {
			continue
		}
		lent := all[at]
		lent.borrowed = true
		isHeading := at <= 1 && lent.endsClause() // "INFY: my holding and my dividends"
		framesQuestion := isHeading || kind == "@period" && (at <= 1 || at == len(all)-1)
		pronoun := slices.IndexFunc(own, func(t term) bool { return t.is("it") })
		switch {
		case kind == "@company" && pronoun >= 0 && at < from:
			own[pronoun] = lent
		case standsAlone && !framesQuestion:
		case kind == "@period":
			own = append(own, lent)
		default: // The classifier has met "wife's dividends" more often than "dividends wife".
			own = slices.Insert(own, 0, lent)
		}
	}
	return own
}
