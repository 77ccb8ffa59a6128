package merge

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
)

// How long after its ex-date a dividend is paid.
const (
	// usualWait is for an Indian company, which never pays equal dividends so close together.
	usualWait calendar.Date = 45
	// longestWait is for a final dividend that waits for the general meeting. It is still short of a quarter.
	longestWait calendar.Date = 75
	// monthlyPayersWait is for funds and foreign shares, which may pay the same amount every month.
	monthlyPayersWait calendar.Date = 25
)

func mayPayMonthly(s *ledger.Security) bool {
	return s.ISIN.IsFund() || s.Class.IsFund() || s.Listed == ledger.No || s.Currency != ledger.Rupees
}

// matchDividendsAcrossDays finds a dividend that one file dates by its ex-date and another by its payment.
// The later row is kept, since that is the day that the company reports to the tax department.
func (m *merger) matchDividendsAcrossDays() {
	var holdings []ledger.HoldingID
	days := map[ledger.HoldingID][]*version{}
	var dividends []*row
	for i := range m.rows {
		r := &m.rows[i]
		if r.Type == ledger.Dividend && r.Security != nil && !r.dropped && !mayPayMonthly(r.Security) {
			dividends = append(dividends, r)
		}
	}
	for _, v := range m.versionsOf(dividends) {
		if days[v.HoldingID] == nil {
			holdings = append(holdings, v.HoldingID)
		}
		days[v.HoldingID] = append(days[v.HoldingID], v)
	}
	for _, holding := range holdings {
		m.matchDividendsOf(days[holding])
	}
}

// matchDividendsOf takes one holding's dividends, in order of date.
func (m *merger) matchDividendsOf(versions []*version) {
	for i, paid := range versions {
		for _, due := range slices.Backward(versions[:i]) {
			if paid.date-due.date > usualWait {
				break
			}
			if paid.date == due.date || paid.format == due.format || !paid.mayRepeat(due) {
				continue
			}
			pairs, _, _ := pairTotalsOrRows(m.notStatedIn(due.format, paid.rows), m.notStatedIn(paid.format, due.rows),
				total.sameDividend)
			for _, pair := range pairs {
				m.countOnce(pair.these, pair.those)
				fillDividend(pair.these, pair.those)
			}
		}
	}
}

// notStatedIn returns the rows that count, and that have not yet been found in a file of that layout.
func (m *merger) notStatedIn(format string, rows []*row) []*row {
	hasLayout := func(id ledger.ImportID) bool { return m.ledger.Import(id).Format == format }
	return slices.DeleteFunc(notDropped(rows), func(r *row) bool { return slices.ContainsFunc(r.alsoIn, hasLayout) })
}

// fillDividend carries over the tax withheld, if only the dropped rows show it.
func fillDividend(kept, dropped []*row) {
	if slices.ContainsFunc(kept, func(r *row) bool { return r.Details().TaxWithheld.IsPos() }) {
		return
	}
	details := *kept[0].Details()
	for _, r := range dropped {
		details.TaxWithheld = details.TaxWithheld.Add(r.Details().TaxWithheld)
	}
	kept[0].edit().SetDetails(details)
}
