package portfolio

import (
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
)

// DividendGaps returns the gaps in the listed dividends that may have been paid to the accounts on some days.
// An account's missing dividends are one gap.
func (p *Portfolio) DividendGaps(accounts ledger.Selection, days calendar.Span) (gaps []*gap.Gap) {
	isWanted := func(due *ledger.Event) bool {
		return accounts[due.Account] && due.Date <= days.To && due.Date+gap.DaysToPayDividend >= days.From
	}
	for _, due := range p.dividends().Differing {
		if isWanted(due) {
			gaps = append(gaps, &gap.Gap{
				Code:     gap.DividendDiffers,
				Account:  due.Account,
				Security: due.Security,
				Date:     due.Date,
				MayHide:  days,
				Event:    due,
			})
		}
	}
	ofAccount := map[ledger.AccountID]*gap.Gap{}
	for _, due := range p.dividends().Missing {
		if !isWanted(due) {
			continue
		}
		g := ofAccount[due.Account]
		if g == nil {
			g = &gap.Gap{Code: gap.DividendsUnrecorded, Account: due.Account, Date: due.Date, MayHide: days}
			ofAccount[due.Account] = g
			gaps = append(gaps, g)
		}
		g.Rows = append(g.Rows, due)
	}
	return gaps
}
