package returns

import (
	"cmp"
	"slices"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Record is the money that went into and came out of some lines.
type Record struct {
	// Flows are net by day, oldest first, and leave out Value.
	Flows []Flow
	// PutIn and TakenOut leave out transfers among the lines. Income is taken out.
	PutIn, TakenOut, Value money.Decimal
	// OldestPrice is the date of the oldest price behind Value.
	OldestPrice calendar.Date
	// Unknown says why the lines have no returns at all.
	Unknown string

	lines []*Line
	end   calendar.Date
	// active is the days on which money or units came or went, other than among the lines, in order.
	active []calendar.Date
	// completeFrom is the day by which all units that were bought outside the ledger have entered it.
	completeFrom calendar.Date
}

// Combine adds up the lines that are not left out. end is the last day of the period that they were traced over.
func Combine(lines []*Line, end calendar.Date) *Record {
	r := &Record{end: end, lines: slices.DeleteFunc(slices.Clone(lines), func(l *Line) bool { return l.LeftOut != "" })}
	days := daySums{places: map[calendar.Date]int{}}
	for _, line := range r.lines {
		r.Value = r.Value.Add(line.value)
		if !line.pricedOn.IsZero() {
			r.OldestPrice = min(cmp.Or(r.OldestPrice, line.pricedOn), line.pricedOn)
		}
		for _, transfer := range line.unpricedTransfers {
			if !slices.Contains(r.lines, transfer.other) {
				r.Unknown = transfer.fix()
			}
		}
		for i := range line.moves {
			r.take(&line.moves[i], &days)
		}
	}
	slices.SortFunc(days.sums, func(a, b daySum) int { return cmp.Compare(a.Date, b.Date) })
	for _, day := range days.sums {
		r.count(day.moved)
		if day.active || !day.moved.IsZero() {
			r.active = append(r.active, day.Date)
		}
		if !day.Amount.IsZero() {
			r.Flows = append(r.Flows, day.Flow)
		}
	}
	return r
}

// daySum is one day's net cash, and the part of it that moved between accounts.
type daySum struct {
	Flow
	moved  money.Decimal
	active bool
}

type daySums struct {
	sums   []daySum
	places map[calendar.Date]int
}

// on is valid until the next call.
func (d *daySums) on(day calendar.Date) *daySum {
	at, known := d.places[day]
	if !known {
		at = len(d.sums)
		d.places[day] = len(d.sums)
		d.sums = append(d.sums, daySum{Flow: Flow{Date: day}})
	}
	return &d.sums[at]
}

func (r *Record) take(m *move, days *daySums) {
	for _, c := range m.cash {
		day := days.on(c.Date)
		day.Amount = day.Amount.Add(c.Amount)
		if c.internal {
			day.moved = day.moved.Add(c.Amount)
			continue
		}
		if c.Date < m.date {
			r.completeFrom = max(r.completeFrom, m.date)
			day = days.on(m.date)
		}
		r.count(c.Amount)
		day.active = true
	}
}

func (r *Record) count(amount money.Decimal) {
	if amount.IsNeg() {
		r.PutIn = r.PutIn.Sub(amount)
	} else {
		r.TakenOut = r.TakenOut.Add(amount)
	}
}

// IsEmpty reports whether no line counts.
func (r *Record) IsEmpty() bool { return len(r.lines) == 0 }

// Gain is all that was made or lost, realised or not, with income and after charges.
func (r *Record) Gain() money.Decimal { return r.Value.Add(r.TakenOut).Sub(r.PutIn) }

// XIRR is that of the flows, with closing taken out at the end: Value, or a benchmark's.
func (r *Record) XIRR(closing money.Decimal) (float64, error) {
	return XIRR(append(slices.Clip(r.Flows), Flow{r.Until(), closing}))
}

// Until is the period's end or, if everything has been sold, the day of the last flow.
func (r *Record) Until() calendar.Date {
	if len(r.Flows) == 0 || slices.ContainsFunc(r.lines, func(l *Line) bool { return l.held() > 0 }) {
		return r.end
	}
	return r.Flows[len(r.Flows)-1].Date
}

// worth is some lines' value on one day.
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

// worthOn values the lines on days, which are in order. A line costs time only while it holds something.
func (r *Record) worthOn(days []calendar.Date) []worth {
	worths := make([]worth, len(days))
	for _, line := range r.lines {
		for i := range line.moves {
			m := &line.moves[i]
			until := r.end + 1
			if i+1 < len(line.moves) {
				until = line.moves[i+1].date
			}
			at, _ := slices.BinarySearch(days, m.date)
			for ; at < len(days) && days[at] < until && (m.held > 0 || days[at] == m.date); at++ {
				worths[at].add(line, m, days[at])
			}
		}
	}
	return worths
}

func (w *worth) add(line *Line, m *move, day calendar.Date) {
	price, fresh := line.prices.on(day)
	before := m.held
	if day == m.date {
		before -= m.traded
		if before < dust*m.held {
			before = 0
		}
		w.bought = w.bought + m.bought
		w.sold = w.sold + m.sold
		w.income = w.income + m.income
	}
	w.before = w.before + before*price
	w.after = w.after + m.held*price
	if !fresh {
		w.stale += max(before, m.held) * price
	}
}
