package portfolio

import (
	"cmp"
	"context"
	"slices"

	"agent-gateway/application/note"
	"agent-gateway/application/portfolio/ledgers"
	"agent-gateway/application/registry"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
	"agent-gateway/ports"
)

// ActionsQuery is the input of portfolio_get_corporate_actions.
type ActionsQuery struct {
	ledgers.Filter
	Instrument string `json:"instrument,omitempty"`
	registry.Page
}

// Actions is its result: unresolved ones first, then upcoming ones, then the latest.
type Actions struct {
	CheckedThrough *calendar.Date `json:"actions_checked_through"`
	Totals         ActionTotals   `json:"totals"`
	Notes          []string       `json:"notes"`
	registry.Paged
	Actions []Action `json:"actions"`
}

// ActionTotals covers every page.
type ActionTotals struct {
	Unresolved int `json:"unresolved"`
	Upcoming   int `json:"upcoming"`
	Applied    int `json:"applied"`
}

// Action is one corporate action in one account.
type Action struct {
	Status      string           `json:"status" jsonschema:"UNRESOLVED, UPCOMING, APPLIED or DISMISSED"`
	Type        market.Kind      `json:"type"`
	Symbol      string           `json:"symbol"`
	ISIN        *instrument.ISIN `json:"isin"`
	Account     string           `json:"account"`
	Taxpayer    string           `json:"taxpayer"`
	ExDate      calendar.Date    `json:"ex_date"`
	RecordDate  calendar.Date    `json:"record_date,omitzero"`
	Ratio       string           `json:"ratio,omitempty" jsonschema:"New:held for a bonus, else new:old"`
	ToSymbol    string           `json:"to_symbol,omitempty"`
	Quantity    money.Decimal    `json:"quantity" jsonschema:"Held before the ex-date"`
	Description string           `json:"description,omitempty"`
	Source      string           `json:"source" jsonschema:"NSE, Yahoo Finance, or ledger for the user's own row"`
	Fix         string           `json:"fix,omitempty"`
}

const upcoming = string(ledger.Upcoming)

// ActionsTool defines portfolio_get_corporate_actions.
func ActionsTool(books *ledgers.Books, clock ports.Clock) registry.Capability {
	return registry.Define(registry.Spec{
		Name:  "portfolio_get_corporate_actions",
		Title: "Corporate actions",
		Description: "Splits, bonuses, mergers and demergers on the holdings: applied, upcoming (dividends too), " +
			"or unresolved, with what to enter.",
		Scope:     access.PortfolioRead,
		Cacheable: true,
	}, func(ctx context.Context, caller access.Caller, query ActionsQuery) (result Actions, err error) {
		replay, accounts, err := books.Select(ctx, caller.User, query.Filter)
		var only *ledger.Security
		if err == nil && query.Instrument != "" {
			only, err = replay.Find(query.Instrument)
		}
		if err != nil {
			return result, err
		}
		today := clock.Today()
		var actions []Action
		for _, held := range replay.ActionsOnHoldings(today) {
			if accounts[held.Account] && cmp.Or(only, held.Security) == held.Security {
				actions = append(actions, actionRow(replay, held))
				result.Totals.count(held.Outcome)
			}
		}
		slices.SortStableFunc(actions, byUrgency)
		result.CheckedThrough = registry.OrNull(replay.ActionsCheckedThrough())
		result.Notes = uncheckedNotes(replay, accounts, today)
		if len(replay.Events) == 0 {
			result.Notes = append(result.Notes, EmptyLedgerNote)
		}
		result.Actions, result.Paged, err = registry.Paginate(ctx, query.Page, actions, func(a *Action) Action {
			return *a
		})
		return result, err
	})
}

func (t *ActionTotals) count(outcome ledger.Outcome) {
	switch outcome {
	case ledger.Unresolved:
		t.Unresolved++
	case ledger.Upcoming:
		t.Upcoming++
	case ledger.Applied:
		t.Applied++
	}
}

func actionRow(replay *ledgers.Replay, held ledger.HeldAction) Action {
	account := replay.Account(held.Account)
	return Action{
		Status:      string(held.Outcome),
		Type:        held.Kind,
		Symbol:      held.Security.Name(),
		ISIN:        registry.OrNull(held.Security.ISIN),
		Account:     account.Name,
		Taxpayer:    account.Taxpayer,
		ExDate:      held.ExDate,
		RecordDate:  held.RecordDate,
		Ratio:       held.Ratio.String(),
		ToSymbol:    held.ToSymbol,
		Quantity:    held.Units,
		Description: held.Description,
		Source:      held.Source,
		Fix:         held.Fix,
	}
}

func byUrgency(a, b Action) int {
	rank := map[string]int{string(ledger.Unresolved): -2, upcoming: -1}
	byDate := cmp.Compare(b.ExDate, a.ExDate)
	if a.Status == upcoming {
		byDate = -byDate
	}
	return cmp.Or(cmp.Compare(rank[a.Status], rank[b.Status]), byDate, cmp.Compare(a.Symbol, b.Symbol),
		cmp.Compare(a.Account, b.Account))
}

// uncheckedNotes names the holdings that a split or bonus could have reached unseen.
func uncheckedNotes(replay *ledgers.Replay, accounts ledger.Selection, day calendar.Date) []string {
	var names []string
	first := ledger.Forever
	for p := range replay.BookOn(day).Positions() {
		gap, unchecked := replay.UncheckedLots(p, day)
		if unchecked && accounts[p.Account] {
			names = append(names, p.Security.Name())
			first = min(first, gap.From)
		}
	}
	if len(names) == 0 {
		return []string{}
	}
	return []string{"No list of corporate actions covers some of the days held (the first is " + first.String() +
		"), so a split or bonus could be missing: " + note.Some(names) + ". Run: agent-gateway refresh"}
}
