package portfolio

import (
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
)

// DividendGaps returns a gap for each account that lacks listed dividends which may have been paid on some days.
func (p *Portfolio) DividendGaps(accounts ledger.Selection, days calendar.Span) (gaps []*gap.Gap) {
	ofAccount := map[ledger.AccountID]*gap.Gap{}
	for _, due := range p.unrecordedDividends() {
		if !accounts[due.Account] || due.Date > days.To || due.Date+gap.DaysToPayDividend < days.From {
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
