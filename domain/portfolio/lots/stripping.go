package lots

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// The windows of section 94(7) and (8), in months before and after the record date. A row's date stands for that.
const (
	boughtWithinMonths = 3
	soldWithinMonths   = 9
)

// applyBonusStripping applies section 94(8) to a day's disposals. A loss on units bought just before a bonus
// and sold soon after it, while bonus units are kept, becomes the cost of those.
func (b *Book) applyBonusStripping(disposals []Disposal) {
	if len(disposals) == 0 || b.lastBonus.IsZero() {
		return
	}
	if disposals[0].Sale.Event.Date > b.lastBonus.AddMonths(soldWithinMonths) {
		return
	}
	for i := range disposals {
		d := &disposals[i]
		sale := d.Sale.Event
		loss := d.Lot.Cost.Sub(d.Proceeds())
		sectionApplies := sale.Security.Class.IsFund() || law.On(sale.Date).BonusStrippingCoversShares
		if d.Intraday || sale.Type != ledger.Sell || !loss.IsPos() || !sectionApplies {
			continue
		}
		bonus := b.positionFor(sale).bonusLotAround(d)
		if bonus != nil {
			d.Lot.editHistory().strippedLoss = loss
			d.Lot.Cost = d.Lot.Cost.Sub(loss)
			bonus.Cost = bonus.Cost.Add(loss)
		}
	}
}

// bonusLotAround returns the latest bonus lot still held whose windows take in the disposal's purchase and sale,
// or nil.
func (p *Position) bonusLotAround(d *Disposal) *Lot {
	bought := d.Lot.AcquiredOn
	sold := d.Sale.Event.Date
	if bought >= p.lastBonus || sold > p.lastBonus.AddMonths(soldWithinMonths) {
		return nil
	}
	for i := len(p.Lots) - 1; i >= 0; i-- {
		lot := &p.Lots[i]
		if lot.isBonus() && boughtJustBefore(bought, lot.AcquiredOn) &&
			sold <= lot.AcquiredOn.AddMonths(soldWithinMonths) {
			return lot
		}
	}
	return nil
}

func boughtJustBefore(bought, recordDate calendar.Date) bool {
	return bought < recordDate && bought >= recordDate.AddMonths(-boughtWithinMonths)
}

func (b *Book) recordBonus(p *Position, issued calendar.Date) {
	b.lastBonus = max(b.lastBonus, issued)
	p.lastBonus = max(p.lastBonus, issued)
}

// isBonus also knows the bonus units that a fund's statement shows as a purchase.
func (l *Lot) isBonus() bool {
	return l.Origin.Type == ledger.Bonus || l.Origin.Details().Acquisition == "BONUS"
}

// recordExemptDividend marks the lots on which section 94(7) may ignore a loss.
func (b *Book) recordExemptDividend(e *ledger.Event) {
	beforeAnyReportedSale := e.Date < law.FirstYear.Start().AddMonths(-soldWithinMonths)
	if !law.On(e.Date).DividendsAreExempt || e.Security.Foreign() || beforeAnyReportedSale {
		return
	}
	for _, p := range b.positionsReachedBy(e) {
		perUnit := e.Price
		held := p.Quantity()
		if perUnit.IsZero() && held.IsPos() {
			perUnit = money.Scale(e.Amount, money.Int(1), held)
		}
		for i := range p.Lots {
			lot := &p.Lots[i]
			if boughtJustBefore(lot.AcquiredOn, e.Date) {
				h := lot.editHistory()
				h.dividends = append(slices.Clip(h.dividends), UnitDividend{Date: e.Date, PerUnit: perUnit})
			}
		}
	}
}
