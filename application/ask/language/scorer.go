package language

import (
	"slices"
	"strings"
)

// Vocabulary is how people speak of one subject. Each tier is cues, separated by commas.
// A cue is parts that must all occur, in any order, joined by " + ". A part is phrases, any of which will do,
// joined by "|". A phrase is words, a $class of phrases, or a @mark that the reader of the question sets.
type Vocabulary struct {
	// Sure cues name the subject, Likely ones suggest it, Vague ones will do when nothing else fits,
	// and Hints only add up.
	Sure, Likely, Vague, Hints string
	// Against cues lower the score.
	Against string
	// About is the subject's own description.
	// Its words, and those of the cues, count alone too: the fewer subjects share one, the more.
	About string
}

// The weights of the tiers. A cue of several parts weighs more, since it explains more of the question.
const (
	Sure    = 6.0
	Likely  = 3.5
	vague   = 2.2
	hint    = 1.2
	against = -3.5

	perFurtherPart = 0.5
	perMark        = 0.15
	// Each further cue adds less, so that a heap of vague words cannot outweigh a precise one.
	fading = 0.6
	// A phrase inside a longer one, as "return" is in "tax return", says little.
	shadowed = 0.3
	// A word that had to be corrected says a little less.
	misspelt = 0.9
	// A match is a set of places: a bit for each word, and the top ones for marks.
	wordBits = 48
)

// Scorer weighs words against vocabularies. It does not change once the last is added.
type Scorer struct {
	classes map[string]string
	parts   map[string]int
	// phrases gives the parts that each phrase satisfies. The beginning of a phrase is there too, perhaps with none.
	phrases map[string][]int
	// cues are listed under their first part.
	cues [][]cue
	// described gives the subjects whose description or cues use each stem.
	described map[string][]int
	subjects  int
	kinds     map[string]Kind
	// spellings lists the words of the cues by their first letter, for correcting typing slips.
	spellings map[byte][]Word
}

type cue struct {
	subject int
	parts   []int
	weight  float64
}

// NewScorer scores the vocabularies, which it numbers in order.
func NewScorer(classes map[string]string, vocabularies []Vocabulary) *Scorer {
	s := &Scorer{
		classes:   classes,
		parts:     make(map[string]int, 2048),
		phrases:   make(map[string][]int, 8192),
		described: map[string][]int{},
		subjects:  len(vocabularies),
		kinds:     make(map[string]Kind, 4096),
		spellings: map[byte][]Word{},
	}
	for word := range strings.FieldsSeq(ordinaryWords) {
		s.kinds[stem(word)] = Ordinary
	}
	for subject, v := range vocabularies {
		for _, w := range Split(v.About + " " + v.Sure + " " + v.Likely) {
			held := s.described[w.Stem]
			if s.kinds[w.Stem] != Ordinary && !slices.Contains(held, subject) {
				s.described[w.Stem] = append(held, subject)
			}
		}
	}
	for subject, v := range vocabularies {
		s.addCues(subject, v.Sure, Sure)
		s.addCues(subject, v.Likely, Likely)
		s.addCues(subject, v.Vague, vague)
		s.addCues(subject, v.Hints, hint)
		s.addCues(subject, v.Against, against)
	}
	return s
}

func (s *Scorer) addCues(subject int, cues string, weight float64) {
	for text := range strings.SplitSeq(cues, ",") {
		text = strings.TrimSpace(text)
		if text == "" {
			continue
		}
		c := cue{subject: subject}
		gain := 1 - perFurtherPart
		for part := range strings.SplitSeq(text, " + ") {
			c.parts = append(c.parts, s.Part(part))
			if part[0] == '@' && len(c.parts) > 1 {
				gain += perMark
			} else {
				gain += perFurtherPart
			}
		}
		c.weight = weight * gain
		s.cues[c.parts[0]] = append(s.cues[c.parts[0]], c)
	}
}

// Part returns the number by which Match.Has knows these phrases. Call it only while setting up.
func (s *Scorer) Part(phrases string) int {
	part, known := s.parts[phrases]
	if !known {
		part = len(s.cues)
		s.cues = append(s.cues, nil)
		s.parts[phrases] = part
		s.addPhrases(part, phrases)
	}
	return part
}

func (s *Scorer) addPhrases(part int, phrases string) {
	for phrase := range strings.SplitSeq(phrases, "|") {
		phrase = strings.TrimSpace(phrase)
		switch phrase[0] {
		case '$':
			s.addPhrases(part, s.classes[phrase[1:]])
		case '@':
			s.phrases[phrase] = append(s.phrases[phrase], part)
		default:
			s.addPhrase(part, phrase)
		}
	}
}

func (s *Scorer) addPhrase(part int, phrase string) {
	key := ""
	for word := range strings.FieldsSeq(phrase) {
		if key != "" {
			if _, begun := s.phrases[key]; !begun {
				s.phrases[key] = nil
			}
			key += " "
		}
		root := stem(word)
		key += root
		if s.kinds[root] != Cue {
			s.kinds[root] = Cue
			s.spellings[word[0]] = append(s.spellings[word[0]], Word{Text: word, Stem: root})
		}
	}
	s.phrases[key] = append(s.phrases[key], part)
}

// Recognise sets the kind of each word.
func (s *Scorer) Recognise(words []Word) {
	for i := range words {
		w := &words[i]
		w.Kind = s.kinds[w.Stem]
		if len(s.described[w.Stem]) > 0 {
			w.Kind = max(Ordinary, w.Kind)
		}
	}
}

// Correct reads each unknown word as the cue that it most nearly spells. Names must have been taken first.
func (s *Scorer) Correct(words []Word) {
	for i := range words {
		if meant := s.Meant(words[i]); meant != "" {
			words[i].Stem = meant
			words[i].Kind = Cue
			words[i].misspelt = true
		}
	}
}

// Meant returns the stem of the cue that an unknown word misspells, if any.
func (s *Scorer) Meant(w Word) (root string) {
	if w.Taken || w.Kind != Unknown || w.numeric() {
		return ""
	}
	fewest := 3
	for _, meant := range s.spellings[w.Text[0]] {
		count, likely := slips(w.Text, meant.Text)
		if !likely && w.Stem != w.Text {
			count, likely = slips(w.Stem, meant.Stem)
		}
		if likely && count < fewest {
			root = meant.Stem
			fewest = count
		}
	}
	return root
}
