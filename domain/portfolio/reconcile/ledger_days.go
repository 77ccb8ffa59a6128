package reconcile

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

type holdingDay struct {
	ledger.HoldingID
	date calendar.Date
}

// ledgerDay is what the ledger has of a holding on one day.
type ledgerDay struct {
	acquired bool
	// matched is the part of sold that found lots, and gain the gain on that part before charges.
	sold, matched, gain money.Decimal
}

type ledgerDays map[holdingDay]ledgerDay

func (days ledgerDays) on(h ledger.HoldingID, date calendar.Date) ledgerDay {
	return days[holdingDay{h, date}]
}

func (days ledgerDays) markAcquired(h ledger.HoldingID, date calendar.Date) {
	day := days.on(h, date)
	day.acquired = true
	days[holdingDay{h, date}] = day
}

func ledgerDaysOf(l *ledger.Ledger, book *lots.Book) ledgerDays {
	days := ledgerDays{}
	for _, e := range l.Events {
		switch {
		case e.Type == ledger.Buy || e.Type == ledger.TransferIn:
			days.markAcquired(e.HoldingID(), e.Date)
		case e.Type.IsSale():
			day := days.on(e.HoldingID(), e.Date)
			day.sold = day.sold.Add(e.Quantity)
			days[holdingDay{e.HoldingID(), e.Date}] = day
		}
	}
	// A lot from a bonus, a merger or a transfer has its day of acquisition on no purchase of the holding.
	for p := range book.Positions() {
		for i := range p.Lots {
			days.markAcquired(p.HoldingID(), p.Lots[i].AcquiredOn)
		}
	}
	for i := range book.Disposals {
		d := &book.Disposals[i]
		sale := d.Sale.Event
		days.markAcquired(sale.HoldingID(), d.Lot.AcquiredOn)

		day := days.on(sale.HoldingID(), sale.Date)
		day.matched = day.matched.Add(d.Lot.Quantity)
		day.gain = day.gain.Add(d.Sale.Gross.Sub(costBeforeCharges(&d.Lot)))
		days[holdingDay{sale.HoldingID(), sale.Date}] = day
	}
	return days
}

func costBeforeCharges(lot *lots.Lot) money.Decimal {
	purchase := lot.Origin
	if !purchase.Charges.IsPos() {
		return lot.Cost
	}
	return money.Share(lot.Cost, purchase.Amount, purchase.Amount.Add(purchase.Charges))
}

// splitsBySecurity keeps one split a day, however many accounts' rows state it.
func splitsBySecurity(l *ledger.Ledger) map[*ledger.Security][]*ledger.Event {
	splits := map[*ledger.Security][]*ledger.Event{}
	for _, e := range l.Events {
		sameDay := func(other *ledger.Event) bool { return other.Date == e.Date }
		if e.Type == ledger.Split && !slices.ContainsFunc(splits[e.Security], sameDay) {
			splits[e.Security] = append(splits[e.Security], e)
		}
	}
	return splits
}
