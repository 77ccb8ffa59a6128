package ask

import (
	"context"
	"slices"

	"agent-gateway/application/ask/language"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
)

// reading is a question with its names, periods and numbers picked out.
type reading struct {
	*subjects
	today     calendar.Date
	taxpayers []string
	// supposing is true of a "what if" question.
	supposing bool

	words    []language.Word
	mentions []mention
	owners   []owner
	periods  []language.Period
	numbers  []language.Number
}

func (a *Asker) read(ctx context.Context, caller access.Caller, question string) (*reading, error) {
	own, err := a.household(ctx, caller)
	if err != nil {
		return nil, err
	}
	r := &reading{
		subjects:  a.subjects(),
		today:     a.clock.Today(),
		taxpayers: own.taxpayers,
		words:     language.Split(question),
	}
	r.scorer.Recognise(r.words)
	r.supposing = r.scorer.Match(r.words).Has(r.parts["$supposing"])
	r.periods = language.Calendar{Today: r.today, Ahead: r.supposing}.Periods(r.words)
	r.owners = ownersIn(r.words, own)

	// The list of all instruments is long, so it is read only for a word that may be on it.
	listed := &catalogue{}
	if slices.ContainsFunc(r.words, language.Word.MayName) {
		if listed, err = a.catalogue(ctx, caller); err != nil {
			return nil, err
		}
	}
	r.mentions = companiesIn(r.words, own, listed, r.scorer)
	r.numbers = language.Numbers(r.words)
	r.scorer.Correct(r.words)
	r.mentions = append(r.mentions, unknownNamesIn(r.words)...)
	return r, nil
}

// request is a part of the question, and the topic that fits it best.
type request struct {
	language.Span
	match *language.Match
	topic *topic
	score float64
}

const (
	// A clause with this score is a question of its own.
	ownQuestionScore = 2.9
	// A question must score above this to be understood. One about the asker is probably ours, and needs less.
	leastScore      = 1.8
	leastIfPersonal = 1.3
	// A topic's score is scaled by this if it needs an instrument and none is named.
	withoutName = 0.7
	// A background topic's score is scaled by this when it is set against its rivals.
	inBackground = 0.75
)

// requests splits the question where it asks several things.
func (r *reading) requests() []request {
	var all []request
	from := 0
	for _, clause := range language.Clauses(r.words) {
		next := r.weigh(clause)
		last := len(all) - 1
		if next.score >= ownQuestionScore {
			if from < clause.From {
				next = r.weigh(language.Span{From: from, To: clause.To})
			}
			all = append(all, next)
			from = clause.To
		} else if last >= 0 {
			all[last] = r.weigh(language.Span{From: all[last].From, To: clause.To})
			from = clause.To
		}
	}
	if len(all) == 0 {
		return []request{r.weigh(language.Span{To: len(r.words)})}
	}
	return r.joinCovered(all)
}

// joinCovered makes one request of two neighbours if the answer to one covers the other: "if I sell, what is the tax?"
func (r *reading) joinCovered(all []request) []request {
	for i := 1; i < len(all); i++ {
		first := all[i-1]
		second := all[i]
		wider := widerOf(first.topic, second.topic)
		if wider == nil || !r.continues(second) {
			continue
		}
		joined := r.weigh(language.Span{From: first.From, To: second.To})
		joined.topic = wider
		all = slices.Replace(all, i-1, i+1, joined)
	}
	return all
}

// widerOf returns the topic that covers the other, or nil.
func widerOf(a, b *topic) *topic {
	switch {
	case slices.Contains(a.covers, b.key):
		return a
	case slices.Contains(b.covers, a.key):
		return b
	}
	return nil
}

// continues reports whether a request leans on the one before it, having no period of its own and no "and" to open it.
func (r *reading) continues(q request) bool {
	opening := r.words[q.From].Text
	opensWithAnd := opening == "and" || opening == "aur"
	hasPeriod := len(inside(q.Span, r.periods, periodSpan)) > 0
	return !hasPeriod && (!opensWithAnd || r.supposing || q.match.Has(r.parts["$it"]))
}

// weigh finds the topic that fits the clause best.
func (r *reading) weigh(clause language.Span) request {
	q := request{Span: clause, match: r.scorer.Match(r.words[clause.From:clause.To]), topic: unknown}
	floor := leastScore
	r.mark(q.match, clause)
	if q.match.Has(r.parts["$me"]) {
		floor = leastIfPersonal
	}
	best := 0.0
	for i, score := range q.match.Scores() {
		if score > floor && len(r.mentions) == 0 && r.topics[i].needs("instrument") {
			score *= withoutName
		}
		standing := score
		if r.topics[i].background {
			standing *= inBackground
		}
		if score > floor && standing > best {
			q.topic = r.topics[i]
			q.score = score
			best = standing
		}
	}
	return q
}

// mark adds what is known of a clause beyond its words.
func (r *reading) mark(match *language.Match, clause language.Span) {
	me := match.Has(r.parts["$me"])
	mentions := inside(clause, r.mentions, mentionSpan)
	periods := inside(clause, r.periods, periodSpan)
	if len(mentions) == 0 && (!me || match.Has(r.parts["$it"])) {
		mentions = r.mentions
	}
	owners := inside(clause, r.owners, ownerSpan)
	markIf := func(name string, holds bool) {
		if holds {
			match.Mark(name)
		}
	}
	likely := func(m mention) bool { return !m.doubtful }
	held := func(m mention) bool { return m.held || me && !m.doubtful }
	past := func(p language.Period) bool { return p.From < r.today && (p.To < r.today || p.To-p.From > 6) }
	distant := func(p language.Period) bool { return p.To > r.today.AddMonths(24) }

	markIf("@always", true)
	markIf("@me", me || len(owners) > 0)
	markIf("@company", slices.ContainsFunc(mentions, likely))
	markIf("@known", slices.ContainsFunc(mentions, mention.known))
	markIf("@brief", len(r.words) <= 3)
	markIf("@held", slices.ContainsFunc(mentions, held))
	markIf("@account", len(owners) > 0)
	markIf("@number", len(inside(clause, r.numbers, numberSpan)) > 0)
	markIf("@period", len(periods) > 0)
	markIf("@past", slices.ContainsFunc(periods, past))
	markIf("@distant", slices.ContainsFunc(periods, distant))
	markIf("@supposing", r.supposing)
	markIf("@command", isCommand(r.words[clause.From:clause.To]) && !r.supposing)
}

// inside returns the items that start in the clause.
func inside[T any](clause language.Span, items []T, span func(T) language.Span) (found []T) {
	for _, item := range items {
		if clause.Holds(span(item)) {
			found = append(found, item)
		}
	}
	return found
}

func mentionSpan(m mention) language.Span        { return m.Span }
func ownerSpan(o owner) language.Span            { return o.Span }
func periodSpan(p language.Period) language.Span { return p.Span }
func numberSpan(n language.Number) language.Span { return n.Span }
