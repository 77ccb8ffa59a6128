// Package language reads the pieces of a question as people type them: words, phrases, periods, numbers and names.
// It knows nothing of tools.
package language

import (
	"regexp"
	"strings"
	"unicode"
)

// Word is one word of a question.
type Word struct {
	// Typed is as it was written. Text is in lower case, with its spelling corrected.
	Typed, Text string
	// Pause says that punctuation ends a clause after it.
	Pause bool
}

// respell drops apostrophes, and makes words of the signs that people type beside a number.
var respell = strings.NewReplacer(
	"’s", "", "'s", "", "'S", "", "’", "", "'", "",
	"₹", " rs ", "%", " % ", "@", " at ", "/-", " ", " - ", ", ", "—", ", ", ": ", ", ",
	"<", " below ", ">", " above ",
)

const figureOrMonth = `\d|(?i:\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)`

var (
	minusSign = regexp.MustCompile(`(^| )[-−](\d)`)
	plusSign  = regexp.MustCompile(`(^| )\+(\d)`)
	// rangeDash is the one in "April 2025 - March 2026" and "2024–25".
	rangeDash = regexp.MustCompile(`(` + figureOrMonth + `)(?: - | ?[–—] ?)(` + figureOrMonth + `)`)
)

// Split cuts text into words.
func Split(text string) (words []Word) {
	text = rangeDash.ReplaceAllString(text, "$1 to $2")
	text = minusSign.ReplaceAllString(respell.Replace(text), " down $2")
	text = plusSign.ReplaceAllString(text, " up $2")
	start := -1
	for at, r := range text + " " {
		if inWord(r) || start >= 0 && joins(text[start:at], r, text[min(at+1, len(text)):]) {
			if start < 0 {
				start = at
			}
			continue
		}
		if start >= 0 {
			words = append(words, Word{Typed: text[start:at], Text: strings.ToLower(text[start:at])})
			start = -1
		}
		last := len(words) - 1
		if last >= 0 && endsClause(words[last], r) {
			words[last].Pause = true
		}
	}
	return words
}

// endsClause is false of the full stop in "Rs." and "F.Y.".
func endsClause(before Word, r rune) bool {
	abbreviates := r == '.' && (before.Text == "rs" || before.Text == "vs" || len(before.Text) == 1)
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

// Typed returns the words as they were written.
func Typed(words []Word) string {
	typed := make([]string, len(words))
	for i, w := range words {
		typed[i] = w.Typed
	}
	return strings.Join(typed, " ")
}

// Stem drops an English ending, so that "trades", "traded" and "trading" match one phrase.
func Stem(word string) string {
	for _, ending := range [...]string{"ies", "ied", "ings", "ing", "ed", "es", "s", "e"} {
		root, found := strings.CutSuffix(word, ending)
		last := len(root) - 1
		switch {
		case !found || len(root) < 3 || ending == "s" && root[last] == 's':
			continue
		case ending == "ies" || ending == "ied":
			return root + "y"
		case len(ending) > 1 && root[last] == root[last-1] && strings.IndexByte("pgtn", root[last]) >= 0: // "stopped"
			return root[:last]
		}
		return root
	}
	return word
}

func set(words string) map[string]bool {
	all := map[string]bool{}
	for word := range strings.FieldsSeq(words) {
		all[word] = true
	}
	return all
}

// textAt returns the word at i, or nothing if there is none.
func textAt(words []Word, i int) string {
	if i < 0 || i >= len(words) {
		return ""
	}
	return words[i].Text
}
