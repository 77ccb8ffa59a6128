package actions

import (
	"slices"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/corporate"
	"agent-gateway/domain/shared/money"
)

// Dividends were exempt in the holder's hands before this day (section 10(34)).
var dividendsTaxedFrom = calendar.MustDate("2020-04-01")

// UnrecordedDividends returns a row, dated by its ex-date, for each listed dividend that was due to an account
// and that the ledger does not record. Its Amount is zero unless the list leaves no doubt.
func (r *Result) UnrecordedDividends(today calendar.Date) (missing []*ledger.Event) {
	book := lots.Start(r.Ledger, func(s *ledger.Security) bool { return len(s.Official.Notices) > 0 })
	recorded := dividendRowsOf(r.Ledger)
	for i, a := range r.Listed {
		if a.Kind != corporate.KindDividend || a.ExDate < dividendsTaxedFrom || a.ExDate > today {
			continue
		}
		// A security's actions of one day are neighbours in the list.
		if i > 0 && a.isOnDayOf(r.Listed[i-1]) && r.Listed[i-1].Kind == corporate.KindDividend {
			continue
		}
		perShare := corporate.DividendPerShare(a.Purpose)
		// A second notice may revise the first or add to it, and a split changes which shares are meant.
		if i > 0 && a.isOnDayOf(r.Listed[i-1]) || i+1 < len(r.Listed) && a.isOnDayOf(r.Listed[i+1]) {
			perShare = money.Zero
		}
		book.Advance(a.ExDate - 1)
		for _, h := range holdersOf(book, a.Security) {
			due := &ledger.Event{
				Account:  h.account,
				Date:     a.ExDate,
				Type:     ledger.Dividend,
				Security: a.Security,
				Amount:   money.Paise(perShare.Mul(h.units)),
			}
			if !recorded.has(due) {
				missing = append(missing, due)
			}
		}
	}
	return missing
}

func (a *Listed) isOnDayOf(other *Listed) bool {
	return a.Security == other.Security && a.ExDate == other.ExDate
}

// dividendRows is the rows that may record a dividend, or dismiss one, by security. The key is nil for rows
// whose security no list knows.
type dividendRows struct {
	ledger     *ledger.Ledger
	bySecurity map[*ledger.Security][]*ledger.Event
}

func dividendRowsOf(l *ledger.Ledger) dividendRows {
	rows := dividendRows{ledger: l, bySecurity: map[*ledger.Security][]*ledger.Event{}}
	for _, e := range l.Events {
		dismisses := e.Type == ledger.Declare && e.Details().AppliesTo == ledger.Dividend
		if e.Type != ledger.Dividend && e.Type != ledger.Interest && !dismisses {
			continue
		}
		if e.Security != nil && len(e.Security.Official.Notices) > 0 {
			rows.bySecurity[e.Security] = append(rows.bySecurity[e.Security], e)
		} else if e.Type == ledger.Dividend && e.Currency() == ledger.Rupees {
			rows.bySecurity[nil] = append(rows.bySecurity[nil], e)
		}
	}
	return rows
}

// has reports whether any account of the same taxpayer records the dividend.
func (rows dividendRows) has(due *ledger.Event) bool {
	taxpayer := rows.ledger.Account(due.Account).Taxpayer
	isTaxpayers := func(e *ledger.Event) bool {
		return e.Account == ledger.EveryAccount || rows.ledger.Account(e.Account).Taxpayer == taxpayer
	}
	// A final dividend is declared at a general meeting, which can be another month after the ex-date.
	paidWithin := calendar.Span{From: due.Date, To: due.Date + 2*gap.DaysToPayDividend}
	named := slices.ContainsFunc(rows.bySecurity[due.Security], func(e *ledger.Event) bool {
		return isTaxpayers(e) && paidWithin.Has(e.Date)
	})
	return named || slices.ContainsFunc(rows.bySecurity[nil], func(e *ledger.Event) bool {
		underAnotherName := paidWithin.Has(e.Date) && e.Amount.Equal(due.Amount)
		inYearsTotal := e.Security == nil && e.Date.FinancialYear() == due.Date.FinancialYear()
		return isTaxpayers(e) && (underAnotherName || inYearsTotal)
	})
}
