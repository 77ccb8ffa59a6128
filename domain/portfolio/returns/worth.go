package returns

import (
	"slices"

	"agent-gateway/domain/shared/calendar"
)

// worth is some investments' value on one day.
type worth struct {
	// before is of the units held before the day's trades, and after of those held at its end.
	before, after float64
	// stale is the part of before that has no fresh price.
	stale                float64
	bought, sold, income float64
}

// mostStale lets one suspended share lag without voiding a whole portfolio's history.
const mostStale = 0.05

func (w worth) isKnown() bool { return w.stale <= mostStale*w.before }

// worthOn values the investments on days, which are in order. It skips the days on which an investment holds nothing.
func (r *Record) worthOn(days []calendar.Date) []worth {
	worths := make([]worth, len(days))
	for _, investment := range r.investments {
		for i := range investment.moves {
			m := &investment.moves[i]
			until := r.end + 1
			if i+1 < len(investment.moves) {
				until = investment.moves[i+1].date
			}
			at, _ := slices.BinarySearch(days, m.date)
			for ; at < len(days) && days[at] < until && (m.held > 0 || days[at] == m.date); at++ {
				worths[at].add(investment, m, days[at])
			}
		}
	}
	return worths
}

func (w *worth) add(investment *Investment, m *move, day calendar.Date) {
	price, fresh := investment.prices.on(day)
	before := m.held
	if day == m.date {
		before -= m.traded
		if before < dust*m.held {
			before = 0
		}
		w.bought += m.bought
		w.sold += m.sold
		w.income += m.income
	}
	w.before += before * price
	w.after += m.held * price
	if !fresh {
		w.stale += max(before, m.held) * price
	}
}
