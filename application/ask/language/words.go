// Package language reads a question as people type it: its words, periods, numbers and names,
// and how well it fits each of several vocabularies. It knows nothing of tools.
package language

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Word is one word of a question.
type Word struct {
	// Typed is as it was written, and Text in lower case.
	Typed, Text string
	// Stem is what cues match. For a misspelt word it is that of the word that was meant.
	Stem string
	Kind Kind
	// Pause says that punctuation ends a clause after it.
	Pause bool
	// Taken says that it is part of a period, a number or a name, and so is not read as a cue.
	Taken bool

	// opens is true of the first word of a sentence, whose capital letter says nothing.
	opens    bool
	misspelt bool
}

// Kind is how much is known of a word.
type Kind int8

// The kinds. An Unknown word may be a name, an Ordinary one is everyday speech, and a Cue points to a subject.
const (
	Unknown Kind = iota
	Ordinary
	Cue
)

// Proper reports whether a capital letter marks the word as a name.
func (w Word) Proper() bool {
	first, size := utf8.DecodeRuneInString(w.Typed)
	allCapitals := len(w.Typed) > size && w.Typed == strings.ToUpper(w.Typed)
	return unicode.IsUpper(first) && (!w.opens || allCapitals)
}

// MayName reports whether the word is unknown, or an everyday one that is written as a name.
func (w Word) MayName() bool {
	switch {
	case w.Taken:
		return false
	case w.Kind == Unknown:
		return unicode.IsLetter([]rune(w.Text)[0])
	}
	return w.Kind == Ordinary && len(w.Text) > 2 && w.Proper()
}

func (w Word) numeric() bool { return strings.ContainsFunc(w.Text, unicode.IsDigit) }

// respell drops apostrophes, and makes words of the signs that people type beside a number.
var respell = strings.NewReplacer(
	"’s", "", "'s", "", "'S", "", "’", "", "'", "",
	"₹", " rs ",
	"%", " % ",
	"@", " at ",
	"/-", " ",
)

// Split cuts text into words.
func Split(text string) []Word {
	text = respell.Replace(text)
	words := make([]Word, 0, 2+len(text)/4)
	start := -1
	opens := true
	for at, r := range text + " " {
		if inWord(r) || start >= 0 && joins(text[start:at], r, text[min(at+1, len(text)):]) {
			if start < 0 {
				start = at
			}
			continue
		}
		if start >= 0 {
			lower := strings.ToLower(text[start:at])
			words = append(words, Word{Typed: text[start:at], Text: lower, Stem: stem(lower), opens: opens})
			start = -1
			opens = false
		}
		last := len(words) - 1
		if last >= 0 && endsClause(words[last], r) {
			words[last].Pause = true
			opens = r != ','
		}
	}
	return words
}

// endsClause is false of the full stop in "Rs." and "vs.".
func endsClause(before Word, r rune) bool {
	abbreviates := r == '.' && (before.Text == "rs" || before.Text == "vs")
	return strings.ContainsRune("?!.;,\n+।", r) && !abbreviates
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) || r == '&' || r == '%'
}

// joins keeps 1,25,000.50, 2024-25, 31/03/2025, P/E and NSE:INFY whole.
func joins(before string, r rune, after string) bool {
	if after == "" {
		return false
	}
	betweenDigits := unicode.IsDigit(rune(before[len(before)-1])) && unicode.IsDigit(rune(after[0]))
	inFigure := betweenDigits && strings.ContainsRune(".,-/", r)
	inRatio := r == '/' && len(before) == 1
	inListing := r == ':' && before == strings.ToUpper(before) && unicode.IsUpper(rune(after[0]))
	return inFigure || inRatio || inListing
}

// whole words mean something else without their endings.
var whole = set("news hows expired financials standings rights invested buys sells sales earnings futures holdings " +
	"savings calls puts returns lots fixed rating ratings this does was has its his us yes vs rs plus thus always " +
	"series booking owed owing owes goes during less analysis status bonus corpus")

// stem drops an English ending, so that "trades", "traded" and "trading" match one cue.
func stem(word string) string {
	if len(word) < 4 || whole[word] {
		return word
	}
	for _, ending := range [...]string{"ies", "ied", "ings", "ing", "ed", "es", "s", "e"} {
		root, found := strings.CutSuffix(word, ending)
		last := len(root) - 1
		switch {
		case !found || len(root) < 3 || ending == "s" && root[last] == 's':
			continue
		case ending == "ies" || ending == "ied":
			return root + "y"
		case len(ending) > 1 && ending != "es" && endsDoubled(root): // "stopped"
			return root[:last]
		}
		return root
	}
	return word
}

func endsDoubled(root string) bool {
	last := len(root) - 1
	return root[last] == root[last-1] && strings.IndexByte("pgtn", root[last]) >= 0
}

func set(words string) map[string]bool {
	all := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		all[word] = true
	}
	return all
}

// textAt returns the word at i, or nothing if there is none or it is taken.
func textAt(words []Word, i int) string {
	if i < 0 || i >= len(words) || words[i].Taken {
		return ""
	}
	return words[i].Text
}

// take marks the words as used. Punctuation among them, as in "March 31, 2025", no longer ends a clause.
func take(words []Word) {
	for i := range words {
		words[i].Taken = true
		if i < len(words)-1 {
			words[i].Pause = false
		}
	}
}

// Span is a run of words.
type Span struct{ From, To int }

// Holds reports whether other starts inside s.
func (s Span) Holds(other Span) bool { return s.From <= other.From && other.From < s.To }

// Typed returns the words as they were written.
func (s Span) Typed(words []Word) string {
	typed := make([]string, 0, s.To-s.From)
	for _, w := range words[s.From:s.To] {
		typed = append(typed, w.Typed)
	}
	return strings.Join(typed, " ")
}

var conjunctions = set("and also aur plus then & tatha")

// Clauses cuts at punctuation and conjunctions.
func Clauses(words []Word) (clauses []Span) {
	from := 0
	for i, w := range words {
		if w.Pause || i == len(words)-1 || conjunctions[textAt(words, i+1)] {
			clauses = append(clauses, Span{from, i + 1})
			from = i + 1
		}
	}
	return clauses
}
