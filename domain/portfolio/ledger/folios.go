package ledger

import (
	"slices"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// A platform may date an order from when it was placed, and the registrar from its NAV: days apart over a holiday.
var dateShifts = []calendar.Date{0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5}

// againstFolios finds a platform's fund orders in the registrar's statement, which has the folio, stamp duty and STT.
func (o *overlaps) againstFolios() {
	type slot struct {
		taxpayer string
		kind     Type
		date     calendar.Date
	}
	registered := map[slot][]*Event{}
	var orders []*Event
	for _, e := range o.Events {
		if e.Type != Buy && e.Type != Sell || e.Security == nil || o.dropped[e] {
			continue
		}
		maker := o.maker(e)
		switch {
		case maker == registrar:
			at := slot{o.Account(e.Account).Taxpayer, e.Type, e.Date}
			registered[at] = append(registered[at], e)
		case maker != byHand && (e.segment() == FundUnits || e.ISIN.IsFund() && e.Exchange == ""):
			orders = append(orders, e)
		}
	}
	for _, shift := range dateShifts {
		orders = slices.DeleteFunc(orders, func(order *Event) bool {
			at := slot{o.Account(order.Account).Taxpayer, order.Type, order.Date + shift}
			found := slices.IndexFunc(registered[at], order.sameUnitsAndNAV)
			if found >= 0 {
				o.replace(registered[at][found:found+1], []*Event{order})
				registered[at] = slices.Delete(registered[at], found, found+1)
			}
			return found >= 0
		})
	}
}

var thousandth = money.Must("0.001")

func (e *Event) sameUnitsAndNAV(registered *Event) bool {
	unitRoom := thousandth
	if e.Quantity.Equal(e.Quantity.Trunc(2)) {
		unitRoom = halfPaisa
	}
	return (e.Security == registered.Security || e.Security.ISIN == "" || registered.Security.ISIN == "") &&
		within(e.Quantity, registered.Quantity, unitRoom) && within(e.Price, registered.Price, halfPaisa.Add(halfPaisa))
}
