package reconcile

import (
	"slices"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

func listsDividends(file ledger.Import) bool { return file.Origin.Kind == ledger.IncomeStatement }

// checkDividends raises a gap for each holding's first dividend that was paid on more shares than the ledger held.
// It takes only a broker's list of dividends, whose dates are ex-dates. Other files may give the day of payment.
func (r *Result) checkDividends(l *ledger.Ledger, replayGaps []*gap.Gap) {
	if !slices.ContainsFunc(l.Imports, listsDividends) {
		return
	}
	var dividends []*ledger.Event
	paying := map[*ledger.Security]bool{}
	acquired := map[ledger.HoldingID]bool{}
	for _, e := range l.Events {
		switch {
		case !e.HasLots():
		case e.Type == ledger.Buy || e.Type == ledger.TransferIn:
			acquired[e.HoldingID()] = true
		case e.Type == ledger.Dividend && e.Quantity.IsPos() && listsDividends(l.Import(e.Import)):
			dividends = append(dividends, e)
			paying[e.Security] = true
		}
	}

	lackingFrom := r.firstDaysLackingUnits(replayGaps)
	book := lots.Start(l, func(s *ledger.Security) bool { return paying[s] })
	for exDate, sameDay := range ledger.ByDay(dividends) {
		for i, held := range unitsEntitled(book, exDate, sameDay) {
			h := sameDay[i].HoldingID()
			// A second gap would ask for the same purchase twice.
			from, isLacking := lackingFrom[h]
			alreadyAsked := isLacking && from <= exDate
			// A share that the account never had may be one that its tradebook calls by another symbol.
			inAccount := acquired[h] || held.IsPos()
			if inAccount && !alreadyAsked && r.checkDividend(l, sameDay[i], held) {
				lackingFrom[h] = exDate
			}
		}
	}
}

// unitsEntitled advances the book through exDate, and returns the most units that each dividend could be paid on.
// Those are the units of the eve, unless a split or bonus of the same day came first.
func unitsEntitled(book *lots.Book, exDate calendar.Date, dividends []*ledger.Event) []money.Decimal {
	units := make([]money.Decimal, len(dividends))
	for _, day := range []calendar.Date{exDate - 1, exDate} {
		book.Advance(day)
		for i, dividend := range dividends {
			held, _ := book.Totals(dividend.HoldingID())
			units[i] = money.Max(units[i], held)
		}
	}
	return units
}

// checkDividend reports whether it raised a gap. Less than a share is rounding.
func (r *Result) checkDividend(l *ledger.Ledger, dividend *ledger.Event, held money.Decimal) (raised bool) {
	check := Check{
		HoldingID: dividend.HoldingID(),
		Event:     dividend,
		Date:      dividend.Date,
		Stated:    dividend.Quantity,
		Replayed:  held,
	}
	shortfall := check.Stated.Sub(held)
	if one.GreaterThan(shortfall) || check.isDismissed(l) {
		return false
	}
	r.raise(gap.StatementHoldsMore, &check, r.InQuestionFrom(check.HoldingID, check.Date), shortfall)
	return true
}

// firstDaysLackingUnits returns the day from which other gaps already ask for each holding's missing purchases.
func (r *Result) firstDaysLackingUnits(replayGaps []*gap.Gap) map[ledger.HoldingID]calendar.Date {
	first := map[ledger.HoldingID]calendar.Date{}
	for _, g := range slices.Concat(replayGaps, r.Gaps) {
		h := g.HoldingID()
		var from calendar.Date
		switch g.Code {
		case gap.SaleWithoutPurchase, gap.TransferWithoutUnits:
			from = r.InQuestionFrom(h, g.Date)
		case gap.StatementHoldsMore, gap.StatementHasPurchase:
			from = g.Date
		default:
			continue
		}
		earliest, seen := first[h]
		if !seen || from < earliest {
			first[h] = from
		}
	}
	return first
}
