package plans

import (
	"cmp"
	"maps"
	"strings"

	"agent-gateway/domain/portfolio"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/planning"
	"agent-gateway/domain/shared/money"
)

// funds is every account's holdings, with the percentage of each that goals have claimed.
type funds struct {
	scope    *Scope
	holdings []portfolio.AccountHolding
	claimed  []int
}

func newFunds(s *Scope) *funds {
	held := s.AsOf(s.Today).HoldingsByAccount(s.accounts("", ""), s.Today)
	return &funds{scope: s, holdings: held, claimed: make([]int, len(held))}
}

// claim returns the value that the goal counts, and the names that could not be valued.
func (f *funds) claim(goal *planning.Goal) (value money.Decimal, lacking []string) {
	within := f.scope.accounts(goal.Taxpayer, goal.Account)
	names := goal.Holdings
	if goal.Account != "" && within == nil {
		return value, []string{goal.Account}
	}
	everything := names == nil && goal.Account != ""
	accounts := ledger.Selection{}
	securities := map[*ledger.Security]bool{}
	for _, name := range names {
		if strings.EqualFold(name, planning.Everything) {
			everything = true
			continue
		}
		if named := f.scope.accounts(goal.Taxpayer, name); named != nil {
			maps.Copy(accounts, named)
			continue
		}
		security, err := f.scope.Find(name)
		if err == nil {
			securities[security] = true
		} else {
			lacking = append(lacking, name)
		}
	}
	share := cmp.Or(goal.Share, 100)
	for i, holding := range f.holdings {
		isNamed := everything || accounts[holding.Account] || securities[holding.Security]
		if within[holding.Account] && isNamed {
			f.claimed[i] += share
			if holding.Value == nil {
				lacking = append(lacking, holding.Security.Name())
			} else {
				value = value.Add(*holding.Value)
			}
		}
	}
	return money.Paise(money.Percent(value, money.Int(int64(share)))), lacking
}

// overdrawn names the holdings of which the goals together claim more than all.
func (f *funds) overdrawn() (names []string) {
	for i, percent := range f.claimed {
		if percent > 100 {
			names = append(names, f.holdings[i].Security.Name())
		}
	}
	return names
}
