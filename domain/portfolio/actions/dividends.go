package actions

import (
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/corporate"
	"agent-gateway/domain/shared/money"
)

// Dividends were exempt in the holder's hands before this day (section 10(34)).
var dividendsTaxedFrom = calendar.MustDate("2020-04-01")

// dividendsDue returns a row, dated by its ex-date, for each listed dividend and each account that held the share.
// Its Amount is zero unless the list leaves no doubt.
func (r *Result) dividendsDue(today calendar.Date) (all []*ledger.Event) {
	book := lots.Start(r.Ledger, func(s *ledger.Security) bool { return len(s.Official.Notices) > 0 })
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
			all = append(all, &ledger.Event{
				Account:  h.account,
				Date:     a.ExDate,
				Type:     ledger.Dividend,
				Security: a.Security,
				Amount:   money.Paise(perShare.Mul(h.units)),
			})
		}
	}
	return all
}

func (a *Listed) isOnDayOf(other *Listed) bool {
	return a.Security == other.Security && a.ExDate == other.ExDate
}
