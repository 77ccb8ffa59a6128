package language

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

const longestPhrase = 4

// Lexicon is the words that questions are known to use, and the few phrases that have a fixed meaning.
type Lexicon struct {
	// words has the commonest first, so that a slip is taken for the likeliest word.
	words []string
	// uses and meanings are keyed by stems.
	uses     map[string]int
	meanings map[string][]string
	// listed has each phrase as it is spelt.
	listed map[string]bool
}

// NewLexicon returns one with no phrases. uses says how many example questions have each word.
func NewLexicon(uses map[string]int) *Lexicon {
	l := &Lexicon{uses: make(map[string]int, len(uses)), meanings: map[string][]string{}, listed: map[string]bool{}}
	for word, count := range uses {
		l.words = append(l.words, word)
		l.uses[Stem(word)] += count
	}
	slices.SortFunc(l.words, func(a, b string) int { return cmp.Or(uses[b]-uses[a], strings.Compare(a, b)) })
	return l
}

// Add gives a phrase a meaning.
func (l *Lexicon) Add(meaning, phrase string) {
	var key, spelling string
	for _, w := range Split(phrase) {
		key += " " + Stem(w.Text)
		spelling += " " + w.Text
	}
	l.listed[spelling] = true
	l.listed[spelling+"s"] = true
	l.meanings[key] = append(l.meanings[key], meaning)
}

// Phrase is what some words mean.
type Phrase struct {
	Meanings []string
	Length   int
	// Exact is false of "grandfathering" for "grandfather".
	Exact bool
}

// Find returns the longest phrase that opens the words.
func (l *Lexicon) Find(words []Word) (found Phrase) {
	var key, spelling string
	for i, w := range words[:min(len(words), longestPhrase)] {
		key += " " + Stem(w.Text)
		spelling += " " + w.Text
		if l.meanings[key] != nil {
			found = Phrase{Meanings: slices.Clip(l.meanings[key]), Length: i + 1, Exact: l.listed[spelling]}
		}
		if w.Pause {
			break
		}
	}
	return found
}

// Uses returns how many example questions have the word, with any ending.
func (l *Lexicon) Uses(text string) int { return l.uses[Stem(text)] }

// Correct returns the known word that text misspells, or else text.
func (l *Lexicon) Correct(text string) string {
	known := l.Uses(text) > 0 || l.meanings[" "+Stem(text)] != nil
	if known || strings.ContainsFunc(text, unicode.IsDigit) || monthOf(text) != 0 || spelt(text) > 0 {
		return text
	}
	for _, meant := range l.words {
		if misspells(text, meant) {
			return meant
		}
	}
	return text
}

// misspells reports whether one slip of the finger turns meant into typed.
// The shorter the word, the fewer kinds of slip count, since most would give another word.
func misspells(typed, meant string) bool {
	if len(typed) < 4 || len(meant) < 4 || typed[0] != meant[0] {
		return false
	}
	at := 1
	for at < min(len(typed), len(meant)) && typed[at] == meant[at] {
		at++
	}
	got := typed[at:]
	want := meant[at:]
	switch len(got) - len(want) {
	case -1:
		return got == want[1:] && (len(typed) > 4 || got != "")
	case 1:
		return got[1:] == want && (len(meant) > 5 || got[0] == meant[at-1])
	case 0:
		swapped := len(got) > 1 && got[0] == want[1] && got[1] == want[0] && got[2:] == want[2:]
		return swapped || len(typed) > 6 && got != "" && got[1:] == want[1:]
	}
	return false
}
