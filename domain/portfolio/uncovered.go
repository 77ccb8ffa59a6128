package portfolio

import (
	"maps"
	"slices"

	"agent-gateway/domain/portfolio/coverage"
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/calendar"
)

// CoveredThrough returns the last day whose trades are known, for each account that rests on a broker's
// or registrar's files. The day is zero for an account that has only a list of holdings.
func (p *Portfolio) CoveredThrough() map[ledger.AccountID]calendar.Date {
	through := map[ledger.AccountID]calendar.Date{}
	for part, reach := range p.coveredDays() {
		through[part.Account] = max(through[part.Account], min(reach.Last(), p.today))
	}
	return through
}

// uncoveredYears raises a gap for each financial year in which an account held units, and that none of its files
// reaches. Anything may have been sold in such a year, or bought for a later sale to take.
func (p *Portfolio) uncoveredYears() (gaps []*gap.Gap) {
	unreached := p.unreachedParts()
	if len(unreached) == 0 {
		return nil
	}
	inAccounts := p.securitiesInCoveredAccounts()
	book := lots.Start(p.Ledger, func(s *ledger.Security) bool { return inAccounts[s] })
	for _, year := range slices.Sorted(maps.Keys(unreached)) {
		days := calendar.Span{From: year.Start(), To: min(year.End(), p.today)}
		held := map[coverage.Part]bool{}
		book.Advance(days.From - 1)
		p.markHeld(held, book, days.From-1)
		book.Advance(days.To)
		p.markHeld(held, book, days.To)

		for _, account := range p.Accounts {
			heldUnreached := func(part coverage.Part) bool { return part.Account == account.ID && held[part] }
			if slices.ContainsFunc(unreached[year], heldUnreached) {
				gaps = append(gaps, &gap.Gap{
					Code:         gap.YearNotCovered,
					Account:      account.ID,
					Date:         days.From,
					WholeAccount: true,
					MayHide:      days,
					Days:         days,
				})
			}
		}
	}
	return gaps
}

// withYearsBeforeFiles extends a gap about units that never came to the years before the account's first file.
// Those units suggest that the account is older than its files, and any of those years may have had sales.
func (p *Portfolio) withYearsBeforeFiles(g *gap.Gap) *gap.Gap {
	lacksPurchase := g.Code == gap.SaleWithoutPurchase || g.Code == gap.StatementHasPurchase ||
		g.Code == gap.StatementHoldsMore && !g.Statement.LacksAction()
	if !lacksPurchase {
		return g
	}
	reach := p.coveredDays()[coverage.PartOf(g.HoldingID())]
	if reach == nil {
		return g
	}
	begin := reach.First.FinancialYear().Start()
	if reach.Includes(calendar.Span{From: begin - 1, To: begin - 1}) {
		return g
	}
	extended := *g
	extended.FilesBegin = begin
	return &extended
}

// unreachedParts lists, for each year through this one, the parts whose files began by then and do not reach it.
func (p *Portfolio) unreachedParts() map[calendar.FinancialYear][]coverage.Part {
	unreached := map[calendar.FinancialYear][]coverage.Part{}
	for part, reach := range p.coveredDays() {
		for year := reach.First.FinancialYear(); year.Start() <= p.today; year++ {
			if !reach.Includes(calendar.Span{From: year.Start(), To: year.End()}) {
				unreached[year] = append(unreached[year], part)
			}
		}
	}
	return unreached
}

func (p *Portfolio) securitiesInCoveredAccounts() map[*ledger.Security]bool {
	covered := p.CoveredThrough()
	securities := map[*ledger.Security]bool{}
	for _, e := range p.Events {
		_, from := covered[e.Account]
		_, into := covered[e.Details().ToAccount]
		if from || into {
			securities[e.Security] = true
		}
	}
	return securities
}

// markHeld marks the parts that have lots in the book, or units that only a statement shows on its day.
func (p *Portfolio) markHeld(held map[coverage.Part]bool, book *lots.Book, day calendar.Date) {
	for position := range book.Positions() {
		held[coverage.PartOf(position.HoldingID())] = true
	}
	for h, units := range p.Reconciliation().StatementOnlyOn(day) {
		if units.Quantity.IsPos() {
			held[coverage.PartOf(h)] = true
		}
	}
}
