package ask

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"agent-gateway/application/ask/language"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/ports"
)

// company is an instrument that a question may name.
type company struct {
	symbol, name string
	isin         instrument.ISIN
	// listing is blank for one that only the ledger knows.
	listing string
	// contractsOnly is true of one that the ledger has only as the underlying of futures and options.
	contractsOnly bool
	// isForeign is true of a holding that is priced in another currency.
	isForeign bool
}

// holder is an account or a taxpayer, as a tool's argument.
type holder struct{ argument, name string }

// household is the names in one user's ledger.
type household struct {
	companies language.Directory[*company]
	holders   language.Directory[holder]
	taxpayers []string
	revision  access.Revision
}

// household returns none of the ledger's names to a caller who may not read it.
func (a *Asker) household(ctx context.Context, caller access.Caller) (*household, error) {
	if !caller.Allows(access.PortfolioRead) {
		return &household{}, nil
	}
	held, found := a.households.Get(caller.User.ID)
	if found && held.revision == caller.User.Revision {
		return held, nil
	}
	replay, err := a.books.Open(ctx, caller.User)
	if err != nil {
		return nil, err
	}
	h := &household{taxpayers: replay.Taxpayers(), revision: caller.User.Revision}
	h.companies.Forgiving = true
	h.holders.Forgiving = true
	for _, security := range replay.Securities {
		if security.Derivative {
			continue
		}
		c := &company{symbol: security.Name(), isin: security.ISIN, isForeign: cmp.Or(security.Currency, "INR") != "INR"}
		for _, name := range slices.Concat([]string{c.symbol}, security.Names, nicknames()[security.Symbol]) {
			h.companies.Add(c, name)
		}
	}
	for _, security := range replay.Securities {
		underlying, _, _ := strings.Cut(security.Name(), " ")
		if security.Derivative && h.companies.Named(underlying) == nil {
			h.companies.Add(&company{symbol: underlying, contractsOnly: true}, underlying)
		}
	}
	for _, account := range replay.Accounts {
		h.addAccount(account.Name, account.ClientID)
	}
	for _, taxpayer := range h.taxpayers {
		h.holders.Add(holder{"taxpayer", taxpayer}, taxpayer)
	}
	a.households.Add(caller.User.ID, h)
	return h, nil
}

func (h *household) addAccount(name, clientID string) {
	firstWord, _, _ := strings.Cut(name, "-")
	for _, called := range []string{name, clientID, firstWord + " account"} {
		h.holders.Add(holder{"account", name}, called)
	}
}

// catalogue is the instruments that all users share, as of one revision.
type catalogue struct {
	revision int64
	language.Directory[*company]
}

func (a *Asker) catalogue(ctx context.Context, caller access.Caller) (*catalogue, error) {
	if !caller.Allows(access.PortfolioRead) && !caller.Allows(access.ResearchRead) {
		return &catalogue{}, nil
	}
	held := a.listed.Load()
	if held != nil && held.revision == caller.User.Revision.Common {
		return held, nil
	}
	all, err := a.instruments.Instruments(ctx, ports.EveryInstrument, "")
	if err != nil {
		return nil, fmt.Errorf("reading the instruments: %w", err)
	}
	listed := &catalogue{revision: caller.User.Revision.Common}
	for _, i := range all {
		c := &company{symbol: i.Symbol, name: i.Name, isin: i.ISIN, listing: i.Listing().String()}
		names := []string{c.symbol, c.listing, c.name, instrument.NameKey(c.name), string(c.isin)}
		for _, name := range append(names, nicknames()[c.symbol]...) {
			listed.Add(c, name)
		}
	}
	a.listed.Store(listed)
	return listed, nil
}

// held returns the ledger's own entry for a listed company, or nil.
func (h *household) held(c *company) *company {
	for _, name := range []string{string(c.isin), c.symbol} {
		found := h.companies.Named(name)
		if len(found) != 1 {
			continue
		}
		// Two companies can share a symbol, so it decides only where there are no ISINs to compare.
		if name != c.symbol || found[0].isin == "" || c.isin == "" {
			return found[0]
		}
	}
	return nil
}

// researchName is the shortest name that tells the company from every other listed one.
func (l *catalogue) researchName(c *company) string {
	same := l.Named(string(c.isin))
	if c.listing == "" && len(same) == 1 {
		c = same[0]
	}
	if c.listing != "" && len(l.Named(c.symbol)) > 1 {
		return c.listing
	}
	return c.symbol
}

// mention is an instrument as a question names it.
type mention struct {
	typed string
	// symbol is its name in the ledger, and research its name among the listed instruments.
	symbol, research               string
	held, contractsOnly, isForeign bool
	// isIndex is true of an underlying that is no listed company.
	isIndex bool
	// heldNamesake is a holding whose name starts as this one, which is not held, is spelt.
	heldNamesake string
	// candidates are set if the words could name several.
	candidates []string
}

func (m *mention) meanings() []string {
	if m.isIndex {
		return []string{"@index"}
	}
	if m.contractsOnly {
		return []string{"@company", "@underlying"}
	}
	if m.held {
		return []string{"@company", "@held"}
	}
	return []string{"@company"}
}

// identify says which of the candidates is meant, and prefers one that the user holds.
func identify(typed string, candidates []*company, own *household, listed *catalogue) *mention {
	held := slices.DeleteFunc(slices.Clone(candidates), func(c *company) bool {
		return c.listing != "" && own.held(c) == nil
	})
	m := &mention{typed: typed, symbol: typed, research: typed, held: len(held) > 0}
	if m.held {
		candidates = held
	}
	if len(candidates) > 1 {
		for _, c := range candidates {
			m.candidates = append(m.candidates, listed.researchName(c))
		}
		return m
	}
	c := candidates[0]
	m.research = listed.researchName(c)
	m.symbol = c.symbol
	m.contractsOnly = c.contractsOnly
	m.isIndex = c.contractsOnly && listed.Named(c.symbol) == nil
	if m.held && c.listing != "" {
		c = own.held(c)
		m.symbol = c.symbol
	}
	m.isForeign = c.isForeign
	return m
}
