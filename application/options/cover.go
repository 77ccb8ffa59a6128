package options

import (
	"slices"

	"agent-gateway/domain/options/book"
	"agent-gateway/domain/portfolio/holdings"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

// positions groups the open holdings, with the shares that cover their calls.
func (v view) positions() []book.Position {
	cover := shareCover{view: v, owned: map[string][]holdings.Holding{}, used: map[ownedShare]money.Decimal{}}
	return v.Positions(v.accounts, cover.take)
}

// shareCover lets each taxpayer's shares cover calls once, at their average cost.
type shareCover struct {
	view view
	// owned is by taxpayer.
	owned map[string][]holdings.Holding
	used  map[ownedShare]money.Decimal
}

type ownedShare struct{ taxpayer, underlying string }

// take is a book.Cover.
func (c shareCover) take(
	account ledger.AccountID, underlying string, wanted money.Decimal,
) (quantity, price money.Decimal) {
	key := ownedShare{taxpayer: c.view.replay.Account(account).Taxpayer, underlying: underlying}
	for _, h := range c.holdingsOf(key.taxpayer) {
		isUnderlying := slices.Contains(h.Security.Names, underlying) && h.Security.Currency == ledger.Rupees
		if isUnderlying && h.Quantity.IsPos() && !h.UnderOldISIN {
			quantity = money.Min(wanted, h.Quantity.Sub(c.used[key]))
			c.used[key] = c.used[key].Add(quantity)
			return quantity, money.Scale(h.Cost, money.Int(1), h.Quantity)
		}
	}
	return money.Zero, money.Zero
}

func (c shareCover) holdingsOf(taxpayer string) []holdings.Holding {
	owned, known := c.owned[taxpayer]
	if !known {
		v := c.view
		accounts, _ := v.replay.Select(taxpayer, "") // An account's taxpayer exists.
		owned = v.replay.AsOf(v.AsOf).Holdings(accounts, v.AsOf)
		c.owned[taxpayer] = owned
	}
	return owned
}
