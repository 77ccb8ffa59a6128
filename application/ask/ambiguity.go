package ask

import "slices"

// ambiguity is what the user must settle, though every word is accounted for. It is empty if there is nothing.
func (c *call) ambiguity() string {
	const fewTerms = 5
	t := c.topic
	dangles := t.has("instrument") && len(c.terms) <= fewTerms && anyIs(c.terms, "its") && !anyIs(c.terms, "my")
	tests, _ := c.arguments["where"].([]string)
	switch {
	case c.instrument == "" && (dangles || slices.Contains(t.tool.InputSchema().Required, "instrument")):
		return "Which company or fund do you mean?"
	case slices.ContainsFunc(c.values, func(t term) bool { return t.period != nil && t.period.Unclear }):
		return "That date can be read in two ways. Write it in full, as in 25 March 2026 or AY 2026-27"
	case overlap(c.values) && !t.has("paying"):
		return "The periods that you name overlap. Which do you mean?"
	case t.has("from") && t.has("instrument") && slices.ContainsFunc(c.values, isLongAgo):
		return "Do you mean that very day, or its month or financial year? Name the one that you mean"
	case len(tests) > 1 && anyIs(c.terms, "either"):
		return "I can screen only for companies that pass every test. Ask for each test by itself"
	case t.has("size") && slices.ContainsFunc(c.values, isInRupees) && slices.ContainsFunc(c.values, isForeign):
		return "It is not priced in rupees. Give the amount or price in its own currency"
	}
	return ""
}

// overlap is true of "FY 2024-25, before 23 July", where one period narrows another, and is no second question.
func overlap(values []term) bool {
	for i, a := range values {
		for _, b := range values[:i] {
			if a.period != nil && b.period != nil && *a.period != *b.period && a.period.Overlaps(*b.period) {
				return true
			}
		}
	}
	return false
}

func isLongAgo(t term) bool { return t.is("@day") && t.period.Rough }

func isInRupees(t term) bool { return t.number != nil && t.number.InRupees }

func isForeign(t term) bool { return t.company != nil && t.company.isForeign }
