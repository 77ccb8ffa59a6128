package portfolio

import (
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
)

// delistedHoldings raises a gap for each share that is still held although it has left NSE's list of equities.
// A merger may have turned it into any other share, so the gap touches all of the account's later sales.
func (p *Portfolio) delistedHoldings() (gaps []*gap.Gap) {
	lastSeen := map[*ledger.Security]calendar.Date{}
	var absent []*lots.Position
	for position := range p.book().Positions() {
		s := position.Security
		if isAbsentFromList(s) {
			absent = append(absent, position)
			lastSeen[s] = s.Official.LastSeen()
		}
	}
	if len(absent) == 0 {
		return nil
	}

	// dismissedOn also has dismissals for every account.
	dismissedOn := map[ledger.HoldingID]calendar.Date{}
	for _, e := range p.Events {
		_, isAbsent := lastSeen[e.Security]
		switch {
		case !isAbsent:
		case showsShareExists(e):
			lastSeen[e.Security] = max(lastSeen[e.Security], e.Date)
		case e.Dismisses(ledger.Merger):
			dismissedOn[e.HoldingID()] = e.Date
		}
	}

	for _, position := range absent {
		s := position.Security
		unseen := calendar.Span{From: lastSeen[s] + 1, To: s.Official.AbsentFromListOf}
		dismissal := max(dismissedOn[position.HoldingID()], dismissedOn[ledger.HoldingID{Security: s}])
		if unseen.From+usualSilence(s) > unseen.To || dismissal >= lastSeen[s] {
			continue
		}
		gaps = append(gaps, &gap.Gap{
			Code:         gap.ShareDelisted,
			Account:      position.Account,
			Security:     s,
			Date:         unseen.From,
			WholeAccount: true,
			Days:         unseen,
			Quantity:     position.Quantity(),
		})
	}
	return gaps
}

func isAbsentFromList(s *ledger.Security) bool {
	return !s.Official.AbsentFromListOf.IsZero() && s.Class == instrument.ListedEquity && s.Listed != ledger.No
}

// showsShareExists is true of a trade, and of a statement that has some units.
func showsShareExists(e *ledger.Event) bool {
	return e.IsTrade() || e.Type == ledger.Balance && e.Quantity.IsPos()
}

// usualSilence is the days for which a share may go unseen before its absence from the list means anything.
// The list has no partly paid shares, and those are usually called up within a year.
func usualSilence(s *ledger.Security) calendar.Date {
	if instrument.IsPartlyPaid(s.Symbol, s.ISIN) {
		return 365
	}
	return 0
}
