package options

import (
	"slices"

	"agent-gateway/domain/options/book"
	"agent-gateway/domain/portfolio/holdings"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

// positions groups the open holds, and lets each taxpayer's shares cover calls once, at their average cost.
func (v view) positions() []book.Position {
	type stake struct{ taxpayer, underlying string }
	holdings := map[string][]holdings.Holding{}
	used := map[stake]money.Decimal{}
	return v.Positions(v.accounts, func(
		account ledger.AccountID, underlying string, wanted money.Decimal,
	) (quantity, price money.Decimal) {
		key := stake{v.replay.Account(account).Taxpayer, underlying}
		if _, known := holdings[key.taxpayer]; !known {
			accounts, _ := v.replay.Select(key.taxpayer, "") // An account's taxpayer exists.
			holdings[key.taxpayer] = v.replay.AsOf(v.AsOf).Holdings(accounts, v.AsOf)
		}
		for _, h := range holdings[key.taxpayer] {
			if slices.Contains(h.Security.Names, underlying) && h.Security.Currency == ledger.Rupees &&
				h.Quantity.IsPos() && !h.UnderOldISIN {
				quantity = money.Min(wanted, h.Quantity.Sub(used[key]))
				used[key] = used[key].Add(quantity)
				return quantity, money.Scale(h.Cost, money.Int(1), h.Quantity)
			}
		}
		return quantity, price
	})
}
