package ask

import (
	"slices"
	"strings"

	"agent-gateway/application/ask/language"
)

// owner is an account or a taxpayer as a question names it. The tool says so if there is none of that name.
type owner struct {
	language.Span
	holder
	candidates []string
}

var accountWords = []string{"account", "demat", "folio", "acct", "a/c"}

// ownersIn takes the accounts and taxpayers out of words.
func ownersIn(words []language.Word, own *household) (owners []owner) {
	for i := 0; i < len(words); i++ {
		o := owner{Span: language.Span{From: i, To: i + 1}}
		w := words[i]
		found := own.holders.Find(words[i:])
		labelled := i+1 < len(words) && slices.Contains(accountWords, words[i+1].Text)
		relation := slices.IndexFunc(relations, func(names []string) bool { return slices.Contains(names, w.Text) })
		if w.Taken {
			continue
		}
		switch {
		case found.Fit == language.Exact && len(found.Things) == 1:
			o.holder = found.Things[0]
			o.To = i + found.Length
		case relation >= 0:
			// It stays a cue as well: "my daughter's college".
			owners = append(owners, owner{Span: o.Span, holder: holder{"taxpayer", own.related(relations[relation])}})
			continue
		case own.namesBroker(words[i:]), labelled && (w.Kind == language.Unknown || len(own.accountsWith(w.Text)) == 1):
			o.holder = holder{"account", w.Typed}
			o.candidates = own.accountsWith(w.Text)
			if len(o.candidates) == 1 {
				o.name = o.candidates[0]
				o.candidates = nil
			}
		case w.Kind == language.Unknown && len(found.Things) == 1 && found.Things[0].argument == "taxpayer" &&
			own.companies.Find(words[i:]).Length == 0:
			o.holder = found.Things[0]
			o.To = i + found.Length
		default:
			continue
		}
		language.Take(words, o.Span)
		owners = append(owners, o)
		i = o.To - 1
	}
	return owners
}

// related returns the taxpayer who goes by one of the names for a relation, or else the usual name.
func (h *household) related(names []string) string {
	for _, taxpayer := range h.taxpayers {
		if slices.Contains(names, strings.ToLower(taxpayer)) {
			return taxpayer
		}
	}
	return names[0]
}

func (h *household) accountsWith(word string) (names []string) {
	for _, account := range h.accounts {
		if len(word) > 3 && strings.Contains(strings.ToLower(account.Name), word) {
			names = append(names, account.Name)
		}
	}
	return names
}

// namesBroker is true of a well-known one, and of any other after which an account is named, as in finzo-AB1234.
func (h *household) namesBroker(words []language.Word) bool {
	first := words[0]
	if slices.Contains(brokers, first.Text) {
		return true
	}
	if first.Kind != language.Unknown || h.companies.Find(words).Length > 0 {
		return false
	}
	return slices.ContainsFunc(h.accountsWith(first.Text), func(name string) bool {
		return strings.HasPrefix(strings.ToLower(name), first.Text+"-")
	})
}
