package lots

import (
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

// StatesClosedLot reports whether the row says that its day's sales took so many units of the lot that it names.
// Such rows let one sale take several lots.
func StatesClosedLot(e *ledger.Event) bool {
	return e.Type == ledger.Declare && e.Quantity.IsPos() && !e.Details().AcquiredOn.IsZero()
}

// closedLot is such a row, with the units that no sale has taken yet.
type closedLot struct {
	row    *ledger.Event
	unsold money.Decimal
}

func (b *Book) noteClosedLot(e *ledger.Event) {
	if b.closedToday == nil {
		b.closedToday = map[ledger.HoldingID][]closedLot{}
	}
	holding := e.HoldingID()
	b.closedToday[holding] = append(b.closedToday[holding], closedLot{row: e, unsold: e.Quantity})
}

// sellClosedLots takes as much of the sale as it can from the day's closed lots, in their order.
// What one of them cannot cover takes no other lot.
func (b *Book) sellClosedLots(p *Position, sale *openSale) {
	// Shares that are withheld from a vest were never traded, so they have no time and close none of these lots.
	if p.lastVest == sale.Event.Date && sale.Event.Time == 0 {
		b.sellTodaysVests(p, sale)
	}
	holding := p.HoldingID()
	for len(b.closedToday[holding]) > 0 && sale.quantity.IsPos() {
		closed := &b.closedToday[holding][0]
		quantity := money.Min(closed.unsold, sale.quantity)
		part := openSale{Sale: sale.take(quantity), quantity: quantity}
		named := closed.row.Details().AcquiredOn
		b.matchChosen(p, &part, func(lot *Lot) bool { return lot.AcquiredOn == named })
		if part.quantity.IsPos() {
			asSale(b.raise(gap.NamedLotMissing, p, closed.row, part.quantity))
		}
		closed.unsold = closed.unsold.Sub(quantity)
		if closed.unsold.IsZero() {
			b.closedToday[holding] = b.closedToday[holding][1:]
		}
	}
}
