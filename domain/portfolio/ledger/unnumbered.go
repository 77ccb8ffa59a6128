package ledger

import "strings"

// adoptUnnumbered moves holdings and dividends from files that print no client id to the taxpayer's
// account with that broker, or the reverse, where only one of the two has trades in those securities.
func (o *overlaps) adoptUnnumbered() (moved bool) {
	trading := Selection{}
	for _, s := range o.Sources {
		trading[s.Account] = trading[s.Account] || s.HasTrades
	}
	for _, bare := range o.Accounts {
		numbered := Selection{}
		for _, a := range o.Accounts {
			if a.Taxpayer == bare.Taxpayer && a.ClientID != "" && strings.EqualFold(a.Name, bare.Name+"-"+a.ClientID) &&
				(!trading[a.ID] || !trading[bare.ID]) {
				numbered[a.ID] = true
			}
		}
		from := bare.ID
		to := o.mostAlike(bare.ID, numbered)
		if to == EveryAccount {
			continue
		}
		moved = true
		if trading[from] {
			from, to = to, from
		}
		for _, e := range o.Events {
			if e.Account == from {
				e.Account = to
			}
		}
	}
	return moved
}

// mostAlike returns the candidate that has most of the account's securities, if any has one.
func (o *overlaps) mostAlike(account AccountID, candidates Selection) (best AccountID) {
	if len(candidates) == 0 {
		return best
	}
	held := map[holding]bool{}
	shared := map[AccountID]int{}
	for _, e := range o.Events {
		if e.Security != nil && (e.Account == account || candidates[e.Account]) {
			held[e.holding()] = true
		}
	}
	for h := range held {
		if h.account != account && held[holding{account, h.security}] {
			shared[h.account]++
		}
	}
	for id, count := range shared {
		if count > shared[best] || count == shared[best] && o.Account(id).Name < o.Account(best).Name {
			best = id
		}
	}
	return best
}
