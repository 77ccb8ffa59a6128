package language

import (
	"slices"
	"strings"
	"unicode"
)

const (
	// longestName is in words, and shortestPart in letters.
	longestName  = 8
	shortestPart = 4
)

// A word with fewer uses than these may be a part of any listed name, or of one of the user's own.
const (
	Rare     = 3
	Ordinary = 10
)

// Directory finds things by what people call them.
type Directory[T comparable] struct {
	// Forgiving also finds the middle of a name, its first letters, and a misspelling.
	// That suits a short list. Among thousands of names, some name is near every word.
	Forgiving bool

	whole, parts map[string][]T
	keys         []string
}

// squash keeps letters and digits, in lower case, so that "Bajaj Auto" is BAJAJ-AUTO.
func squash(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Add lists a thing under a name, and under the first words of it.
func (d *Directory[T]) Add(thing T, name string) {
	key := squash(name)
	if key == "" {
		return
	}
	if d.whole == nil {
		d.whole = map[string][]T{}
		d.parts = map[string][]T{}
	}
	d.whole[key] = including(d.whole[key], thing)
	words := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(" -_", r) })
	starts := 1
	if d.Forgiving {
		d.keys = append(d.keys, key)
		starts = min(len(words), longestName)
	}
	for from := range starts {
		part := ""
		for _, word := range words[from:min(len(words), from+longestName)] {
			part += squash(word)
			d.parts[part] = including(d.parts[part], thing)
		}
	}
}

func including[T comparable](things []T, more ...T) []T {
	const most = 12
	for _, thing := range more {
		if len(things) < most && !slices.Contains(things, thing) {
			things = append(things, thing)
		}
	}
	return things
}

// Named returns the things with exactly this name.
func (d *Directory[T]) Named(name string) []T { return d.whole[squash(name)] }

// Found is the things that some words could name.
type Found[T comparable] struct {
	Things []T
	Length int
	// Whole says that the words are a whole name, rightly spelt.
	Whole bool
}

// Find returns what the most opening words name.
// Words that are all ordinary count only as a whole name: "bank" is not Bank of India.
func (d *Directory[T]) Find(words []Word, lexicon *Lexicon) (found Found[T]) {
	typed := ""
	strange := false
	for i, w := range words[:min(len(words), longestName)] {
		last := squash(w.Typed)
		typed += last
		endsFund := d.Forgiving && i >= 2 && last == "fund" // "The flexi cap fund" is no accident.
		strange = strange || lexicon.Uses(w.Text) < d.ordinaryUses() || endsFund
		switch {
		case last == "":
		case d.whole[typed] != nil:
			found = Found[T]{Things: d.whole[typed], Length: i + 1, Whole: true}
		case strange && len(typed) >= shortestPart && len(last) > 2:
			things := including(d.near(typed, last), d.parts[typed]...)
			if things != nil {
				found = Found[T]{Things: things, Length: i + 1}
			}
		}
		if w.Pause || typed == "" {
			break
		}
	}
	return found
}

// ordinaryUses is how many example questions make a word an ordinary one, and so no part of a name by itself.
func (d *Directory[T]) ordinaryUses() int {
	if d.Forgiving {
		return Ordinary
	}
	return Rare
}

// near allows for the start of a name, a ticker that cuts its last word short (SATPURACEM), and a typing slip.
func (d *Directory[T]) near(typed, lastWord string) (things []T) {
	before := len(typed) - len(lastWord)
	for _, key := range d.keys {
		cutShort := before > 0 && len(key) >= before+3 && strings.HasPrefix(typed, key)
		misspelt := len(lastWord) > shortestPart && misspells(typed, key)
		if strings.HasPrefix(key, typed) || cutShort || misspelt {
			things = including(things, d.whole[key]...)
		}
	}
	return things
}
