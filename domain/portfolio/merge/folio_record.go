package merge

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// folio is the registrar's record of one scheme in one account.
type folio struct {
	trades     []*row
	balances   []*row
	onPlatform map[*row]bool
	// covered is the days on which the statements would show any order.
	covered []ledger.Span
}

func (m *merger) foliosOf(registered []*row) map[ledger.HoldingID]*folio {
	folios := map[ledger.HoldingID]*folio{}
	for _, trades := range byHolding(registered) {
		f := &folio{trades: trades, onPlatform: map[*row]bool{}}
		for _, r := range trades {
			period := m.originOf(r).Period
			if period.From.IsZero() {
				period = ledger.Span{From: trades[0].Date, To: trades[len(trades)-1].Date}
			}
			if !slices.Contains(f.covered, period) {
				f.covered = append(f.covered, period)
			}
		}
		folios[trades[0].HoldingID()] = f
	}
	for i := range m.rows {
		r := &m.rows[i]
		f := folios[r.HoldingID()]
		if f != nil && r.Type == ledger.Balance {
			f.balances = append(f.balances, r)
		}
	}
	return folios
}

// opensWith reports whether a balance before the day is what the orders had come to by then.
func (f *folio) opensWith(orders []*row, day calendar.Date) bool {
	rounding := ledger.HalfOfTwoPlaces.Mul(money.Int(int64(len(orders))))
	return slices.ContainsFunc(f.balances, func(balance *row) bool {
		var units money.Decimal
		for _, order := range orders {
			switch {
			case order.Date > balance.Date:
			case order.Type == ledger.Buy:
				units = units.Add(order.Quantity)
			default:
				units = units.Sub(order.Quantity)
			}
		}
		return balance.Date < day && units.IsPos() && ledger.Within(units, balance.Quantity, rounding)
	})
}

// wouldShow allows for an order at the very end of a statement, which is allotted after it.
func (f *folio) wouldShow(order *row) bool {
	return slices.ContainsFunc(f.covered, func(days ledger.Span) bool {
		return days.Has(order.Date) && days.Has(order.Date+longestAllotment)
	})
}

// hasOwnTradesBy reports whether the folio had a trade by that day which no platform knows.
func (f *folio) hasOwnTradesBy(day calendar.Date) bool {
	return slices.ContainsFunc(f.trades, func(r *row) bool { return r.Date <= day && !f.onPlatform[r] })
}
