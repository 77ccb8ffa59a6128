package wealth

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"agent-gateway/application/note"
	"agent-gateway/application/portfolio/ledgers"
	"agent-gateway/application/registry"
	"agent-gateway/application/reports"
	"agent-gateway/domain/portfolio"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/returns"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/grouping"
	"agent-gateway/domain/shared/money"
	"agent-gateway/ports"
)

// Allocation is the allocation report.
type Allocation struct {
	AsOf calendar.Date `json:"as_of"`
	Worth
	Notes          note.List `json:"notes"`
	ByAssetClass   []Slice   `json:"by_asset_class"`
	ByCurrency     []Slice   `json:"by_currency"`
	ByTaxpayer     []Slice   `json:"by_taxpayer"`
	ByAccount      []Slice   `json:"by_account"`
	registry.Paged `table:"-"`
	ByHolding      []Slice `json:"by_holding" table:"main"`
}

// Worth is some holdings in rupees.
type Worth struct {
	Value    *money.Amount `json:"value" jsonschema:"Of priced holdings only; null if none has a price"`
	Unpriced int           `json:"unpriced,omitzero" jsonschema:"Holdings left out of value"`
}

// Slice is one part of the portfolio.
type Slice struct {
	Name string `json:"name"`
	Worth
	WeightPct *float64 `json:"weight_pct" label:"Weight %"`
}

// AllocationReport defines the allocation report.
func AllocationReport(books *ledgers.Books, clock ports.Clock) reports.Report {
	return reports.Define("allocation", "weights by asset class, account and holding.",
		func(ctx context.Context, user access.User, query reports.Query) (*Allocation, error) {
			replay, accounts, err := books.Select(ctx, user, ledgers.Filter{
				Account:  query.Account,
				Taxpayer: query.Taxpayer,
			})
			span, future := period(query.FinancialYear, clock.Today())
			if err = cmp.Or(err, future); err != nil {
				return nil, err
			}
			v := valued(replay, accounts, span.To)
			result := &Allocation{
				AsOf:         span.To,
				Worth:        worthOf(v.stakes),
				Notes:        v.notes(),
				ByAssetClass: v.byClass(),
				ByTaxpayer:   v.byTaxpayer(),
				ByCurrency: slicesBy(v, func(s returns.Stake) string { return s.Security.Currency },
					func(code string) string { return code }),
			}
			result.ByAccount = largest(ctx, v.byAccount(), &result.Notes, "by_account", "account")
			result.ByHolding, result.Paged, err = registry.Paginate(ctx, query.Page, v.byHolding(),
				func(s *Slice) Slice { return *s })
			return result, err
		})
}

// valuation is the selected accounts' holdings on one day.
type valuation struct {
	replay   *ledgers.Replay
	accounts ledger.Selection
	book     *portfolio.Snapshot
	day      calendar.Date
	stakes   []returns.Stake
}

func valued(replay *ledgers.Replay, accounts ledger.Selection, day calendar.Date) valuation {
	book := replay.AsOf(day)
	return valuation{replay, accounts, book, day, returns.Stakes(replay.Ledger, book, accounts, day)}
}

func worthOf(stakes []returns.Stake) Worth {
	var value money.Decimal
	priced := len(stakes) == 0
	unpriced := map[*ledger.Security]bool{}
	for _, stake := range stakes {
		if stake.Value == nil {
			unpriced[stake.Security] = true
		} else {
			value = value.Add(*stake.Value)
			priced = true
		}
	}
	if !priced {
		return Worth{Unpriced: len(unpriced)}
	}
	return Worth{money.Known(value), len(unpriced)}
}

// orZero is for ordering and weights, in which what has no price counts for nothing.
func orZero(amount *money.Amount) money.Decimal {
	if amount == nil {
		return money.Zero
	}
	return amount.Decimal()
}

// slicesBy divides the holdings, the largest part first.
func slicesBy[Key comparable](v valuation, key func(returns.Stake) Key, name func(Key) string) []Slice {
	rows := []Slice{}
	whole := orZero(worthOf(v.stakes).Value)
	for key, stakes := range grouping.InOrder(v.stakes, key) {
		row := Slice{Name: name(key), Worth: worthOf(stakes)}
		if row.Value != nil {
			row.WeightPct = new(money.PercentOf(row.Value.Decimal(), whole))
		}
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, func(a, b Slice) int {
		return cmp.Or(orZero(b.Value).Cmp(orZero(a.Value)), cmp.Compare(a.Name, b.Name))
	})
	return rows
}

func (v valuation) byClass() []Slice {
	return slicesBy(v, func(s returns.Stake) string { return string(s.Security.Class) }, func(class string) string {
		return cmp.Or(class, "UNCLASSIFIED")
	})
}

func (v valuation) byTaxpayer() []Slice {
	return slicesBy(v, func(s returns.Stake) string { return v.replay.Account(s.Account).Taxpayer },
		func(name string) string { return name })
}

func (v valuation) byAccount() []Slice {
	return slicesBy(v, func(s returns.Stake) ledger.AccountID { return s.Account }, func(id ledger.AccountID) string {
		return accountName(v.replay, id)
	})
}

func (v valuation) byHolding() []Slice {
	return slicesBy(v, func(s returns.Stake) *ledger.Security { return s.Security }, (*ledger.Security).Name)
}

// accountName adds the taxpayer, unless that is self: two may each have an account of one name.
func accountName(replay *ledgers.Replay, id ledger.AccountID) string {
	account := replay.Account(id)
	if account.Taxpayer == ledger.Self {
		return account.Name
	}
	return fmt.Sprintf("%s (%s)", account.Name, account.Taxpayer)
}

func (v valuation) notes() note.List {
	notes := note.List{}
	if len(v.replay.Events) == 0 {
		notes.AddEmptyLedger()
	}
	var unpriced, stale, doubted []string
	for _, stake := range v.stakes {
		if stake.Value == nil {
			unpriced = append(unpriced, stake.Security.Name())
		} else if v.day-stake.PricedOn > returns.FreshDays {
			stale = append(stale, fmt.Sprintf("%s (%s)", stake.Security.Name(), stake.PricedOn))
		}
	}
	for _, g := range v.book.Gaps {
		if v.accounts[g.Account] {
			doubted = append(doubted, g.Security.Name())
		}
	}
	notes.AddAbout(unpriced, note.NoPrice, "No price or exchange rate, so left out of value: %s. "+returns.FixPrices)
	notes.AddAbout(stale, note.OldPrice, "Valued at an old price: %s.")
	notes.AddAbout(doubted, note.QuantityInDoubt,
		"A purchase or corporate action is missing, so the quantity or cost may be wrong: %s. "+
			"The tax_lots report says what to add.")
	return notes
}
