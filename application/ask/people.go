package ask

import (
	"slices"

	"agent-gateway/application/ask/language"
)

// withPeople returns the values, with a taxpayer for each person that "both of us" or "my wife and I" stands for.
// A tool that can pool the whole family is left to.
func (r *reading) withPeople(reader *reader) []term {
	isCouple := anyIs(r.terms, "@couple")
	if !r.topic.has("taxpayer") || !isCouple && !slices.Contains(r.tags, "by-person") {
		return r.values
	}
	people := r.named()
	if isCouple {
		people = append(people, reader.related("spouse"))
	}
	self := reader.related("self")
	if len(people) == 1 && people[0] != self && (isCouple || anyIs(r.terms, "and", "together")) {
		people = []string{self, people[0]}
	}
	isEveryone := people == nil || sameNames(people, reader.own.taxpayers)
	asksEach := slices.ContainsFunc(r.options, func(o option) bool { return o.arguments["taxpayer"] == "each" })
	switch {
	case isEveryone && (r.topic.personal || asksEach):
		people = reader.own.taxpayers
	case isEveryone:
		people = nil
	}
	values := slices.DeleteFunc(slices.Clone(r.values), func(t term) bool { return t.is("@taxpayer") })
	for _, name := range people {
		values = append(values, holderTerm(holder{"taxpayer", name}))
	}
	return values
}

func (r *reading) named() (taxpayers []string) {
	for _, t := range r.values {
		if t.is("@taxpayer") {
			taxpayers = append(taxpayers, t.holders[0].name)
		}
	}
	return taxpayers
}

func sameNames(a, b []string) bool {
	return slices.Equal(slices.Sorted(slices.Values(a)), slices.Sorted(slices.Values(b)))
}

func holderTerm(holders ...holder) term {
	return term{holders: holders, meanings: []string{"@" + holders[0].argument}}
}

// related returns the taxpayer whose name means the same relation, or else the relation.
// The tool says if there is no such taxpayer.
func (r *reader) related(relation string) string {
	for _, taxpayer := range r.own.taxpayers {
		if slices.Contains(r.lexicon.Find(language.Split(taxpayer)).Meanings, relation) {
			return taxpayer
		}
	}
	return relation
}

func (r *reader) accountsAt(broker string) []holder {
	accounts := r.own.holders.Named(broker + " account")
	if accounts == nil {
		return []holder{{"account", broker}}
	}
	return accounts
}
