package reconcile

import (
	"slices"

	"agent-gateway/domain/portfolio/coverage"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
)

// brokerYear is one holding's sales of one financial year, on the days that a broker's reports speak for.
type brokerYear struct {
	ledger.HoldingID
	// lots are in date order. There are none if the reports leave the holding out.
	lots []*ledger.Event
	// days are those of the lots, and of the ledger's sales that the reports should have listed, in order.
	days   []calendar.Date
	report ledger.ImportID
}

func brokerYears(l *ledger.Ledger, reports coverage.BrokerReports) (years []*brokerYear) {
	type holdingYear struct {
		ledger.HoldingID
		year calendar.FinancialYear
	}
	known := map[holdingYear]*brokerYear{}
	yearOf := func(e *ledger.Event, report ledger.ImportID) *brokerYear {
		id := holdingYear{HoldingID: e.HoldingID(), year: e.Date.FinancialYear()}
		if known[id] == nil {
			known[id] = &brokerYear{HoldingID: id.HoldingID, report: report}
			years = append(years, known[id])
		}
		known[id].days = append(known[id].days, e.Date)
		return known[id]
	}
	for _, e := range l.Events {
		switch {
		case !e.HasLots():
		case e.Type == ledger.BrokerLot:
			year := yearOf(e, e.Import)
			year.lots = append(year.lots, e)
		case e.Type == ledger.Sell && len(reports[e.Account]) > 0 && isTradedInIndia(e.Security):
			report, listed := reports.ShouldList(e.Account, e.Segment(), e.Date, l.OriginOf(e))
			if listed {
				yearOf(e, report)
			}
		}
	}
	for _, year := range years {
		year.days = slices.Compact(year.days)
	}
	return years
}

// isTradedInIndia is false of what a user may keep in a broker's account although that broker cannot sell it.
func isTradedInIndia(s *ledger.Security) bool {
	return !s.Foreign() && s.Class != instrument.UnlistedEquity && s.Class != instrument.VDA
}

// firstRow is the first of the lots, or else a lot of no units that stands for the report's silence.
func (y *brokerYear) firstRow() *ledger.Event {
	if len(y.lots) > 0 {
		return y.lots[0]
	}
	return &ledger.Event{
		Type:     ledger.BrokerLot,
		Account:  y.Account,
		Security: y.Security,
		Date:     y.days[0],
		Import:   y.report,
	}
}
