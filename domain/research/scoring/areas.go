package scoring

import (
	"time"

	"agent-gateway/domain/research/company"
	"agent-gateway/domain/research/readiness"
	"agent-gateway/domain/research/stats"
	"agent-gateway/domain/shared/instrument"
)

func scoreAreas(c *company.Company, now time.Time) (scored []Area) {
	skipped := financial
	if c.IsFinancial() {
		skipped = nonFinancial
	}
	for _, entry := range areas {
		area := Area{
			Area:    entry.area,
			Weight:  entry.area.Weight(),
			Status:  "NOT_APPLICABLE",
			Metrics: []Metric{},
			Missing: []company.Measure{},
		}
		applies := (entry.area != readiness.Catalysts || skipped == financial) &&
			(entry.area != readiness.Shareholding || c.Instrument.Region == instrument.India)
		if applies {
			area.Metrics = append(area.Metrics, eventMetrics(c, entry.area, now)...)
			area.apply(entry.rules, c.Measures, skipped)
		}
		scored = append(scored, area)
	}
	return scored
}

func (a *Area) apply(rules []rule, measures company.Measures, skipped firms) {
	for _, r := range rules {
		figure := measures[r.measure]
		switch {
		case r.firms == skipped:
		case figure == nil:
			a.Missing = append(a.Missing, r.measure)
		default:
			score := stats.Round(r.curve.score(figure.Value))
			a.Metrics = append(a.Metrics, Metric{
				r.measure, stats.Round(figure.Value), score, r.weight, sources(figure.Cites),
			})
		}
	}
	var mean stats.Mean
	for _, metric := range a.Metrics {
		mean.Add(metric.Score, metric.Weight)
	}
	a.Status = "UNSCORABLE"
	if !mean.Empty() {
		a.Status = "SCORED"
		a.Score = new(mean.Value())
	}
}
