package ask

import (
	"slices"
	"strings"

	"agent-gateway/application/ask/classifier"
	"agent-gateway/application/ask/language"
)

// Many names are also words. The more example questions have a word, the less it is taken for a name.
const (
	uncommon = 30
	common   = 50
	everyday = 200
)

// companyAt prefers the user's own, unless a listed name takes in more words, or is whole where theirs is not.
func (r *reader) companyAt(i int) language.Found[*company] {
	held := r.own.companies.Find(r.words[i:], r.lexicon)
	if !r.mayBeHeld(r.words[i : i+held.Length]) {
		held.Length = 0
	}
	other := r.listed.Find(r.words[i:], r.lexicon)
	if !r.mayBeListed(r.words[i : i+other.Length]) {
		other.Length = 0
	}
	if other.Length > held.Length || other.Length == held.Length && other.Whole && !held.Whole {
		return other
	}
	return held
}

// mayBeHeld is false of "now", which is a holding only in capitals, and of "in FY", which is never INFY.
func (r *reader) mayBeHeld(words []language.Word) bool {
	if len(words) == 1 {
		w := words[0]
		return r.lexicon.Uses(w.Text) < common || w.Typed == strings.ToUpper(w.Typed) || r.isSymbol(w)
	}
	return slices.ContainsFunc(words, func(w language.Word) bool { return r.lexicon.Uses(w.Text) < everyday })
}

// mayBeListed is stricter, since among thousands of listed names even "small cap" is one.
func (r *reader) mayBeListed(words []language.Word) bool {
	if len(words) == 1 {
		return r.isSymbol(words[0]) || r.isUncommon(words[0]) && r.lexicon.Uses(words[0].Text) < language.Rare
	}
	return len(words) > 2 || slices.ContainsFunc(words, r.isUncommon)
}

func (r *reader) isUncommon(w language.Word) bool {
	return r.isSymbol(w) || w.Text[0] > '9' && r.lexicon.Uses(w.Text) < uncommon
}

func (r *reader) isSymbol(w language.Word) bool {
	return slices.Contains(r.lexicon.Find([]language.Word{w}).Meanings, "symbol")
}

// asName says whether a word may be a name: a rare one may, and one with a capital in the midst of a sentence.
// An uncommon one straight after a one-word name may be the end of another's, as in "HDFC AMC".
func (r *reader) asName(t term, before []term) (mayBe, mayEnd bool) {
	word := t.words[0]
	uses := r.lexicon.Uses(word.Text)
	midSentence := len(before) > 0 && !before[len(before)-1].endsClause()
	hasCapital := midSentence && word.Typed != strings.ToLower(word.Typed)
	followsName := midSentence && before[len(before)-1].is("@company")
	mayBe = followsName || uses < language.Rare || t.is("symbol") || hasCapital && uses < language.Ordinary
	return mayBe, followsName && len(before[len(before)-1].words) == 1 && uses < uncommon
}

// joinOtherFunds makes "Parag Parikh liquid fund" one unknown name, where only its first words are those of a holding.
func joinOtherFunds(terms []term) []term {
	const longest = 6
	for from := 0; from < len(terms); from++ {
		for to := from + 1; terms[from].is("@company") && to < min(len(terms), from+longest); to++ {
			if terms[to-1].endsClause() || terms[to].is("joining", "and", "my") {
				break
			}
			if word := terms[to].words[0].Text; to > from+1 && (word == "fund" || word == "etf") {
				name := term{meanings: []string{classifier.Unknown}, mayBeName: true}
				for _, t := range terms[from : to+1] {
					name.words = append(name.words, t.words...)
				}
				terms = slices.Replace(terms, from, to+1, name)
			}
		}
	}
	return terms
}
