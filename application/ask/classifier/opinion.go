package classifier

import (
	"cmp"
	"math"
	"slices"
)

// Opinion is what a classifier makes of one text.
type Opinion struct {
	of      *Classifier
	text    Text
	chances []float64
}

// Read gives each subject its chance.
func (c *Classifier) Read(text Text) Opinion {
	chances := c.ForSubjects.scores(subjectFeatures(text), len(c.Subjects))
	softmax(chances)
	return Opinion{of: c, text: text, chances: chances}
}

func (o Opinion) index(subject string) int { return slices.Index(o.of.Subjects, subject) }

// Chance returns the chance that the text is on a subject.
func (o Opinion) Chance(subject string) float64 { return o.chances[o.index(subject)] }

// Likeliest returns the subject with the best chance.
func (o Opinion) Likeliest() string {
	return o.of.Subjects[slices.Index(o.chances, slices.Max(o.chances))]
}

// Ranked returns all subjects, the likeliest first.
func (o Opinion) Ranked() []string {
	likelier := func(a, b string) int { return cmp.Compare(o.Chance(b), o.Chance(a)) }
	return slices.SortedStableFunc(slices.Values(o.of.Subjects), likelier)
}

// Tags returns the text's tags if it is on a subject, and the chance that those are all of them and all right.
func (o Opinion) Tags(subject string) (tags []string, chance float64) {
	scores := o.of.ForTags.scores(tagFeatures(o.text, subject), len(o.of.Tags))
	chance = 1
	for _, tag := range o.of.TagsOf[o.index(subject)] {
		if scores[tag] > 0 {
			tags = append(tags, o.of.Tags[tag])
		}
		chance *= logistic(math.Abs(scores[tag]))
	}
	return tags, chance
}

// Several returns the chance that the text asks for more than one thing.
func (o Opinion) Several() float64 {
	return logistic(o.of.ForSeveral.scores(o.of.severalFeatures(o.text), 1)[0])
}

// InPassing returns the chance that an answer on a subject need not heed the value at a place.
func (o Opinion) InPassing(at int, subject string) float64 {
	return logistic(o.of.ForPassing.scores(passingFeatures(o.text, at, subject), 1)[0])
}

// IsStrange reports whether the term at a place is a word that no example of a subject has.
// A word that many other subjects have, such as "really", belongs to all.
func (o Opinion) IsStrange(at int, subject string) bool {
	const many = 16
	word := o.text.chief(at)
	if word[0] == '@' {
		return word == Unknown
	}
	seen := o.of.Seen.scores([]feature{featureOf(word)}, len(o.of.Subjects))
	isOwn := seen[o.index(subject)] > 0
	others := slices.DeleteFunc(seen, func(weight float64) bool { return weight == 0 })
	return !isOwn && len(others) < many
}

func logistic(score float64) float64 { return 1 / (1 + math.Exp(-score)) }

// softmax turns scores into chances that add up to one.
func softmax(scores []float64) {
	highest := slices.Max(scores)
	total := 0.0
	for i, score := range scores {
		scores[i] = math.Exp(score - highest)
		total += scores[i]
	}
	for i := range scores {
		scores[i] /= total
	}
}
