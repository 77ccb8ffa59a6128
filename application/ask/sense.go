package ask

import (
	"slices"

	"agent-gateway/application/ask/classifier"
	"agent-gateway/application/ask/language"
)

// sense is what the classifier makes of a question, or of one part of it.
type sense struct {
	classifier.Opinion
	terms []term
	// places says where each term is in the text that the classifier read.
	places []int
}

func (v *vocabulary) sense(terms []term) *sense {
	text, places := v.text(terms)
	return &sense{Opinion: v.classifier.Read(text), terms: terms, places: places}
}

// text is the terms as the classifier sees them, and the place of each in it. A name is seen only by its kind.
func (v *vocabulary) text(terms []term) (text classifier.Text, places []int) {
	for i, t := range terms {
		places = append(places, len(text))
		text = append(text, v.signs(t))
		if t.endsClause() && i < len(terms)-1 {
			text = append(text, []string{classifier.Pause})
		}
	}
	return text, places
}

func (v *vocabulary) signs(t term) []string {
	// A held company is asked about in the same words as any other.
	signs := slices.DeleteFunc(slices.Clone(t.meanings), func(m string) bool { return m[0] != '@' || m == "@held" })
	// A name of one known word, as in "TCS on my remittances", may not be a name at all.
	if t.holders != nil || t.is("@company", classifier.Unknown) && len(t.words) > 1 {
		return signs
	}
	for _, w := range t.words {
		if v.lexicon.Uses(w.Text) > 0 || t.is(classifier.Unknown) {
			signs = append(signs, language.Stem(w.Text))
		}
	}
	if len(signs) == 0 {
		return []string{classifier.Unknown}
	}
	return signs
}
