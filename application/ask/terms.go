package ask

import (
	"context"
	"slices"
	"strings"

	"agent-gateway/application/ask/classifier"
	"agent-gateway/application/ask/language"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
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
	// falls is true of the number in "down 5%", and isMove of that in "falls to 1,400". See markNumbers for isNoSize.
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

// reader cuts one question into terms.
type reader struct {
	lexicon *language.Lexicon
	today   calendar.Date
	own     *household
	listed  *catalogue
	words   []language.Word
}

func (a *Asker) reader(ctx context.Context, caller access.Caller, question string) (*reader, error) {
	own, err := a.household(ctx, caller)
	if err != nil {
		return nil, err
	}
	r := &reader{
		lexicon: a.vocabulary().lexicon,
		today:   a.clock.Today(),
		own:     own,
		listed:  &catalogue{},
		words:   language.Split(question),
	}
	// The list of all instruments is long, so it is read only for a word that may be on it.
	if slices.ContainsFunc(r.words, r.mayBeListed) {
		r.listed, err = a.catalogue(ctx, caller)
	}
	return r, err
}

func (r *reader) mayBeListed(w language.Word) bool {
	return r.isSymbol(w) || w.Text[0] > '9' && r.lexicon.Uses(w.Text) < language.Rare
}

func (r *reader) isSymbol(w language.Word) bool {
	return slices.Contains(r.lexicon.Find([]language.Word{w}).Meanings, "symbol")
}

// terms takes the longest name, period or number at each place, or else the word.
func (r *reader) terms() (terms []term) {
	r.correctSpelling()
	for i := 0; i < len(r.words); {
		t, length := r.termAt(i)
		t.words = r.words[i : i+length]
		if !t.isValue() {
			t.mayBeName, t.endsName = r.asName(t, terms)
		}
		terms = append(terms, t)
		i += length
	}
	terms = joinOtherFunds(terms)
	markNumbers(terms)
	return terms
}

func (r *reader) correctSpelling() {
	for i := 0; i < len(r.words); {
		named := max(r.companyAt(i).Length, r.own.holders.Find(r.words[i:], r.lexicon).Length)
		if named == 0 {
			r.words[i].Text = r.lexicon.Correct(r.words[i].Text)
		}
		i += max(1, named)
	}
}

func (r *reader) termAt(i int) (t term, length int) {
	phrase := r.lexicon.Find(r.words[i:])
	t.meanings = phrase.Meanings
	if !phrase.Exact || !t.is("relation", "broker", "index", "@couple", "@selfassessment") {
		phrase.Length = 0 // Its words stay apart, and the first has the meaning.
	}
	period, periodLength := language.Calendar{Today: r.today}.PeriodAt(r.words, i)
	number, numberLength := language.NumberAt(r.words, i)
	companies := r.companyAt(i)
	holders := r.own.holders.Find(r.words[i:], r.lexicon)
	length = max(1, phrase.Length, periodLength, numberLength, companies.Length, holders.Length)
	switch {
	case periodLength == length:
		return r.periodTerm(period, r.words[i:i+length]), length
	case numberLength == length:
		return term{number: &number, meanings: []string{"@number", "@" + string(number.Role)}}, length
	case holders.Length == length && (holders.Whole || companies.Length < length):
		return holderTerm(holders.Things...), length
	case phrase.Length == length && t.is("relation"):
		return holderTerm(holder{"taxpayer", r.related(t.kind("relation"))}), length
	case phrase.Length == length && t.is("broker"):
		return holderTerm(r.accountsAt(r.words[i].Text)...), length
	case phrase.Length == length && t.is("index"):
		return term{company: &mention{symbol: strings.ReplaceAll(t.kind("index"), "~", " ")}, meanings: []string{"@index"}}, length
	case companies.Length == length:
		named := identify(language.Typed(r.words[i:i+length]), companies.Things, r.own, r.listed)
		return term{company: named, meanings: named.meanings()}, length
	case t.meanings == nil && r.lexicon.Uses(r.words[i].Text) == 0:
		t.meanings = []string{classifier.Unknown}
	}
	return t, length
}

// asName says whether a word may be a name: a rare one may, and one with a capital in the midst of a sentence.
// An uncommon one straight after a company's name may be the end of another's, as in "HDFC AMC".
func (r *reader) asName(t term, before []term) (mayBe, mayEnd bool) {
	const uncommon = 30
	word := t.words[0]
	uses := r.lexicon.Uses(word.Text)
	midSentence := len(before) > 0 && !before[len(before)-1].endsClause()
	hasCapital := midSentence && word.Typed != strings.ToLower(word.Typed)
	followsName := midSentence && before[len(before)-1].is("@company")
	mayBe = followsName || uses < language.Rare || t.is("symbol") || hasCapital && uses < language.Ordinary
	return mayBe, followsName && uses < uncommon
}

// companyAt prefers the user's own, unless a listed name takes in more words, or is whole where theirs is not.
func (r *reader) companyAt(i int) language.Found[*company] {
	held := r.own.companies.Find(r.words[i:], r.lexicon)
	if r.areEveryday(r.words[i : i+held.Length]) {
		held.Length = 0
	}
	other := r.listed.Find(r.words[i:], r.lexicon)
	if other.Length > 0 && other.Length < 3 && !slices.ContainsFunc(r.words[i:i+other.Length], r.mayBeListed) {
		other.Length = 0
	}
	if other.Length > held.Length || other.Length == held.Length && other.Whole && !held.Whole {
		return other
	}
	return held
}

// areEveryday is true of "now", which is a holding only in capitals, and of "in FY", which is never INFY.
func (r *reader) areEveryday(words []language.Word) bool {
	everyday := 200
	if len(words) == 1 {
		everyday = 50
		if words[0].Typed == strings.ToUpper(words[0].Typed) || r.isSymbol(words[0]) {
			return false
		}
	}
	return !slices.ContainsFunc(words, func(w language.Word) bool { return r.lexicon.Uses(w.Text) < everyday })
}

func holderTerm(holders ...holder) term {
	return term{holders: holders, meanings: []string{"@" + holders[0].argument}}
}

// related returns the taxpayer whose name means the same relation, or else the relation. The tool says if there is none.
func (r *reader) related(relation string) string {
	for _, taxpayer := range r.own.taxpayers {
		if slices.Contains(r.lexicon.Find(language.Split(taxpayer)).Meanings, relation) {
			return taxpayer
		}
	}
	return relation
}

func (r *reader) accountsAt(broker string) []holder {
	accounts := r.own.holders.Named(broker + " account")
	if accounts == nil {
		return []holder{{"account", broker}}
	}
	return accounts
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
