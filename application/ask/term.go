package ask

import (
	"slices"
	"strings"

	"agent-gateway/application/ask/language"
)

// term is one word of a question, or the words of one value: a name, a period or a number.
type term struct {
	words []language.Word
	// meanings are from vocabulary/words.txt. Those that start with @ say what kind of value it is instead.
	meanings []string
	// A borrowed term is from another part of the question, so it may be used and need not be.
	borrowed bool
	// mayBeName says that the word cannot be left aside if it is strange to the subject.
	// endsName says that it cannot be, in a question on the portfolio, even if it is not strange.
	mayBeName, endsName bool

	company *mention
	holders []holder
	period  *language.Period
	number  *language.Number
	// falls is true of the number in "down 5%", and isMove of that in "falls to 1,400".
	// isNoSize is true of one that is not how much to sell: "all but 50", "1 lakh profit", "2 lots".
	falls, isMove, isNoSize bool
	// bound is the test that a number is part of.
	bound string
}

func (t term) is(meanings ...string) bool {
	return slices.ContainsFunc(meanings, func(meaning string) bool { return slices.Contains(t.meanings, meaning) })
}

// kind returns the meaning that follows a general one: "spouse" for "relation".
func (t term) kind(general string) string { return t.meanings[slices.Index(t.meanings, general)+1] }

func (t term) isValue() bool {
	return t.company != nil || t.holders != nil || t.period != nil || t.number != nil
}

func (t term) endsClause() bool { return t.words[len(t.words)-1].Pause }

func anyIs(terms []term, meanings ...string) bool {
	return slices.ContainsFunc(terms, func(t term) bool { return t.is(meanings...) })
}

func typed(terms []term, separator string) string {
	var all []string
	for _, t := range terms {
		all = append(all, language.Typed(t.words))
	}
	return strings.Join(all, separator)
}
