package book

import (
	"cmp"
	"slices"

	"agent-gateway/domain/options"
	"agent-gateway/domain/options/strategies"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

// Position is one account's open holdings on one underlying and expiry.
type Position struct {
	Holdings []*Holding
	// Legs has one for each of Holdings, then any shares that cover its calls.
	Legs strategies.Legs
}

// Cover takes up to wanted shares of the underlying that an account's taxpayer owns and has not yet used as cover.
type Cover func(account ledger.AccountID, underlying string, wanted money.Decimal) (quantity, price money.Decimal)

// Positions groups what is open, the nearest expiry first.
func (b *Book) Positions(accounts ledger.Selection, cover Cover) (positions []Position) {
	group := func(x, y *Holding) int {
		return cmp.Or(cmp.Compare(x.LastDay(), y.LastDay()), cmp.Compare(x.Expiry, y.Expiry),
			cmp.Compare(x.Underlying, y.Underlying), cmp.Compare(x.Account, y.Account))
	}
	holdings := b.Open(accounts)
	slices.SortFunc(holdings, func(x, y *Holding) int { return cmp.Or(group(x, y), x.Compare(y.Contract)) })
	for i, h := range holdings {
		if i == 0 || group(holdings[i-1], h) != 0 {
			positions = append(positions, Position{})
		}
		p := &positions[len(positions)-1]
		p.Holdings = append(p.Holdings, h)
		p.Legs = append(p.Legs, h.Leg())
	}
	for i := range positions {
		positions[i].addCover(cover)
	}
	return positions
}

// addCover adds a leg of shares, if the position has sold calls whose loss would otherwise have no limit.
func (p *Position) addCover(cover Cover) {
	_, rising := p.Legs.Tails()
	isShortCall := func(h *Holding) bool { return h.Kind == options.Call && h.Short }
	if !rising.IsNeg() || !slices.ContainsFunc(p.Holdings, isShortCall) {
		return
	}
	first := p.Holdings[0]
	quantity, price := cover(first.Account, first.Underlying, rising.Neg())
	if quantity.IsPos() {
		shares := options.NewContract(first.Underlying, first.Expiry, options.Shares, money.Zero)
		p.Legs = append(p.Legs, strategies.Leg{Contract: shares, Quantity: quantity, Price: price})
	}
}
