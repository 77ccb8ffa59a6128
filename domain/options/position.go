package options

import (
	"cmp"
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

// Position is one account's open holds on one underlying and expiry.
type Position struct {
	Holds []*Hold
	// Legs has one for each of Holds, then any shares that cover its calls.
	Legs Legs
}

// Cover takes up to wanted shares of the underlying that an account's taxpayer owns and has not yet used as cover.
type Cover func(account ledger.AccountID, underlying string, wanted money.Decimal) (quantity, price money.Decimal)

// Positions groups what is open, the nearest expiry first.
func (b *Book) Positions(accounts ledger.Selection, cover Cover) (positions []Position) {
	group := func(x, y *Hold) int {
		return cmp.Or(cmp.Compare(x.LastDay(), y.LastDay()), cmp.Compare(x.Expiry, y.Expiry),
			cmp.Compare(x.Underlying, y.Underlying), cmp.Compare(x.Account, y.Account))
	}
	holds := b.Open(accounts)
	slices.SortFunc(holds, func(x, y *Hold) int { return cmp.Or(group(x, y), x.Compare(y.Contract)) })
	for i, h := range holds {
		if i == 0 || group(holds[i-1], h) != 0 {
			positions = append(positions, Position{})
		}
		p := &positions[len(positions)-1]
		p.Holds = append(p.Holds, h)
		p.Legs = append(p.Legs, h.Leg())
	}
	for i := range positions {
		p := &positions[i]
		first := positions[i].Holds[0]
		_, rising := p.Legs.Tails()
		if rising.IsNeg() && slices.ContainsFunc(p.Holds, func(h *Hold) bool { return h.Kind == Call && h.Short }) {
			if quantity, price := cover(first.Account, first.Underlying, rising.Neg()); quantity.IsPos() {
				p.Legs = append(p.Legs, Leg{
					NewContract(first.Underlying, first.Expiry, Shares, money.Zero), quantity, price,
				})
			}
		}
	}
	return positions
}
