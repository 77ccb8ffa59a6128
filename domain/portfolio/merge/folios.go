package merge

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// A platform may date an order from when it was placed, and the registrar from its NAV: days apart over a holiday.
// The nearest days are tried first.
var daysApart = []calendar.Date{0, 1, -1, 2, -2, 3, -3, 4, -4, 5, -5}

var navTolerance = money.Must("0.01")

// tradingDay is one taxpayer's purchases, or sales, of one day.
type tradingDay struct {
	taxpayer string
	kind     ledger.Type
	date     calendar.Date
}

func (m *merger) tradingDayOf(r *row) tradingDay {
	return tradingDay{taxpayer: m.ledger.Account(r.Account).Taxpayer, kind: r.Type, date: r.Date}
}

// matchOrdersWithFolios finds a platform's fund orders in the registrar's statement.
// The registrar's row is kept, since it has the folio, the stamp duty and the STT.
func (m *merger) matchOrdersWithFolios() {
	registered := map[tradingDay][]*row{}
	var orders []*row
	for i := range m.rows {
		r := &m.rows[i]
		if !r.IsTrade() || r.Security == nil || r.dropped {
			continue
		}
		kind := m.ledger.OriginOf(r.Event).Kind
		switch {
		case kind == ledger.RegistrarStatement:
			day := m.tradingDayOf(r)
			registered[day] = append(registered[day], r)
		case kind != ledger.OwnLedger && isFundOrder(r.Event):
			orders = append(orders, r)
		}
	}

	for _, apart := range daysApart {
		for _, order := range orders {
			if order.dropped {
				continue
			}
			day := m.tradingDayOf(order)
			day.date += apart
			at := slices.IndexFunc(registered[day], func(r *row) bool { return sameUnitsAndNAV(order, r) })
			if at >= 0 {
				m.keep([]*row{registered[day][at]}, []*row{order})
				registered[day] = slices.Delete(registered[day], at, at+1)
			}
		}
	}
}

func isFundOrder(e *ledger.Event) bool {
	return e.Segment() == ledger.FundUnits || e.ISIN.IsFund() && e.Exchange == ""
}

func sameUnitsAndNAV(order, registered *row) bool {
	mayBeOneScheme := order.Security == registered.Security ||
		order.Security.ISIN == "" || registered.Security.ISIN == ""
	unitTolerance := ledger.SmallestFundUnit
	if order.MayBeRounded() {
		unitTolerance = ledger.HalfOfTwoPlaces
	}
	return mayBeOneScheme &&
		ledger.Within(order.Quantity, registered.Quantity, unitTolerance) &&
		ledger.Within(order.Price, registered.Price, navTolerance)
}
