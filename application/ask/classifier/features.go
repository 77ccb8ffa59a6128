package classifier

import (
	"hash/fnv"
	"slices"
	"strconv"
)

// feature is something that a text has, such as a word or two in a row. Only a checksum of it is kept.
type feature uint32

func featureOf(parts ...string) feature {
	const kept = 1<<26 - 1 // More bits would only make the stored classifier larger.
	sum := fnv.New32a()
	for _, part := range parts {
		_, _ = sum.Write([]byte(part)) // A hash takes any bytes.
		_, _ = sum.Write([]byte{' '})
	}
	return feature(sum.Sum32() & kept)
}

// chief returns the first sign at a place, or one that stands for either end of the text.
func (t Text) chief(at int) string {
	if at < 0 || at >= len(t) {
		return "|"
	}
	return t[at][0]
}

// wording is each sign, each two terms in a row, and each four letters of a word.
// The letters let a word that no example has take after those that are spelt like it.
func wording(text Text) []feature {
	const letters = 4
	features := []feature{featureOf("always")}
	for i := range len(text) + 1 {
		features = append(features, featureOf(text.chief(i-1), text.chief(i)))
	}
	for _, sign := range slices.Concat(text...) {
		// A short word has few letters to speak for it, so each word counts twice.
		features = append(features, featureOf(sign), featureOf(sign, "again"))
		spelt := "<" + sign + ">"
		for at := 0; sign[0] != '@' && at+letters <= len(spelt); at++ {
			features = append(features, featureOf("letters", spelt[at:at+letters]))
		}
	}
	return features
}

// subjectFeatures adds the text's length, and each two terms that are near each other, in either order.
func subjectFeatures(text Text) []feature {
	const near = 8
	features := append(wording(text), featureOf("length", strconv.Itoa(min(len(text), 8))))
	for i := range text {
		for j := i + 1; j < min(len(text), i+1+near); j++ {
			first := text.chief(i)
			second := text.chief(j)
			features = append(features, featureOf("both", min(first, second), max(first, second)))
		}
	}
	return distinct(features)
}

// tagFeatures adds the subject, alone and with each term: "best" ranks holdings by gain, but companies by score.
func tagFeatures(text Text, subject string) []feature {
	features := append(wording(text), featureOf("subject", subject))
	for i := range text {
		features = append(features, featureOf("subject", subject, text.chief(i)))
	}
	return distinct(features)
}

// severalFeatures is the terms, how each clause opens, and what the text seems to be about on each side of a cut.
func (c *Classifier) severalFeatures(text Text) []feature {
	const mostCuts = 6
	features := []feature{featureOf("always"), featureOf("length", strconv.Itoa(min(len(text)/3, 6)))}
	cuts := 0
	for i := range text {
		joint := text.chief(i)
		features = append(features, featureOf("clause", strconv.Itoa(min(cuts, 1)), joint))
		if !slices.Contains(joints, joint) || i == 0 || i == len(text)-1 || cuts == mostCuts {
			continue
		}
		cuts++
		left, leftSure := c.gist(text[:i])
		right, rightSure := c.gist(text[i+1:])
		same := strconv.FormatBool(left == right)
		features = append(features,
			featureOf(text.chief(i-1), joint), featureOf(joint, text.chief(i+1)),
			featureOf(joint, text.chief(i+1), text.chief(i+2)),
			featureOf("left", left, leftSure), featureOf("right", right, rightSure), featureOf("sides", left, right),
			featureOf("same", same), featureOf("same", same, joint), featureOf("same", same, leftSure, rightSure),
		)
	}
	return distinct(features)
}

// joints are the signs that may stand between two asks.
var joints = []string{Pause, "and", "&", "also", "plu", "aur"}

// gist is a text's likeliest subject, and roughly how sure that is.
func (c *Classifier) gist(text Text) (subject, sure string) {
	o := c.Read(text)
	subject = o.Likeliest()
	return subject, strconv.Itoa(int(3 * o.Chance(subject) * o.Chance(subject)))
}

// passingFeatures describes one term by its kind, its neighbours, and the rest of the text on each side.
func passingFeatures(text Text, at int, subject string) []feature {
	kind := text.chief(at)
	before := text.chief(at - 1)
	after := text.chief(at + 1)
	features := []feature{
		featureOf(kind, "before", before),
		featureOf(kind, "before", text.chief(at-2), before),
		featureOf(kind, "after", after),
		featureOf(kind, "after", after, text.chief(at+2)),
		featureOf(kind, "between", before, after),
		featureOf(kind, "between", before, after, subject),
		featureOf(kind, "length", strconv.Itoa(min(len(text)/2, 6))),
	}
	for _, sign := range text[at] {
		features = append(features, featureOf(sign), featureOf(sign, subject))
	}
	for _, direction := range [...]int{-1, 1} {
		clause := "own"
		for i := at + direction; i >= 0 && i < len(text); i += direction {
			features = append(features, featureOf(kind, strconv.Itoa(direction), clause, text.chief(i)))
			if text.chief(i) == Pause {
				clause = "other"
			}
		}
	}
	return distinct(features)
}

func distinct(features []feature) []feature {
	slices.Sort(features)
	return slices.Compact(features)
}
