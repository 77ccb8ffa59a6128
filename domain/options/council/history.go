package council

import (
	"fmt"
	"math"

	"agent-gateway/domain/options"
	"agent-gateway/domain/shared/run"
)

const (
	tradingDays = 252
	// historySpan is the calendar days that HistoryDays closes may cover before they stop being daily.
	historySpan = 40
	// splitMove is a day's move that more likely marks a split or a bonus than a price.
	splitMove = 0.25
)

// history is the last twenty days' moves.
type history struct {
	// change is the logarithm of the whole move, and daily the root mean square of the days'.
	change, daily float64
	// gap says why there is no usable history.
	gap string
}

func (s *sitting) history() (h history) {
	closes := s.market.Closes
	const fix = " Run refresh, or import the daily F&O bhavcopies."
	switch {
	case len(closes) < HistoryDays:
		return history{
			gap: fmt.Sprintf("Only %d of the last %d daily closes are stored.", len(closes), HistoryDays) + fix,
		}
	case closes[len(closes)-1].Date < s.Day().AddDays(-options.FreshDays):
		return history{gap: fmt.Sprintf("The last close is of %s, which is too old.", closes[len(closes)-1].Date) + fix}
	case closes[len(closes)-1].Date-closes[0].Date > historySpan:
		return history{gap: "Too many days are missing from the closes." + fix}
	}
	for i, today := range closes[1:] {
		move := math.Log(today.Price.InexactFloat64() / closes[i].Price.InexactFloat64())
		if math.Abs(move) > splitMove {
			return history{
				gap: fmt.Sprintf("The price jumped on %s, as at a split or a bonus, so its history is no guide.",
					today.Date),
			}
		}
		h.change = h.change + move
		h.daily = h.daily + move*move
	}
	h.daily = math.Sqrt(h.daily / float64(len(closes)-1))
	if h.daily == 0 {
		return history{gap: "The price has not moved at all, so the closes are not real ones."}
	}
	return h
}

// closed cites a figure from the closes.
func (s *sitting) closed(name, value string) run.Figure {
	return run.Figure{
		Name:   name,
		Value:  value,
		Source: s.market.ClosesSource,
		AsOf:   s.market.Closes[len(s.market.Closes)-1].Date.String(),
	}
}

// view is a member's reading of the market.
type view string

const (
	noView view = ""
	rich   view = "RICH"
	cheap  view = "CHEAP"
	fair   view = "FAIR"
	up     view = "UP"
	down   view = "DOWN"
	flat   view = "FLAT"
)

// reading is a view with the step that formed it.
type reading struct {
	*sitting
	view view
	step run.Step
}
