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
	mayBeName bool

	company *mention
	holders []holder
	period  *language.Period
	number  *language.Number
	// falls is true of the number in "down 5%". bound is the test that a number is part of.
	falls bool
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
	isSymbol := slices.Contains(r.lexicon.Find([]language.Word{w}).Meanings, "symbol")
	return isSymbol || w.Text[0] > '9' && r.lexicon.Uses(w.Text) < language.Rare
}

// terms takes the longest name, period or number at each place, or else the word.
func (r *reader) terms() (terms []term) {
	r.correctSpelling()
	for i := 0; i < len(r.words); {
		t, length := r.termAt(i)
		t.words = r.words[i : i+length]
		t.mayBeName = !t.isValue() && r.mayBeName(t, terms)
		terms = append(terms, t)
		i += length
	}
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
	if !t.is("relation", "broker", "index", "@family", "@selfassessment") {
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
	case phrase.Length == length && t.is("relation") && r.words[i].Text != "sone": // That is gold.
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

// mayBeName is true of a rare word, and of one that is placed as names are: with a capital in the midst of a sentence,
// or after a company's name, as the "steel" of "tata steel" is.
func (r *reader) mayBeName(t term, before []term) bool {
	word := t.words[0]
	uses := r.lexicon.Uses(word.Text)
	if uses < language.Rare || t.is("symbol") {
		return true
	}
	if len(before) == 0 || before[len(before)-1].endsClause() {
		return false
	}
	hasCapital := word.Typed != strings.ToLower(word.Typed)
	return before[len(before)-1].is("@company") || hasCapital && uses < language.Ordinary
}

// companyAt prefers the user's own, unless a listed name takes in more words, or is whole where theirs is not.
func (r *reader) companyAt(i int) language.Found[*company] {
	held := r.own.companies.Find(r.words[i:], r.lexicon)
	if held.Length == 1 && r.isEveryday(r.words[i]) {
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

// isEveryday is true of "all" and "now", which name a holding only in capitals.
func (r *reader) isEveryday(w language.Word) bool {
	const everyday = 200
	return r.lexicon.Uses(w.Text) >= everyday && w.Typed != strings.ToUpper(w.Typed)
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

func (r *reader) periodTerm(p language.Period, words []language.Word) term {
	when := "@past"
	switch {
	case p.To == r.today && (p.From == r.today || p.From.IsZero()):
		when = "@today"
	case p.Coming || p.From > r.today || p.From.IsZero() && p.To > r.today:
		when = "@future"
	case p.To >= r.today:
		when = "@current"
	}
	_, wholeYear := p.Year()
	// A lone "2024" may be a financial year, so a report that goes by those takes it, and asks which.
	loneYear := len(words) == 1 && len(words[0].Text) == len("2024") && p.To-p.From > 360
	extent := "@span"
	switch {
	case wholeYear || loneYear || p.From == r.today.FinancialYear().Start() && p.To == r.today:
		extent = "@year"
	case p.From.IsZero():
		extent = "@until"
	case p.From == p.To:
		extent = "@day"
	case p.From.Time().Day() == 1 && (p.To == r.today || (p.To+1).Time().Day() == 1):
		extent = "@months"
	}
	t := term{period: &p, words: words, meanings: []string{"@period", when, extent}}
	if (extent == "@until" || extent == "@day") && p.To == p.To.FinancialYear().End() {
		t.meanings = append(t.meanings, "@yearend")
	}
	// In January, "March" is read as the last one, but may as well be the next.
	next, _ := language.Calendar{Today: r.today, Ahead: true}.PeriodAt(words, 0)
	if year := r.today.FinancialYear(); p.To.FinancialYear() == year || next.To.FinancialYear() == year {
		t.meanings = append(t.meanings, "@thisyear")
	}
	return t
}

// ahead reads a day or month that has no year as the next one, and not the last.
func (r *reader) ahead(t term) term {
	p, length := language.Calendar{Today: r.today, Ahead: true}.PeriodAt(t.words, 0)
	if length == 0 {
		return t
	}
	again := r.periodTerm(p, t.words)
	again.borrowed = t.borrowed
	return again
}
