package council

import (
	"fmt"
	"math"

	"agent-gateway/domain/options/chains"
	"agent-gateway/domain/shared/trace"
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
	if reason := s.whyClosesFallShort(); reason != "" {
		return history{gap: s.lacking(reason, NextStep{Action: GetCloses})}
	}
	squares := 0.0
	for i, today := range closes[1:] {
		move := math.Log(today.Price.InexactFloat64() / closes[i].Price.InexactFloat64())
		if math.Abs(move) > splitMove {
			const jumped = "The price jumped on %s, as at a split or a bonus, so its history is no guide."
			return history{gap: fmt.Sprintf(jumped, today.Date)}
		}
		h.change += move
		squares += move * move
	}
	h.daily = math.Sqrt(squares / float64(len(closes)-1))
	if h.daily == 0 {
		return history{gap: "The price has not moved at all, so the closes are not real ones."}
	}
	return h
}

// whyClosesFallShort returns "" if the closes are enough, recent and daily.
func (s *sitting) whyClosesFallShort() string {
	closes := s.market.Closes
	if len(closes) < HistoryDays {
		return fmt.Sprintf("Only %d of the last %d daily closes are stored.", len(closes), HistoryDays)
	}
	last := closes[len(closes)-1].Date
	switch {
	case last < s.Day().AddDays(-chains.FreshDays):
		return fmt.Sprintf("The last close is of %s, which is too old.", last)
	case last-closes[0].Date > historySpan:
		return "Too many days are missing from the closes."
	}
	return ""
}

// fromCloses cites a figure that was worked out from the closes.
func (s *sitting) fromCloses(name, value string) trace.Figure {
	return trace.Figure{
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
	step trace.Step
}
