package reference

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
)

// A whole board never goes this many days without a notice, and names at least this many companies.
const longestLull, fewestCompanies = 14, 20

// inferCoverage decides which days a saved list vouches for, since it does not say what it was filtered by.
// Only the days between its rows count, and none after it was saved.
func (r *reading) inferCoverage(savedOn calendar.Date) {
	notices := slices.SortedFunc(slices.Values(r.Notices), func(a, b market.Notice) int {
		return cmp.Or(cmp.Compare(a.List, b.List), cmp.Compare(a.ExDate, b.ExDate))
	})
	cover := func(symbol string, run []market.Notice) {
		c := market.Coverage{
			List:   run[0].List,
			Symbol: symbol,
			Span:   market.Span{From: run[0].ExDate, To: min(run[len(run)-1].ExDate, savedOn)},
		}
		if c.From <= c.To && !filteredByPurpose(run, symbol == "") {
			r.Coverage = append(r.Coverage, c)
			r.notices = append(r.notices,
				fmt.Sprintf("covers %s from %s through %s", cmp.Or(symbol, "NSE's "+c.List+" list"), c.From, c.To))
		}
	}
	if symbols := symbolsOf(notices); len(symbols) == 1 {
		cover(symbols[0], notices)
		notices = nil
	}
	for start, end := 0, 1; end <= len(notices); end++ {
		if end < len(notices) && notices[end].List == notices[start].List &&
			notices[end].ExDate-notices[end-1].ExDate <= longestLull {
			continue
		}
		if len(symbolsOf(notices[start:end])) >= fewestCompanies {
			cover("", notices[start:end])
		}
		start = end
	}
	if len(r.Coverage) == 0 {
		r.notices = append(r.notices, "its actions apply, but it is not a whole list, so no days count as checked")
	}
}

func symbolsOf(notices []market.Notice) []string {
	symbols := map[string]bool{}
	for _, notice := range notices {
		symbols[notice.Symbol] = true
	}
	return slices.Collect(maps.Keys(symbols))
}

// filteredByPurpose is true if all rows share a routine purpose or none has one.
// A whole board's list always has meetings too, which the list of funds has not.
func filteredByPurpose(notices []market.Notice, wholeBoard bool) bool {
	var dividends, meetings int
	for _, notice := range notices {
		purpose := strings.ToLower(notice.Purpose)
		if strings.Contains(purpose, "dividend") {
			dividends++
		}
		if strings.Contains(purpose, "meeting") {
			meetings++
		}
	}
	return dividends == len(notices) || meetings == len(notices) || meetings == 0 && (wholeBoard || dividends == 0)
}
