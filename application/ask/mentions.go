package ask

import (
	"slices"
	"strings"

	"agent-gateway/application/ask/language"
)

// mention is an instrument as a question names it. With no symbol, it is unknown or, with candidates, ambiguous.
type mention struct {
	language.Span
	typed string
	// symbol is its name in the ledger, and research its name among the listed instruments.
	symbol, research string
	held             bool
	candidates       []string
	// doubtful says that the words may be no name at all, so only a tool that needs one takes them.
	doubtful bool
}

// known is true if the words name one instrument that we know, or could be any of several.
func (m mention) known() bool { return m.symbol != "" || m.candidates != nil }

// industryWords tell a group's companies apart: Tata Steel is not the Tata Motors that the user holds.
var industryWords = strings.Fields(`bank steel motors motor power finance financial capital chemicals cement
	energy green gas ports port pharma life auto consumer tech technologies industries enterprises infra housing
	insurance paints foods electric electronics hotels retail communications amc cards`)

// companiesIn takes the known instruments out of words.
func companiesIn(
	words []language.Word, own *household, listed *catalogue, scorer *language.Scorer,
) (mentions []mention) {
	for i := 0; i < len(words); i++ {
		found := companyAt(words[i:], own, listed)
		if found.Length == 0 {
			continue
		}
		// Among thousands of listed names, one is always near a misspelt cue.
		looseListed := found.Length == 1 && found.Fit != language.Exact && found.Things[0].listing != ""
		if looseListed && scorer.Meant(words[i]) != "" {
			continue
		}
		end := i + found.Length
		nameGoesOn := end < len(words) && !words[end-1].Pause && slices.Contains(industryWords, words[end].Text)
		if nameGoesOn && !namesOne(words[i:end], words[end].Text, found.Things) {
			continue
		}
		m := mention{Span: language.Span{From: i, To: end}}
		m.typed = m.Typed(words)
		m.identify(found.Things, own, listed)
		language.Take(words, m.Span)
		mentions = append(mentions, m)
		i = end - 1
	}
	return mentions
}

// companyAt finds the company that the opening words name.
// The user's own wins, unless a listed name takes in more words, or is exact where theirs is not.
func companyAt(words []language.Word, own *household, listed *catalogue) language.Found[*company] {
	held := own.companies.Find(words)
	other := listed.Find(words)
	if other.Beats(held.Length, held.Fit) && (other.Length > held.Length || other.Fit == language.Exact) {
		return other
	}
	return held
}

// namesOne reports whether the words are a company's very symbol, or else the word after them is in its name.
func namesOne(words []language.Word, next string, companies []*company) bool {
	return slices.ContainsFunc(companies, func(c *company) bool {
		return strings.EqualFold(c.symbol, words[0].Text) ||
			strings.Contains(strings.ToLower(c.symbol+c.name), next[:3])
	})
}

// identify says which of the candidates is meant, and prefers one that the user holds.
func (m *mention) identify(candidates []*company, own *household, listed *catalogue) {
	held := slices.DeleteFunc(slices.Clone(candidates), func(c *company) bool {
		return c.listing != "" && own.held(c) == nil
	})
	if len(held) > 0 {
		candidates = held
	}
	if len(candidates) > 1 {
		for _, c := range candidates {
			m.candidates = append(m.candidates, listed.researchName(c))
		}
		return
	}
	c := candidates[0]
	m.symbol = c.symbol
	m.research = listed.researchName(c)
	m.held = c.listing == ""
	entry := own.held(c)
	if !m.held && entry != nil {
		m.symbol = entry.symbol
		m.held = true
	}
}

var (
	beforeName = strings.Fields(`of from on about buy sell sold bought selling many own hold analyse analyze`)
	afterName  = strings.Fields(`shares share stock units ka ke ki ltd limited`)
)

// unknownNamesIn returns the runs of unknown words, which may name an instrument that we do not know.
func unknownNamesIn(words []language.Word) (mentions []mention) {
	// In a question typed all in capitals, a capital marks no name.
	shouted := !slices.ContainsFunc(words, func(w language.Word) bool {
		return w.Kind != language.Unknown && !w.Taken && w.Typed == w.Text
	})
	isUnknown := func(i int) bool { return i < len(words) && !words[i].Taken && words[i].Kind == language.Unknown }
	continuesName := func(i int) bool { return isUnknown(i) || slices.Contains(industryWords, words[i].Text) }
	for i := 0; i < len(words); i++ {
		if !isUnknown(i) {
			continue
		}
		end := i + 1
		for end < len(words) && !words[end-1].Pause && continuesName(end) {
			end++
		}
		m := mention{Span: language.Span{From: i, To: end}}
		whereNamesGo := i > 0 && slices.Contains(beforeName, words[i-1].Text) ||
			end < len(words) && slices.Contains(afterName, words[end].Text)
		m.typed = m.Typed(words)
		m.doubtful = !whereNamesGo && (shouted || !words[i].Proper())
		mentions = append(mentions, m)
		i = end - 1
	}
	return mentions
}
