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
	if slices.ContainsFunc(r.words, r.isUncommon) {
		r.listed, err = a.catalogue(ctx, caller)
	}
	return r, err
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
		index := &mention{symbol: strings.ReplaceAll(t.kind("index"), "~", " "), isIndex: true}
		return term{company: index, meanings: index.meanings()}, length
	case companies.Length == length:
		named := identify(language.Typed(r.words[i:i+length]), companies.Things, r.own, r.listed)
		if held := r.own.companies.Find(r.words[i:], r.lexicon); !named.held && held.Length == length {
			named.heldNamesake = held.Things[0].symbol
		}
		return term{company: named, meanings: named.meanings()}, length
	case t.meanings == nil && r.lexicon.Uses(r.words[i].Text) == 0:
		t.meanings = []string{classifier.Unknown}
	}
	return t, length
}
