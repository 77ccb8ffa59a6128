package reconcile

import (
	"slices"

	"agent-gateway/domain/portfolio/coverage"
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// lotChecker holds a broker's own matching of sales with purchases against the ledger's.
type lotChecker struct {
	*Result
	sources coverage.Sources
	days    ledgerDays
}

// checkBrokerLots compares a holding and a financial year at a time.
// Brokers pair one day's fills in their own way, which moves gain between lots but leaves the total alone.
func (r *Result) checkBrokerLots(l *ledger.Ledger, book *lots.Book, sources coverage.Sources) {
	years := brokerYears(l, sources.BrokerReports(l))
	if len(years) == 0 {
		return
	}
	c := lotChecker{Result: r, sources: sources, days: ledgerDaysOf(l, book)}
	accepted := l.AcceptedOverBroker()
	for _, year := range years {
		y := c.compare(year)
		if len(y.lots) == 0 && len(y.disposals) == 0 {
			// The sale found no lot, which is a gap already.
			continue
		}
		check := Check{
			HoldingID:    y.HoldingID,
			Event:        y.firstRow(),
			Date:         y.days[len(y.days)-1],
			Stated:       y.stated.units,
			Replayed:     y.replayed.units,
			StatedGain:   y.stated.gain(),
			ReplayedGain: y.replayed.gain(),
		}
		if !y.sameUnits() || !y.sameGain() || !y.sameTerms() {
			found := c.explain(&check, y)
			if found.code != "" && !accepted.Has(check.Account, check.Date.FinancialYear()) {
				c.raiseFinding(&check, found)
			}
		}
		r.Checks = append(r.Checks, check)
	}
}

// finding is the gap that a difference amounts to: its code, the day from which sales are in doubt, and its units.
type finding struct {
	code  gap.Code
	from  calendar.Date
	units money.Decimal
}

func (c lotChecker) raiseFinding(check *Check, found finding) {
	statement := c.raise(found.code, check, found.from, found.units).Statement
	statement.StatedGain = check.StatedGain
	statement.ReplayedGain = check.ReplayedGain
}

// explain names the likeliest cause, and proposes the missing events.
func (c lotChecker) explain(check *Check, y *comparison) finding {
	lackingPurchase := c.lotsLackingPurchase(y)
	lackingSale := c.lotsLackingSale(y)
	if len(lackingPurchase)+len(lackingSale) > 0 && !y.mayHaveThemOnOtherDays() {
		return c.explainMissingTrades(check, lackingPurchase, lackingSale)
	}

	found := finding{from: y.days[0], units: y.stated.units}
	lacksUnits := y.sold.GreaterThan(y.replayed.units) && y.stated.units.GreaterThan(y.replayed.units)
	switch {
	case lacksUnits && y.stated.cost.GreaterThan(y.replayed.cost.Add(y.tolerance)):
		// More was paid for than the ledger has. The unmatched sale's own gap asks for the purchase.
		check.Cause = Allotment
	case lacksUnits:
		// Every one of the broker's days is in the ledger, so the units must have multiplied.
		found.code = gap.StatementSellsMore
		found.units = y.stated.units.Sub(y.replayed.units)
		check.Cause = MissingSplit
		check.Missing = []ledger.Event{check.newEvent(ledger.Split, 0)}
	case !y.sameUnits():
		found.code = gap.BrokerSalesDiffer
		found.units = y.stated.units.Sub(y.replayed.units).Abs()
		check.Cause = OtherSales
	case !y.sameGain():
		found.code = gap.BrokerGainDiffers
		check.Cause = OtherCost
		check.Missing = y.saleOfUnitsPassedOver(check)
	default:
		found.code = gap.BrokerTermDiffers
		check.Cause = OtherTerm
		check.Missing = y.saleOfUnitsPassedOver(check)
	}
	return found
}

func (c lotChecker) lotsLackingSale(y *comparison) []*ledger.Event {
	return slices.DeleteFunc(slices.Clone(y.lots), func(lot *ledger.Event) bool {
		return c.days.on(y.HoldingID, lot.Date).sold.IsPos()
	})
}

func (c lotChecker) lotsLackingPurchase(y *comparison) (lacking []*ledger.Event) {
	holding := c.days.of(y.HoldingID)
	var ofKnownBonus []*ledger.Event
	for _, lot := range y.lots {
		day := c.days.on(y.HoldingID, acquiredOn(lot))
		_, soldFromThatDay := y.replayed.costByDay[acquiredOn(lot)]
		switch {
		case holding.takenFromBroker[purchaseID(lot)]:
		case isFreeLot(lot) && holding.hasBonusAbout(acquiredOn(lot)):
			ofKnownBonus = append(ofKnownBonus, lot)
		case isFreeLot(lot) && y.stated.costByDay[acquiredOn(lot)].IsPos():
			// The day's purchases account for the broker's other lots of that day, and not for this one.
			lacking = append(lacking, lot)
		case lot.IsShortDelivery() && day.acquired && !soldFromThatDay:
			lacking = append(lacking, lot)
		case !day.acquired:
			lacking = append(lacking, lot)
		}
	}
	// A bonus grows with the purchases that earned it. Only once none of those is lacking can it be too small.
	if len(lacking) == 0 && y.sold.GreaterThan(y.replayed.units) {
		return ofKnownBonus
	}
	return lacking
}

// mayHaveThemOnOtherDays reports whether the ledger sold, or sold from, something that the broker does not list
// and that no tradebook gave. It may be the broker's own trade under another date, which must not count twice.
func (y *comparison) mayHaveThemOnOtherDays() bool {
	soldByBroker := map[calendar.Date]bool{}
	for _, lot := range y.lots {
		soldByBroker[lot.Date] = true
	}
	return slices.ContainsFunc(y.disposals, func(d *lots.Disposal) bool {
		purchase := d.Lot.Origin
		sale := d.Sale.Event
		_, boughtByBroker := y.stated.costByDay[d.Lot.AcquiredOn]
		isExchangeTrade := purchase.FromTradebook() && purchase.Security == sale.Security
		purchaseIsCertain := boughtByBroker || isExchangeTrade || isBonus(&d.Lot) || purchase.FromBrokerLot()
		return !purchaseIsCertain || !soldByBroker[sale.Date] && !sale.FromTradebook()
	})
}

// saleOfUnitsPassedOver proposes a sale of the units that the ledger sold and that are older than any of the broker's.
// The broker also goes first in, first out, so it must have seen them leave before.
func (y *comparison) saleOfUnitsPassedOver(check *Check) []ledger.Event {
	oldest := ledger.Forever
	for _, lot := range y.lots {
		oldest = min(oldest, acquiredOn(lot))
	}
	sale := check.newEvent(ledger.Sell, 0)
	for _, d := range y.disposals {
		if d.Lot.AcquiredOn < oldest && !isBonus(&d.Lot) {
			sale.Quantity = sale.Quantity.Add(d.Lot.Quantity)
		}
	}
	if sale.Quantity.IsZero() || y.mayHaveThemOnOtherDays() {
		return nil
	}
	return []ledger.Event{sale}
}
