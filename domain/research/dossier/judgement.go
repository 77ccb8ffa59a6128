package dossier

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"agent-gateway/domain/research/company"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/research/readiness"
	"agent-gateway/domain/research/scoring"
	"agent-gateway/domain/research/thesis"
	"agent-gateway/domain/shared/english"
)

// A measure argues for a company from the first score up, and against it from the second down.
const (
	strongScore, weakScore = 70, 45
	mostArguments          = 5
)

// cases takes the measures that moved the overall score most, each way. One in doubt argues nothing.
func (w writer) cases() (bull, bear []Point) {
	pull := map[company.Measure]float64{}
	var argued []company.Measure
	for _, area := range w.analysis.Areas {
		total := 0.0
		for _, m := range area.Metrics {
			total += m.Weight
		}
		for _, m := range area.Metrics {
			_, doubt := thesis.Read(w.company, m.Name, w.now)
			if doubt != "" || m.Score > weakScore && m.Score < strongScore {
				continue
			}
			pull[m.Name] += (m.Score - 50) * m.Weight / total * area.Weight
			if !slices.Contains(argued, m.Name) {
				argued = append(argued, m.Name)
			}
		}
	}
	strongest := func(sign float64) []Point {
		side := slices.DeleteFunc(slices.Clone(argued), func(m company.Measure) bool { return pull[m]*sign <= 0 })
		slices.SortStableFunc(side, func(a, b company.Measure) int { return cmp.Compare(pull[b]*sign, pull[a]*sign) })
		return w.measures(side[:min(mostArguments, len(side))]...)
	}
	return strongest(1), strongest(-1)
}

// Past these, a measure is a risk whatever the score.
var hazards = []thesis.Claim{
	{Measure: company.Pledge, Side: thesis.Above, Limit: 10},
	{Measure: company.PromoterChange, Side: thesis.Under, Limit: -2},
	{Measure: company.DebtToEquity, Side: thesis.Above, Limit: 100},
	{Measure: company.InterestCover, Side: thesis.Under, Limit: 2},
	{Measure: company.CashConversion, Side: thesis.Under, Limit: 0.5},
	{Measure: company.GrossNPA, Side: thesis.Above, Limit: 4},
	{Measure: company.PE, Side: thesis.Above, Limit: 60},
}

// applies is false of what says nothing about a lender, whose debt is its stock in trade.
func (w writer) applies(measure company.Measure) bool {
	industrial := []company.Measure{
		company.ROCE, company.OperatingMargin, company.DebtToEquity, company.InterestCover, company.CashConversion,
	}
	return !w.company.IsFinancial() || !slices.Contains(industrial, measure)
}

func (w writer) risks() []Point {
	points := []Point{}
	overriding := func(e news.Event) bool {
		return slices.ContainsFunc(w.analysis.Overrides, func(o scoring.Override) bool {
			return slices.ContainsFunc(o.Sources, func(s scoring.Source) bool { return s.ID == "event:"+e.ID() })
		})
	}
	for _, override := range w.analysis.Overrides {
		points = append(points, Point{Text: fmt.Sprintf("The signal is overridden: %s.", english.Words(override.Code))})
	}
	for _, hazard := range hazards {
		figure := w.company.Measures[hazard.Measure]
		if figure != nil && w.applies(hazard.Measure) && hazard.HoldsAt(figure.Value) {
			points = append(points, w.measures(hazard.Measure)...)
		}
	}
	points = append(points, w.events(math.MaxInt64, overriding)...)
	return append(points, w.events(readiness.CatalystWindow, func(e news.Event) bool {
		adverse := e.Direction == news.Negative || e.Direction == news.StrongNegative
		return adverse && e.Resolution == "" && !overriding(e)
	})...)
}

func (w writer) missing() []Point {
	points := []Point{}
	for _, r := range w.ready.Requirements {
		if r.Status.NeedsWork() || r.Status == readiness.Unsupported {
			reason := cmp.Or(r.MissingReason, new("it is being fetched"))
			points = append(points, w.point(nil, "%s (%s): %s.", english.Words(r.ID), english.Words(r.Status), *reason))
		}
	}
	var unknown []string
	for _, area := range w.analysis.Areas {
		for _, measure := range area.Missing {
			if label := thesis.Label(measure); !slices.Contains(unknown, label) {
				unknown = append(unknown, label)
			}
		}
	}
	if len(unknown) > 0 {
		points = append(points, Point{Text: "The stored facts do not give: " + strings.Join(unknown, "; ") + "."})
	}
	return points
}

// Draft is the summary without its caveat: our own words and figures, and nothing that others wrote.
func (d Dossier) Draft() string {
	if d.Score == nil {
		return d.Symbol + " cannot be scored from what is stored."
	}
	draft := fmt.Sprintf("%s scores %v out of 100.", d.Symbol, *d.Score)
	for i, points := range [][]Point{d.Bull, d.Bear} {
		if len(points) > 0 {
			draft += []string{" In its favour:", " Against it:"}[i]
		}
		for _, p := range points[:min(3, len(points))] {
			draft += " " + p.Text
		}
	}
	return draft
}

// Caveat follows the summary, whoever words it.
func (d Dossier) Caveat() (caveat string) {
	if len(d.Risks) > 0 {
		caveat = " Read the risks too."
	}
	if d.Status != "FULL" {
		caveat += " The evidence is incomplete; see what is missing."
	}
	return caveat
}
