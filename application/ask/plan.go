package ask

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"agent-gateway/application/ask/classifier"
	"agent-gateway/domain/shared/access"
)

// mostCalls bounds the work that one question can cause.
const mostCalls = 6

// These subjects have no topic: a question with too little to go on, and one with a condition that no call can carry.
const (
	vague  = "vague"
	beyond = "beyond"
)

// question is one that is being read.
type question struct {
	*vocabulary
	reader *reader
	whole  *sense
}

// plan returns the calls that answer the question, or one that says why it is not answered.
func (a *Asker) plan(ctx context.Context, caller access.Caller, text string) ([]*call, error) {
	reader, err := a.reader(ctx, caller, text)
	if err != nil {
		return nil, err
	}
	q := question{vocabulary: a.vocabulary(), reader: reader}
	q.whole = q.sense(reader.terms())
	parts := q.parts()
	if parts == nil || parts[0].topic.name == "elsewhere" {
		if planned := a.reconsider(ctx, caller, text, q); planned != nil {
			parts = planned
		}
	}
	if parts == nil {
		return []*call{q.unsure(caller)}, nil
	}
	var calls []*call
	for _, part := range parts {
		for _, c := range part.calls(reader) {
			if !slices.ContainsFunc(calls, c.repeats) {
				calls = append(calls, c)
			}
		}
	}
	if len(calls) > mostCalls {
		calls = calls[:mostCalls]
		calls[0].remark = "That is as much as one answer holds; ask for the rest separately"
	}
	return calls, nil
}

// likeliest returns the reading on the likeliest subject, or nil if that has no topic.
func (q question) likeliest(s *sense) *reading { return q.read(s, s.Likeliest()) }

// unsure says what was not understood, and offers the closest things that can be asked.
// Its source is the call that the closest would make.
func (q question) unsure(caller access.Caller) *call {
	near := q.closest(caller)
	if len(near) == 0 {
		return &call{reading: q.read(q.whole, "elsewhere")}
	}
	closest := near[0]
	doubt := "I am not sure what is being asked."
	if q.whole.Likeliest() == beyond {
		doubt = "I cannot narrow an answer in that way."
	}
	if len(closest.left) > 0 {
		doubt = `I could not account for "` + typed(closest.left, `", "`) + `". ` + doubt
	}
	unknown := slices.DeleteFunc(slices.Clone(closest.left), func(t term) bool { return !t.is(classifier.Unknown) })
	if len(unknown) > 0 && closest.topic.canTake(term{meanings: []string{"@company"}}) {
		name := typed(unknown, " ")
		closest.values = append(closest.values, term{company: &mention{typed: name, symbol: name, research: name}})
		doubt += " If you named an instrument, give its symbol or ISIN."
	}
	var offers []string
	for _, r := range near {
		offers = append(offers, fmt.Sprintf("%s (%q)", r.topic.means, r.topic.example))
	}
	c := closest.calls(q.reader)[0]
	c.doubt = doubt + " The closest that I can answer: " + strings.Join(offers, "; ")
	c.guessed = true
	return c
}

// closest returns the likeliest readings that the caller could be answered on.
// There are none if the question is far likelier to be on something that the gateway does not hold.
func (q question) closest(caller access.Caller) (near []*reading) {
	const mostOffered = 3
	const remote = 0.05
	least := remote * q.whole.Chance(q.whole.Likeliest())
	if q.whole.Likeliest() == vague || q.whole.Likeliest() == beyond {
		least = 0
	}
	for _, subject := range q.whole.Ranked() {
		if len(near) == mostOffered || q.whole.Chance(subject) < least {
			break
		}
		r := q.read(q.whole, subject)
		if r == nil || r.topic.tool == nil || !caller.Allows(r.topic.tool.Scope) {
			continue
		}
		if !slices.ContainsFunc(near, func(other *reading) bool { return other.topic == r.topic }) {
			near = append(near, r)
		}
		least = max(least, remote*q.whole.Chance(subject))
	}
	return near
}
