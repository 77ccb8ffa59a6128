package demo

import (
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
)

// Actions returns a made-up list of corporate actions that is whole through today, with some to come.
// The ledger has the split and the bonus too, which shows that each counts once.
func Actions(today calendar.Date) market.Data {
	notice := func(symbol string, exDate calendar.Date, purpose string) market.Notice {
		return market.Notice{
			Symbol:     symbol,
			List:       market.MainBoard,
			ExDate:     exDate,
			RecordDate: exDate,
			Purpose:    purpose,
		}
	}
	return market.Data{
		Coverage: []market.Coverage{
			{List: market.MainBoard, Span: calendar.Span{From: calendar.MustDate("2016-01-01"), To: today}},
		},
		Notices: []market.Notice{
			notice("NILGIRITEA", calendar.MustDate("2021-07-08"), "Bonus 1:2"),
			notice("TAPTISOFT", calendar.MustDate("2022-09-15"),
				"Face Value Split (Sub-Division) - From Rs 10/- Per Share To Rs 2/- Per Share"),
			notice("TAPTISOFT", today.AddDays(12), "Interim Dividend - Rs 9 Per Share"),
			notice("KONKANPORT", today.AddDays(26), "Bonus 1:4"),
		},
	}
}
