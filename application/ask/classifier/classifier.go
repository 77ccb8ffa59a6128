// Package classifier learns from examples what a question is about. It is four logistic regressions on the question's
// words: for its subject, its tags, whether it asks several things, and whether a value is only said in passing.
// It knows nothing of tools or money.
package classifier

import (
	"compress/gzip"
	"encoding/gob"
	"io"
)

// Text is a question, as the signs of each of its terms. A term's first sign is its chief one: a word's stem, or a
// kind of value such as "@company".
type Text [][]string

const (
	// Unknown is the sign of a word that no example has.
	Unknown = "@unknown"
	// Pause is the sign of any punctuation between clauses.
	Pause = ","
)

// Classifier is what was learnt. Its fields are exported to be stored.
type Classifier struct {
	// Subjects and Tags name the outputs, in order. TagsOf lists the tags that each subject's examples have.
	Subjects, Tags []string
	TagsOf         [][]int
	// Words and Counts say how many examples have each word.
	Words  []string
	Counts []int

	ForSubjects, ForTags, ForSeveral, ForPassing, Seen Weights
	// Digest identifies the examples, so that a test can tell when they have changed.
	Digest string
}

// Decode reads what Encode wrote.
func Decode(stored io.Reader) (*Classifier, error) {
	unpacked, err := gzip.NewReader(stored)
	if err != nil {
		return nil, err
	}
	var c Classifier
	if err := gob.NewDecoder(unpacked).Decode(&c); err != nil {
		return nil, err
	}
	for _, w := range []*Weights{&c.ForSubjects, &c.ForTags, &c.ForSeveral, &c.ForPassing, &c.Seen} {
		w.index()
	}
	return &c, nil
}

// Encode stores the classifier.
func (c *Classifier) Encode(w io.Writer) error {
	packed := gzip.NewWriter(w)
	if err := gob.NewEncoder(packed).Encode(c); err != nil {
		return err
	}
	return packed.Close()
}

// Uses returns how many examples have each word.
func (c *Classifier) Uses() map[string]int {
	uses := make(map[string]int, len(c.Words))
	for i, word := range c.Words {
		uses[word] = c.Counts[i]
	}
	return uses
}
