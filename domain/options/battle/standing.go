package battle

import (
	"math"
	"slices"

	"agent-gateway/domain/options/council"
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
		standings = append(standings, b.standingOf(entrant))
	}
	slices.SortStableFunc(standings, func(a, b Standing) int { return b.Total.Cmp(a.Total) })
	return standings
}

// entrants lists everyone who is scored. The language model is among them only if it has voted.
func (b *Battle) entrants() []string {
	entrants := []string{TheCouncil}
	for _, member := range council.Members {
		entrants = append(entrants, string(member))
	}
	modelVoted := func(r Round) bool { return len(r.Decision.Votes) > len(council.Members) }
	if slices.ContainsFunc(b.Rounds, modelVoted) {
		entrants = append(entrants, string(council.Model))
	}
	return append(entrants, Investor, Nothing)
}

func (b *Battle) standingOf(entrant string) Standing {
	s := Standing{Entrant: entrant}
	squares := 0.0
	settled := 0
	for _, round := range b.Rounds {
		if round.Unscored == nil {
			s.Rounds++
		}
		result, traded := round.Results[entrant]
		if !traded {
			continue
		}
		s.Trades++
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
	if s.Rounds > 1 {
		n := float64(s.Rounds)
		mean := s.Total.InexactFloat64() / n
		variance := max(squares/n-mean*mean, 0)
		s.StandardError = math.Sqrt(variance / (n - 1))
		s.Meaningful = settled >= LeastSample && math.Abs(mean) > 2*s.StandardError
	}
	return s
}
