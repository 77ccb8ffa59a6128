package market

import (
	"slices"

	"agent-gateway/domain/shared/calendar"
)

// fewestInWholeList tells NSE's list of equities, which has some 2,000 companies, from an excerpt of it.
const fewestInWholeList = 1000

// EquityListDay dates NSE's list of equities, which prints no date, by its newest admission.
// Shares are admitted nearly every week. It returns zero for a list that is too short to be whole.
func EquityListDay(companies int, newestAdmission calendar.Date) calendar.Date {
	if companies < fewestInWholeList {
		return 0
	}
	return newestAdmission
}

// droppedFromList returns the day of the list of equities, if that lacks a company which was once on the main board.
func (d *Directory) droppedFromList(p *Profile) calendar.Date {
	isAdmitted := func(symbol string) bool { return !d.data.Admitted[symbol].IsZero() }
	if d.data.EquityListOn.IsZero() || slices.ContainsFunc(p.Symbols, isAdmitted) {
		return 0
	}
	wasOnMainBoard := false
	for _, listing := range p.Listings {
		// The list never has the SME board's companies.
		if listing.Category == SMEBoard || isAdmitted(listing.Symbol) {
			return 0
		}
		wasOnMainBoard = wasOnMainBoard || listing.Symbol != ""
	}
	for _, notice := range p.Notices {
		if notice.List == SMEBoard {
			return 0
		}
		wasOnMainBoard = wasOnMainBoard || notice.List == MainBoard
	}
	if !wasOnMainBoard {
		return 0
	}
	return d.data.EquityListOn
}

// LastSeen returns the last day on which an exchange listed or priced the security, or announced anything of it.
func (p *Profile) LastSeen() (last calendar.Date) {
	for _, listing := range p.Listings {
		last = max(last, listing.SeenOn)
	}
	for _, notice := range p.Notices {
		last = max(last, notice.ExDate)
	}
	lastClose, _ := p.Closes().On(calendar.Always.To - 1)
	return max(last, lastClose.Date)
}
