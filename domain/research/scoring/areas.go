package scoring

import (
	"time"

	"agent-gateway/domain/research/company"
	"agent-gateway/domain/research/readiness"
	"agent-gateway/domain/research/stats"
	"agent-gateway/domain/shared/instrument"
)

func scoreAreas(c *company.Company, now time.Time) (scored []Area) {
	firm := nonFinancial
	if c.IsFinancial() {
		firm = financial
	}
	for _, entry := range areas {
		area := Area{
			Area:    entry.area,
			Weight:  entry.area.Weight(),
			Status:  "NOT_APPLICABLE",
			Metrics: []Metric{},
			Missing: []company.Measure{},
		}
		if applies(entry.area, firm, c.Instrument.Region) {
			area.Metrics = append(area.Metrics, eventMetrics(c, entry.area, now)...)
			area.apply(entry.rules, c.Measures, firm)
		}
		scored = append(scored, area)
	}
	return scored
}

// applies leaves out a lender's order book, and shareholding outside India, since neither exists.
func applies(area readiness.Area, firm firms, region instrument.Region) bool {
	switch area {
	case readiness.Catalysts:
		return firm != financial
	case readiness.Shareholding:
		return region == instrument.India
	}
	return true
}

func (a *Area) apply(rules []rule, measures company.Measures, firm firms) {
	for _, r := range rules {
		if r.firms != all && r.firms != firm {
			continue
		}
		figure := measures[r.measure]
		if figure == nil {
			a.Missing = append(a.Missing, r.measure)
			continue
		}
		a.Metrics = append(a.Metrics, Metric{
			Name:    r.measure,
			Value:   stats.Round(figure.Value),
			Score:   stats.Round(r.curve.score(figure.Value)),
			Weight:  r.weight,
			Sources: sources(figure.Cites),
		})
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
