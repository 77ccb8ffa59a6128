package ask

import (
	"cmp"
	"os"
	"slices"
	"strconv"
	"strings"

	"agent-gateway/application/ask/language"
	"agent-gateway/application/ask/prose"
)

// follow carries out a topic's wording, which vocabulary/README.md describes.
func (r *reply) follow(wording []entry) {
	said := false
	for _, line := range wording {
		if line.key != "else" {
			said = r.obey(line)
		} else if !said {
			said = r.obey(entryOf(line.text))
		}
	}
}

// obey carries out one line, and reports whether it had anything to say.
func (r *reply) obey(line entry) bool {
	switch line.key {
	case "if":
		condition := entryOf(line.text)
		return r.holds(condition.key) && r.obey(entryOf(condition.text))
	case "say":
		return r.Add(r.result.Fill(line.text))
	case "note":
		return r.caveats.Add(r.result.Fill(line.text))
	case "list", "notelist":
		parts := strings.Split(line.text, " | ")
		rows, most := r.pick(parts[0])
		if line.key == "notelist" {
			return r.caveats.List(r.result.Fill(parts[1]), rows, most, parts[2])
		}
		return r.List(r.result.Fill(parts[1]), rows, most, r.withOptions(parts[2]))
	case "companies":
		return r.sayCompanies()
	case "boxes":
		r.sayBoxes()
	case "partial":
		r.partial = true
	case "verbatim":
		r.verbatim = true
	}
	return true
}

// holds tests a tag, meaning, value or ~word of the question, a setting, or a .field of the result. A leading ! negates.
func (r *reply) holds(condition string) bool {
	if opposite, negated := strings.CutPrefix(condition, "!"); negated {
		return !r.holds(opposite)
	}
	if first, others, several := strings.Cut(condition, "|"); several {
		return r.holds(first) || r.holds(others)
	}
	if field, isField := strings.CutPrefix(condition, "."); isField {
		return r.result.Meets(field)
	}
	if name, value, isOption := strings.Cut(condition, "="); isOption {
		return r.settings[name] == value
	}
	if condition == "@company" {
		return r.instrument != ""
	}
	if word, isWord := strings.CutPrefix(condition, "~"); isWord {
		return r.says(word)
	}
	if condition[0] == '@' {
		return anyIs(r.values, condition)
	}
	return slices.Contains(r.tags, condition) || anyIs(r.terms, condition)
}

// says reports whether the question has a word that starts so.
func (r *reading) says(word string) bool {
	return slices.ContainsFunc(r.terms, func(t term) bool { return strings.HasPrefix(t.words[0].Text, word) })
}

// pick returns the rows that a list line selects, and how many to show.
func (r *reply) pick(selection string) (rows prose.Rows, most int) {
	steps := strings.Fields(selection)
	rows = r.result.Rows(steps[0])
	for _, step := range steps[1:] {
		kind, field, _ := strings.Cut(step, ":")
		switch kind {
		case "where":
			rows = rows.Keep(func(row prose.Value) bool { return row.Meets(r.withOptions(field)) })
		case "name":
			rows = rows.Keep(func(row prose.Value) bool {
				return r.instrument == "" || strings.EqualFold(row.Text(field), r.instrument)
			})
		case "within":
			rows = rows.Keep(func(row prose.Value) bool {
				return r.period == nil || r.period.From <= row.Date(field) && row.Date(field) <= r.period.To
			})
		case "alike":
			rows = rows.Keep(func(row prose.Value) bool { return row.Text(field) == rows[0].Text(field) })
		case "called":
			rows = r.called(rows)
		case "most", "least":
			rows = rows.Ranked(field, kind == "most")
		case "top":
			most, _ = strconv.Atoi(field)
			rows = rows.First(cmp.Or(r.rows, most))
		default:
			most, _ = strconv.Atoi(step)
		}
	}
	return rows, cmp.Or(r.rows, most)
}

// withOptions puts an option's value in place of its $name.
func (r *reply) withOptions(text string) string {
	return os.Expand(text, func(name string) string { return cmp.Or(r.settings[name], "*") })
}

// picksRows is true if the wording may filter or rank the rows itself, so that the first page would not do.
func (c *call) picksRows() bool {
	return c.period != nil || c.instrument != "" && c.topic.has("name") || c.settings["page"] == "all"
}

// called keeps the goals, loans or assets whose names have a purpose that the question has: "car loan".
// If the question has none, it keeps all.
func (r *reply) called(rows prose.Rows) prose.Rows {
	if !anyIs(r.terms, "purpose") {
		return rows
	}
	return rows.Keep(func(row prose.Value) bool {
		words := language.Split(row.Text("name"))
		for i := range words {
			named := term{meanings: r.lexicon.Find(words[i:]).Meanings}
			if named.is("purpose") && anyIs(r.terms, named.kind("purpose")) {
				return true
			}
		}
		return false
	})
}
