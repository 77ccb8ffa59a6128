package ledger

import (
	"slices"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// The windows of section 94(7) and (8), in months around the record date. A row's date stands for that.
const (
	boughtWithin    = 3
	bonusSoldWithin = 9
)

// stripBonus applies section 94(8) to a day's disposals. A loss on units bought just before a bonus
// and sold soon after it, while bonus units are kept, becomes the cost of those.
func (b *Book) stripBonus(disposals []Disposal) {
	if len(disposals) == 0 || b.lastBonus.IsZero() ||
		disposals[0].Sale.Event.Date > b.lastBonus.AddMonths(bonusSoldWithin) {
		return
	}
	for i := range disposals {
		d := &disposals[i]
		sale := d.Sale.Event
		loss := d.Lot.Cost.Sub(d.Proceeds())
		covered := sale.Security.Class.IsFund() || law.On(sale.Date).BonusStrippingCoversShares
		if d.Intraday || sale.Type != Sell || !loss.IsPos() || !covered {
			continue
		}
		p := b.position(sale)
		if d.Lot.AcquiredOn >= p.lastBonus || sale.Date > p.lastBonus.AddMonths(bonusSoldWithin) {
			continue
		}
		kept := p.Lots
		// Bonus lots are recent, so they are near the back of the queue.
		for at := len(kept) - 1; at >= 0 && d.Stripped().IsZero(); at-- {
			issued := kept[at].AcquiredOn
			if kept[at].isBonus() && d.Lot.AcquiredOn < issued && d.Lot.AcquiredOn >= issued.AddMonths(-boughtWithin) &&
				sale.Date <= issued.AddMonths(bonusSoldWithin) {
				d.Lot.amend().stripped, d.Lot.Cost, kept[at].Cost = loss, d.Lot.Cost.Sub(loss), kept[at].Cost.Add(loss)
			}
		}
	}
}

func (b *Book) noteBonus(p *Position, issued calendar.Date) {
	b.lastBonus = max(b.lastBonus, issued)
	p.lastBonus = max(p.lastBonus, issued)
}

// isBonus also knows the bonus units that a fund's statement shows as a purchase.
func (l *Lot) isBonus() bool {
	return l.Origin.Type == Bonus || l.Origin.Given().Acquisition == "BONUS"
}

// noteDividend marks the lots on which section 94(7) may ignore a loss.
func (b *Book) noteDividend(e *Event) {
	if !law.On(e.Date).DividendsAreExempt || e.Security.Foreign() ||
		e.Date < law.FirstYear.Start().AddMonths(-bonusSoldWithin) {
		return
	}
	for _, p := range b.holders(e) {
		perUnit := e.Price
		held, _ := p.Totals()
		if perUnit.IsZero() && held.IsPos() {
			perUnit = money.Scale(e.Amount, money.Int(1), held)
		}
		for i := range p.Lots {
			lot := &p.Lots[i]
			if lot.AcquiredOn < e.Date && lot.AcquiredOn >= e.Date.AddMonths(-boughtWithin) {
				past := lot.amend()
				past.dividends = append(slices.Clip(past.dividends), UnitDividend{e.Date, perUnit})
			}
		}
	}
}
