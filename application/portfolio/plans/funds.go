package plans

import (
	"cmp"
	"strings"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/planning"
	"agent-gateway/domain/portfolio/returns"
	"agent-gateway/domain/shared/money"
)

// funds is every account's holdings, with the percentage of each that goals have claimed.
type funds struct {
	scope   *Scope
	stakes  []returns.Stake
	claimed []int
}

func newFunds(s *Scope) *funds {
	stakes := returns.Stakes(s.Ledger, s.AsOf(s.Today), s.accounts("", ""), s.Today)
	return &funds{s, stakes, make([]int, len(stakes))}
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
		} else if named := f.scope.accounts(goal.Taxpayer, name); named != nil {
			for id := range named {
				accounts[id] = true
			}
		} else if security, err := f.scope.Find(name); err == nil {
			securities[security] = true
		} else {
			lacking = append(lacking, name)
		}
	}
	share := cmp.Or(goal.Share, 100)
	for i, stake := range f.stakes {
		if within[stake.Account] && (everything || accounts[stake.Account] || securities[stake.Security]) {
			f.claimed[i] += share
			if stake.Value == nil {
				lacking = append(lacking, stake.Security.Name())
			} else {
				value = value.Add(*stake.Value)
			}
		}
	}
	return money.Paise(money.Percent(value, money.Int(int64(share)))), lacking
}

func (f *funds) overdrawn() (names []string) {
	for i, percent := range f.claimed {
		if percent > 100 {
			names = append(names, f.stakes[i].Security.Name())
		}
	}
	return names
}
