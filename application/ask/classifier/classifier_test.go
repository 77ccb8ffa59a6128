package classifier_test

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"agent-gateway/application/ask/classifier"
)

func text(words string) (t classifier.Text) {
	for word := range strings.FieldsSeq(words) {
		t = append(t, []string{word})
	}
	return t
}

// shop is a classifier of what a fruit shop is asked, as it is after being stored.
func shop(t *testing.T) *classifier.Classifier {
	var examples []classifier.Example
	for range 20 {
		examples = append(examples,
			classifier.Example{Text: text("price of mangoes"), Subjects: []string{"price"}},
			classifier.Example{Text: text("price of ripe mangoes"), Subjects: []string{"price"}, Tags: []string{"ripe"}},
			classifier.Example{Text: text("price on @day"), Subjects: []string{"price"}, InPassing: map[int]bool{2: false}},
			classifier.Example{Text: text("@day was hot , price please"), Subjects: []string{"price"}, InPassing: map[int]bool{0: true}},
			classifier.Example{Text: text("when do you open"), Subjects: []string{"hours"}},
			classifier.Example{Text: text("are you open"), Subjects: []string{"price", "hours", "hours"}},
			classifier.Example{Text: text("price of mangoes and when do you open")},
		)
	}
	var stored bytes.Buffer
	require.NoError(t, classifier.Learn(examples, map[string]int{"price": 100}).Encode(&stored))
	c, err := classifier.Decode(&stored)
	require.NoError(t, err)
	return c
}

func TestWhatIsLearntCarriesOverToOtherWordings(t *testing.T) {
	c := shop(t)
	assert.Equal(t, map[string]int{"price": 100}, c.Uses())
	assert.Equal(t, []string{"hours", "price"}, c.Read(text("when open")).Ranked())
	assert.Equal(t, "price", c.Read(text("mango prices")).Likeliest(), "by its letters alone")

	tags, chance := c.Read(text("ripe mangoes price")).Tags("price")
	assert.Equal(t, []string{"ripe"}, tags)
	assert.Greater(t, chance, 0.5)
	tags, _ = c.Read(text("ripe")).Tags("hours")
	assert.Empty(t, tags, "no example of that subject has the tag")

	assert.Greater(t, c.Read(text("price of ripe mangoes and are you open")).Several(), 0.5)
	assert.Less(t, c.Read(text("price of mangoes")).Several(), 0.5)
	assert.Greater(t, c.Read(text("@day was hot , mangoes")).InPassing(0, "price"), 0.5)
	assert.Less(t, c.Read(text("mangoes on @day")).InPassing(2, "price"), 0.5)

	asked := c.Read(text("mangoes open @unknown @day"))
	for at, want := range []bool{true, false, true, false} {
		assert.Equal(t, want, asked.IsStrange(at, "hours"), at)
	}
}

func TestTheChancesOfAnyTextAddUpToOne(t *testing.T) {
	c := shop(t)
	word := rapid.SampledFrom(strings.Fields("price open mangoes , and @day @unknown zzz"))
	rapid.Check(t, func(t *rapid.T) {
		o := c.Read(text(strings.Join(rapid.SliceOfN(word, 0, 400).Draw(t, "words"), " ")))
		assert.InDelta(t, 1, o.Chance("price")+o.Chance("hours"), 1e-9)
		assert.InDelta(t, 0.5, o.Several(), 0.5)
	})
}

func TestWhatIsNoClassifierIsRefused(t *testing.T) {
	_, err := classifier.Decode(strings.NewReader("not one"))
	assert.Error(t, err)
}
