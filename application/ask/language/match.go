package language

import (
	"cmp"
	"math/bits"
	"slices"
)

// Match is the parts that some words satisfy.
type Match struct {
	scorer *Scorer
	words  []Word
	// places holds, for each part, a bit for each word or mark that satisfies it.
	places map[int]uint64
	// idioms are the phrases of several words that are cues in themselves.
	idioms   []uint64
	misspelt uint64
	marks    int
}

// Match finds the phrases among words.
func (s *Scorer) Match(words []Word) *Match {
	m := &Match{scorer: s, words: words, places: make(map[int]uint64, 32)}
	key := make([]byte, 0, 64)
	for from := range words {
		key = key[:0]
		if words[from].misspelt {
			m.misspelt |= placeOf(from)
		}
		var place uint64
		for i := from; i < len(words) && !words[i].Taken; i++ {
			key = append(key, words[i].Stem...)
			parts, begun := s.phrases[string(key)]
			if !begun {
				break
			}
			key = append(key, ' ')
			place |= placeOf(i)
			for _, part := range parts {
				m.places[part] |= place
			}
			if i > from && slices.ContainsFunc(parts, s.standsAlone) {
				m.idioms = append(m.idioms, place)
			}
		}
	}
	return m
}

func placeOf(word int) uint64 { return 1 << (word % wordBits) }

func (s *Scorer) standsAlone(part int) bool {
	return slices.ContainsFunc(s.cues[part], func(c cue) bool { return len(c.parts) == 1 && c.weight >= Likely })
}

// Mark adds something that is known beyond the words. There may be 16 marks.
func (m *Match) Mark(mark string) {
	for _, part := range m.scorer.phrases[mark] {
		m.places[part] |= 1 << (wordBits + m.marks)
	}
	m.marks++
}

// Has reports whether the part occurs.
func (m *Match) Has(part int) bool { return m.places[part] != 0 }

// evidence is a cue that is met.
type evidence struct {
	subject int
	places  uint64
	weight  float64
}

func (m *Match) evidence() []evidence {
	all := make([]evidence, 0, 32)
	for part := range m.places {
		for _, c := range m.scorer.cues[part] {
			if places := m.meets(c); places != 0 {
				all = append(all, evidence{subject: c.subject, places: places, weight: c.weight * m.trust(places)})
			}
		}
	}
	for i, w := range m.words {
		if w.Taken {
			continue
		}
		subjects := m.scorer.described[w.Stem]
		for _, subject := range subjects {
			all = append(all, evidence{subject: subject, places: placeOf(i), weight: hint / float64(len(subjects))})
		}
	}
	return all
}

// meets returns where the cue is met, which takes a word of its own for each part.
func (m *Match) meets(c cue) (places uint64) {
	for _, part := range c.parts {
		if m.places[part]&^places == 0 {
			return 0
		}
		places |= m.places[part]
	}
	return places
}

// trust discounts a cue whose words are only a piece of an idiom, or were misspelt.
func (m *Match) trust(places uint64) float64 {
	words := places & (1<<wordBits - 1)
	encloses := func(idiom uint64) bool { return words&^idiom == 0 && words != idiom }
	switch {
	case words != 0 && slices.ContainsFunc(m.idioms, encloses):
		return shadowed
	case words&m.misspelt != 0:
		return misspelt
	}
	return 1
}

// Scores returns each vocabulary's score. A word counts once for each, in the weightiest cue that has it.
func (m *Match) Scores() []float64 {
	all := m.evidence()
	slices.SortFunc(all, func(a, b evidence) int {
		if a.subject != b.subject {
			return a.subject - b.subject
		}
		return cmp.Or(cmp.Compare(b.weight, a.weight), cmp.Compare(a.places, b.places))
	})
	scores := make([]float64, m.scorer.subjects)
	explained := uint64(0)
	worth := 1.0
	for i, e := range all {
		if i == 0 || e.subject != all[i-1].subject {
			explained = 0
			worth = 1
		}
		fresh := bits.OnesCount64(e.places &^ explained)
		if e.weight < 0 {
			scores[e.subject] += e.weight
		} else if fresh > 0 {
			scores[e.subject] += worth * e.weight * float64(fresh) / float64(bits.OnesCount64(e.places))
			explained |= e.places
			worth *= fading
		}
	}
	return scores
}
