package ask

import (
	"bytes"
	"crypto/sha256"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"agent-gateway/application/ask/classifier"
	"agent-gateway/application/ask/language"
)

var update = flag.Bool("update", false, "learn vocabulary/learnt.bin again, if the examples or their reading have changed")

func TestTheClassifierIsOfTheExamples(t *testing.T) {
	course := newCourse(examples(t))
	digest := course.digest()
	stored, err := classifier.Decode(strings.NewReader(learnt))
	if err == nil && stored.Digest == digest {
		return
	}
	require.True(t, *update, "run: go test ./application/ask -run TestTheClassifierIsOfTheExamples -update")
	fresh := classifier.Learn(course.lessons, course.uses)
	fresh.Digest = digest
	var encoded bytes.Buffer
	require.NoError(t, fresh.Encode(&encoded))
	require.NoError(t, os.WriteFile("vocabulary/learnt.bin", encoded.Bytes(), 0o644))
}

// course is the examples as the classifier learns from them.
type course struct {
	*vocabulary
	own     *household
	uses    map[string]int
	lessons []classifier.Example
}

// newCourse adds to the examples what they cannot show: words and names that are not known.
func newCourse(all []example) *course {
	c := &course{own: examplesHousehold()}
	c.countWords(all)
	c.vocabulary = &vocabulary{lexicon: newLexicon(c.uses), topics: writtenTopics()}
	random := rand.New(rand.NewPCG(1, 2))
	for _, e := range all {
		terms := e.terms(c.lexicon, c.own)
		lesson := c.lesson(e, terms)
		// Each example stands once, but people ask the shortest far more often than the rest.
		for range max(1, 5-len(terms)) {
			c.lessons = append(c.lessons, lesson)
		}
		if changed, isChanged := c.forgetting(lesson, terms, random); isChanged {
			c.lessons = append(c.lessons, changed)
		}
	}
	c.addPairs(random)
	return c
}

// addPairs joins short examples at random, since few are as terse as "tax and dividends".
func (c *course) addPairs(random *rand.Rand) {
	short := slices.DeleteFunc(slices.Clone(c.lessons), func(l classifier.Example) bool { return len(l.Text) > 4 || !c.isAnswered(l) })
	for range 1500 {
		first, second := short[random.IntN(len(short))], short[random.IntN(len(short))]
		if first.Subjects[0] != second.Subjects[0] {
			c.lessons = append(c.lessons, classifier.Example{Text: slices.Concat(first.Text, classifier.Text{{"and"}}, second.Text)})
		}
	}
}

func (c *course) digest() string {
	sum := sha256.New()
	for _, lesson := range c.lessons {
		fmt.Fprintln(sum, lesson)
	}
	return fmt.Sprintf("%x", sum.Sum(nil))
}

// countWords counts the uses of each word, apart from in a name.
// Finding the names needs such a count too, so it starts from one that lacks only their first words.
func (c *course) countWords(all []example) {
	rough := map[string]int{}
	for _, e := range all {
		for _, w := range language.Split(e.question) {
			rough[w.Text]++
		}
	}
	for symbol, name := range examplesCompanies {
		delete(rough, language.Split(symbol)[0].Text)
		delete(rough, language.Split(name)[0].Text)
	}
	maps.DeleteFunc(rough, func(_ string, count int) bool { return count == 1 }) // It may be a slip for another.
	lexicon := newLexicon(rough)
	c.uses = map[string]int{}
	for _, e := range all {
		for _, t := range e.terms(lexicon, c.own) {
			for _, w := range t.words {
				// A year's digits would tie what is learnt to the day that it was written.
				isDate := t.period != nil && strings.ContainsAny(w.Text, "0123456789")
				isName := t.holders != nil || t.company != nil && !t.is("@index")
				if !isDate && !isName && (t.number == nil || rough[w.Text] > 0) {
					c.uses[w.Text]++
				}
			}
		}
	}
	delete(c.uses, "demo50")
}

func (c *course) lesson(e example, terms []term) classifier.Example {
	text, places := c.text(terms)
	lesson := classifier.Example{Text: text, InPassing: map[int]bool{}}
	if strings.Contains(e.label, "+") {
		return lesson
	}
	choices := strings.Split(e.label, "|")
	for _, choice := range choices {
		lesson.Subjects = append(lesson.Subjects, strings.Fields(choice)[0])
	}
	lesson.Tags = slices.DeleteFunc(strings.Fields(choices[0])[1:], func(tag string) bool { return !c.heeds(lesson.Subjects[0], tag) })
	bracketed := e.bracketedWords()
	at := 0
	for i, t := range terms {
		if t.isValue() && c.isAnswered(lesson) {
			lesson.InPassing[places[i]] = slices.ContainsFunc(bracketed, func(word int) bool { return at <= word && word < at+len(t.words) })
		}
		at += len(t.words)
	}
	return lesson
}

// heeds reports whether any topic of a subject has an option for a tag.
func (c *course) heeds(subject, tag string) bool {
	return slices.ContainsFunc(c.topics, func(t *topic) bool {
		return slices.Contains(t.subjects, subject) && slices.ContainsFunc(t.options, func(o option) bool { return slices.Contains(o.tags, tag) })
	})
}

func (c *course) isAnswered(lesson classifier.Example) bool {
	return lesson.Subjects != nil && slices.ContainsFunc(c.topics, func(t *topic) bool {
		return t.status == "" && slices.Contains(t.subjects, lesson.Subjects[0])
	})
}

// forgetting returns a lesson as it would be read by one who had not met it. A word that it alone has is then unknown.
// Now and then a name is unknown too, or is also a word, as TCS is.
func (c *course) forgetting(lesson classifier.Example, terms []term, random *rand.Rand) (changed classifier.Example, isChanged bool) {
	changed = classifier.Example{Text: slices.Clone(lesson.Text), Subjects: lesson.Subjects, Tags: lesson.Tags, InPassing: map[int]bool{}}
	_, places := c.text(terms)
	for i, t := range terms {
		at := places[i]
		draw := random.Float64()
		switch {
		case !t.isValue() && c.lexicon.Uses(t.words[0].Text) <= 1:
			changed.Text[at] = []string{classifier.Unknown, language.Stem(t.words[0].Text)}
			isChanged = true
		case t.is("@company") && draw < 0.05:
			changed.Text[at] = []string{classifier.Unknown}
			isChanged = true
		case t.is("@company") && draw > 0.97:
			changed.Text[at] = []string{"@company", "tcs"}
			changed.InPassing[at] = lesson.InPassing[at]
		case t.words[0].Text == "tcs":
			changed.Text[at] = []string{"@company", "tcs"}
			changed.InPassing[at] = true
		}
	}
	isChanged = isChanged || len(changed.InPassing) > 0
	if !c.isAnswered(lesson) {
		changed.InPassing = nil
	}
	return changed, isChanged
}
