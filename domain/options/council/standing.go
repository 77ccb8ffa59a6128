package council

import (
	"math"
	"slices"

	"agent-gateway/domain/shared/money"
)

// LeastSample is the settled trades below which a result says nothing of skill.
const LeastSample = 30

// Standing is one entrant's results over the scored rounds. Not trading scores zero.
type Standing struct {
	Entrant              string
	Rounds, Trades, Wins int
	Total, Worst         money.Decimal
	// StandardError is of the mean result of a round, and zero with fewer than two.
	StandardError float64
	// Meaningful is true of enough settled trades, with a mean at least two standard errors from doing nothing.
	Meaningful bool
}

// Standings ranks the entrants by total profit.
func (b *Battle) Standings() (standings []Standing) {
	for _, entrant := range b.entrants() {
		s := Standing{Entrant: entrant}
		squares := 0.0
		settled := 0
		for _, round := range b.Rounds {
			if round.Unscored == "" {
				s.Rounds++
			}
			result, traded := round.Results[entrant]
			if !traded {
				continue
			}
			s.Trades = s.Trades + 1
			s.Total = s.Total.Add(result)
			s.Worst = money.Min(s.Worst, result)
			squares += result.InexactFloat64() * result.InexactFloat64()
			if result.IsPos() {
				s.Wins++
			}
			if round.Settled {
				settled++
			}
		}
		if n := float64(s.Rounds); n > 1 {
			mean := s.Total.InexactFloat64() / n
			s.StandardError = math.Sqrt(max(squares/n-mean*mean, 0) / (n - 1))
			s.Meaningful = settled >= LeastSample && math.Abs(mean) > 2*s.StandardError
		}
		standings = append(standings, s)
	}
	slices.SortStableFunc(standings, func(a, b Standing) int { return b.Total.Cmp(a.Total) })
	return standings
}
