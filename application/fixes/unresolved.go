package fixes

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"agent-gateway/application/registry"
	"agent-gateway/domain/portfolio"
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
)

// Unresolved is one group of gaps and what closes it, in words and as data.
type Unresolved struct {
	Reason   string           `json:"reason"`
	Symbol   string           `json:"symbol"`
	ISIN     *instrument.ISIN `json:"isin" table:"wide"`
	Account  string           `json:"account"`
	Date     *calendar.Date   `json:"date" jsonschema:"Of the first row affected"`
	Quantity money.Decimal    `json:"quantity"`
	Fix      string           `json:"fix" table:"below"`
	Details  `table:"-"`
}

// List explains gaps that have been grouped. taxpayer is for those that name no account.
func List(l *ledger.Ledger, groups []*gap.Gap, taxpayer string) []Unresolved {
	items := make([]Unresolved, len(groups))
	for i, g := range groups {
		account := l.Account(g.Account)
		fix := For(l, g, cmp.Or(account.Taxpayer, taxpayer))
		date := g.Date
		if g.Event != nil {
			date = g.Event.Date
		}
		items[i] = Unresolved{
			Reason:   g.Code.Reason().String(),
			Symbol:   g.Name(),
			ISIN:     registry.OrNull(g.ISIN()),
			Account:  account.Name,
			Date:     registry.OrNull(date),
			Quantity: g.Total,
			Fix:      fix.String(),
			Details:  fix.Details,
		}
	}
	return items
}

// Completeness says how far a result about holdings can be relied on. The result embeds it.
type Completeness struct {
	Status          gap.Status   `json:"status" jsonschema:"COMPLETE, or PARTIAL when something speaks against the figures"`
	UnresolvedTotal int          `json:"unresolved_total" table:"-"`
	Unresolved      []Unresolved `json:"unresolved" jsonschema:"The first few"`
	Coverage
}

// CompletenessOf groups the gaps that touch a result about some accounts.
func CompletenessOf(
	ctx context.Context, p *portfolio.Portfolio, accounts ledger.Selection, gaps []*gap.Gap,
) Completeness {
	const mostOnAPage = 5
	groups := gap.Grouped(p.Ledger, gaps)
	shown := groups
	if !registry.IsUnpaged(ctx) {
		shown = groups[:min(len(groups), mostOnAPage)]
	}
	return Completeness{
		Status:          gap.StatusOf(groups),
		UnresolvedTotal: len(groups),
		Unresolved:      List(p.Ledger, shown, ledger.Self),
		Coverage:        CoverageOf(ctx, p, accounts),
	}
}

// Coverage stands beside a result's figures, and says how far each account's files reach.
type Coverage struct {
	CoveredThrough []Covered `json:"covered_through" label:"Trades known through" jsonschema:"The last day that each account's files reach, oldest first"`
}

// Covered is the last day whose trades are known in one account.
type Covered struct {
	Account  string         `json:"account"`
	Taxpayer string         `json:"taxpayer"`
	Through  *calendar.Date `json:"through"`
}

// CoverageOf lists those of the accounts that rest on a broker's or registrar's files.
func CoverageOf(ctx context.Context, p *portfolio.Portfolio, accounts ledger.Selection) Coverage {
	const mostOnAPage = 20
	through := p.CoveredThrough()
	ids := slices.DeleteFunc(slices.Sorted(maps.Keys(through)), func(id ledger.AccountID) bool { return !accounts[id] })
	slices.SortStableFunc(ids, func(a, b ledger.AccountID) int { return cmp.Compare(through[a], through[b]) })
	if !registry.IsUnpaged(ctx) {
		ids = ids[:min(len(ids), mostOnAPage)]
	}
	covered := make([]Covered, len(ids))
	for i, id := range ids {
		account := p.Account(id)
		covered[i] = Covered{Account: account.Name, Taxpayer: account.Taxpayer, Through: registry.OrNull(through[id])}
	}
	return Coverage{CoveredThrough: covered}
}
