package classifier

import (
	"maps"
	"slices"
)

// Example is a text with its labels.
type Example struct {
	Text Text
	// Subjects lists those that would do, and Tags are of the first. A text with several asks has neither.
	Subjects, Tags []string
	// InPassing says, for the places where it is known, whether the term there need not be heeded.
	InPassing map[int]bool
}

// Learn trains a classifier. uses is kept with it, for those who read a question before it does.
func Learn(examples []Example, uses map[string]int) *Classifier {
	c := named(examples)
	c.Words = slices.Sorted(maps.Keys(uses))
	for _, word := range c.Words {
		c.Counts = append(c.Counts, uses[word])
	}
	var several, subjects, tags, passing []lesson
	for _, e := range examples {
		if e.Subjects == nil {
			continue
		}
		subject := e.Subjects[0]
		subjects = append(subjects, lesson{subjectFeatures(e.Text), oneOf(indices(e.Subjects, c.Subjects))})
		if possible := c.TagsOf[slices.Index(c.Subjects, subject)]; possible != nil {
			tags = append(tags, lesson{tagFeatures(e.Text, subject), each(possible, indices(e.Tags, c.Tags))})
		}
		for _, at := range slices.Sorted(maps.Keys(e.InPassing)) {
			passing = append(passing, lesson{passingFeatures(e.Text, at, subject), whether(e.InPassing[at])})
		}
	}
	c.ForSubjects = regression{outputs: len(c.Subjects), rate: 0.2, thrift: 1.8, hidden: 0.45}.fit(subjects)
	c.ForTags = regression{outputs: len(c.Tags), rate: 1, thrift: 2.2, hidden: 0.1}.fit(tags)
	c.ForPassing = regression{outputs: 1, rate: 0.4, thrift: 1, hidden: 0.1}.fit(passing)
	for _, e := range examples { // These features rest on the subjects.
		several = append(several, lesson{c.severalFeatures(e.Text), whether(e.Subjects == nil)})
	}
	c.ForSeveral = regression{outputs: 1, rate: 0.5, thrift: 0.5, hidden: 0.1}.fit(several)
	c.Seen = seen(examples, c.Subjects)
	return c
}

// named returns a classifier that knows only the names of its subjects and tags.
func named(examples []Example) *Classifier {
	c := &Classifier{}
	for _, e := range examples {
		c.Subjects = including(c.Subjects, e.Subjects)
		c.Tags = including(c.Tags, e.Tags)
	}
	c.TagsOf = make([][]int, len(c.Subjects))
	for _, e := range examples {
		if e.Subjects != nil {
			at := slices.Index(c.Subjects, e.Subjects[0])
			c.TagsOf[at] = including(c.TagsOf[at], indices(e.Tags, c.Tags))
		}
	}
	return c
}

// including adds to a list that is in order, and has nothing twice.
func including[T string | int](list, more []T) []T {
	for _, item := range more {
		if at, found := slices.BinarySearch(list, item); !found {
			list = slices.Insert(list, at, item)
		}
	}
	return list
}

// indices says where some names are among all. It gives none twice.
func indices(names, all []string) (found []int) {
	for _, name := range names {
		found = including(found, []int{slices.Index(all, name)})
	}
	return found
}

// seen gives each word a weight of one for each subject whose examples have it.
func seen(examples []Example, subjects []string) Weights {
	all := map[feature][]float32{}
	for _, e := range examples {
		for at := range e.Text {
			word := featureOf(e.Text.chief(at))
			if all[word] == nil {
				all[word] = make([]float32, len(subjects))
			}
			for _, subject := range indices(e.Subjects, subjects) {
				all[word][subject] = 1
			}
		}
	}
	return pack(all)
}
