package language

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
)

// Directory finds things by what people call them. Add everything, then Seal it.
type Directory[T comparable] struct{ entries []entry[T] }

type entry[T comparable] struct {
	key   string
	thing T
	// fit is that of typing the whole key.
	fit Fit
}

// Fit is how surely some words name a thing.
type Fit int8

// The fits, weakest first.
const (
	NoFit Fit = iota
	// Misspelt words are one typing slip from a name.
	Misspelt
	// Inner words start in the middle of a name.
	Inner
	// Leading words are the start of a name.
	Leading
	// Exact words are a whole name.
	Exact
)

const (
	// The longest names are in words, and shortestPrefix in letters.
	longestName         = 7
	longestMisspeltName = 4
	shortestPrefix      = 4
)

// Squash keeps letters and digits, in lower case, so that "Bajaj Auto" is BAJAJ-AUTO.
func Squash(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Add lists a thing under a name.
func (d *Directory[T]) Add(thing T, name string) { d.add(thing, name, Exact) }

// AddEndings also lists it under each later word of the name: "Flexi Cap" for a fund house's flexi cap fund.
func (d *Directory[T]) AddEndings(thing T, name string) {
	d.add(thing, name, Exact)
	for at, r := range name {
		if r == ' ' || r == '-' || r == '_' {
			d.add(thing, name[at:], Inner)
		}
	}
}

func (d *Directory[T]) add(thing T, name string, fit Fit) {
	if key := Squash(name); key != "" {
		d.entries = append(d.entries, entry[T]{key: key, thing: thing, fit: fit})
	}
}

// Seal readies it for searches.
func (d *Directory[T]) Seal() {
	slices.SortStableFunc(d.entries, func(a, b entry[T]) int { return strings.Compare(a.key, b.key) })
}

// starting returns the entries whose keys start with prefix.
func (d *Directory[T]) starting(prefix string) []entry[T] {
	from, _ := slices.BinarySearchFunc(d.entries, prefix, func(e entry[T], prefix string) int {
		return strings.Compare(e.key, prefix)
	})
	count, _ := slices.BinarySearchFunc(d.entries[from:], prefix, func(e entry[T], prefix string) int {
		if strings.HasPrefix(e.key, prefix) {
			return -1
		}
		return 1
	})
	return d.entries[from : from+count]
}

// Named returns the things with exactly this name.
func (d *Directory[T]) Named(name string) []T {
	var found Found[T]
	key := Squash(name)
	for _, e := range d.starting(key) {
		if e.key != key {
			break
		}
		if e.fit == Exact {
			found.consider(e.thing, 1, Exact)
		}
	}
	return found.Things
}

// Found is the things that fit best, and how many words name them.
type Found[T comparable] struct {
	Things []T
	Length int
	Fit    Fit
}

// Beats prefers the name that explains more words, and then the surer one.
func (f Found[T]) Beats(length int, fit Fit) bool { return cmp.Or(f.Length-length, int(f.Fit-fit)) > 0 }

func (f *Found[T]) consider(thing T, length int, fit Fit) {
	const most = 12
	switch {
	case fit == NoFit || f.Beats(length, fit):
	case f.Length != length || f.Fit != fit:
		*f = Found[T]{Things: []T{thing}, Length: length, Fit: fit}
	case len(f.Things) < most && !slices.Contains(f.Things, thing):
		f.Things = append(f.Things, thing)
	}
}

// Find returns what the opening words name. Words that mean something else count only as a whole name,
// or beside an unknown word.
func (d *Directory[T]) Find(words []Word) (found Found[T]) {
	typed := ""
	unknown := false
	for i, w := range words[:min(len(words), longestName)] {
		if w.Taken || i > 0 && words[i-1].Pause {
			break
		}
		before := len(typed)
		typed += Squash(w.Text)
		unknown = unknown || w.Kind == Unknown && !w.numeric()
		if len(typed) == before {
			if i == 0 {
				break
			}
			continue
		}
		// An everyday word at the end would be a chance fit: "Tata in" is not Tata Investment.
		loose := unknown && len(typed) >= shortestPrefix && (i == 0 || len(w.Text) > 2)
		wholeNameCounts := unknown || i > 0 || w.MayName() || w.numeric()
		d.findStarting(&found, typed, i+1, wholeNameCounts, loose)
		unmatched := found.Length <= i
		mayContinueName := i == 0 || found.Length == i || w.Kind != Ordinary
		if unmatched && loose && mayContinueName && i < longestMisspeltName {
			d.findNear(&found, typed, before, i+1, w.Kind == Unknown)
		}
	}
	return found
}

// findStarting considers the names that are typed exactly, if whole is set, and that start so, if loose is.
func (d *Directory[T]) findStarting(found *Found[T], typed string, length int, whole, loose bool) {
	for _, e := range d.starting(typed) {
		switch {
		case e.key == typed && whole && e.fit == Exact:
			found.consider(e.thing, length, Exact)
		case loose:
			found.consider(e.thing, length, min(e.fit, Leading))
		case e.key != typed:
			return
		}
	}
}

// findNear allows for a ticker that cuts a name short, as SATPURACEM does Satpura Cement, and for typing slips.
func (d *Directory[T]) findNear(found *Found[T], typed string, lastWordAt, length int, unknownEnd bool) {
	for _, e := range d.starting(typed[:1]) {
		if e.fit != Exact {
			continue
		}
		cutShort := length > 1 && len(e.key) >= lastWordAt+3 && strings.HasPrefix(typed, e.key)
		longEnough := len(typed) >= 5 && (unknownEnd || len(typed)-lastWordAt > 3)
		if cutShort {
			found.consider(e.thing, length, Leading)
		} else if longEnough && nearly(typed, e.key) {
			found.consider(e.thing, length, Misspelt)
		}
	}
}

// nearly reports whether typed is one slip from the key or, if long enough, from its beginning.
func nearly(typed, key string) bool {
	for size := len(typed) - 1; size <= min(len(typed)+1, len(key)); size++ {
		count, likely := slips(typed, key[:size])
		if likely && count <= 1 && (size == len(key) || size >= 6) {
			return true
		}
	}
	return false
}

// Take marks the words of a name as used, so that they are not also read as cues.
func Take(words []Word, name Span) { take(words[name.From:name.To]) }
