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
	r.mentions = append(r.mentions, strangersIn(r.words)...)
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
	// A clause that scores enough is a question of its own, and a whole question that scores least is understood.
	enough, least = 2.9, 1.8
	// One about the asker is probably ours to answer.
	leastIfPersonal = 1.3
	// A topic that needs an instrument is less likely where none is named.
	withoutName  = 0.7
	inBackground = 0.75
)

// requests splits the question where it asks several things.
func (r *reading) requests() []request {
	var all []request
	from := 0
	for _, clause := range language.Clauses(r.words) {
		if next := r.weigh(clause); next.score >= enough {
			if from < clause.From {
				next = r.weigh(language.Span{From: from, To: clause.To})
			}
			all = append(all, next)
			from = clause.To
		} else if last := len(all) - 1; last >= 0 {
			all[last] = r.weigh(language.Span{From: all[last].From, To: clause.To})
			from = clause.To
		}
	}
	if len(all) == 0 {
		return []request{r.weigh(language.Span{To: len(r.words)})}
	}
	// What one request's answer covers is a part of that request: "if I sell, what is the tax?"
	for i := 1; i < len(all); i++ {
		for _, wide := range []*topic{all[i-1].topic, all[i].topic} {
			if i < len(all) &&
				(slices.Contains(wide.covers, all[i].topic.key) || slices.Contains(wide.covers, all[i-1].topic.key)) &&
				r.continues(all[i]) {
				joined := r.weigh(language.Span{From: all[i-1].From, To: all[i].To})
				joined.topic = wide
				all = slices.Replace(all, i-1, i+1, joined)
				break
			}
		}
	}
	return all
}

// continues reports whether a request leans on the one before it, having no period of its own and no "and" to open it.
func (r *reading) continues(q request) bool {
	opening := r.words[q.From].Text
	return len(inside(q.Span, r.periods, periodSpan)) == 0 &&
		(r.supposing || opening != "and" && opening != "aur" || q.match.Has(r.parts["$it"]))
}

func (r *reading) weigh(clause language.Span) request {
	q := request{Span: clause, match: r.scorer.Match(r.words[clause.From:clause.To]), topic: unknown}
	floor := least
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
	for _, mark := range [...]struct {
		name string
		set  bool
	}{
		{"@always", true},
		{"@me", me || len(owners) > 0},
		{"@company", slices.ContainsFunc(mentions, func(m mention) bool { return !m.doubtful })},
		{
			"@known",
			slices.ContainsFunc(mentions, func(m mention) bool { return m.symbol != "" || m.candidates != nil }),
		},
		{"@brief", len(r.words) <= 3},
		{"@held", slices.ContainsFunc(mentions, func(m mention) bool { return m.held || me && !m.doubtful })},
		{"@account", len(owners) > 0},
		{"@number", len(inside(clause, r.numbers, numberSpan)) > 0},
		{"@period", len(periods) > 0},
		{
			"@past",
			slices.ContainsFunc(periods, func(p language.Period) bool {
				return p.From < r.today && (p.To < r.today || p.To-p.From > 6)
			}),
		},
		{
			"@distant",
			slices.ContainsFunc(periods, func(p language.Period) bool { return p.To > r.today.AddMonths(24) }),
		},
		{"@supposing", r.supposing},
		{"@command", isCommand(r.words[clause.From:clause.To]) && !r.supposing},
	} {
		if mark.set {
			match.Mark(mark.name)
		}
	}
}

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
