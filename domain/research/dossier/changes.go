package dossier

import (
	"fmt"
	"maps"
	"slices"

	"agent-gateway/domain/research/company"
	"agent-gateway/domain/research/thesis"
)

// After returns the dossier as the version that follows previous, with what has changed.
// A change cites today's records; the earlier figure's are in the earlier version.
func (d Dossier) After(previous Dossier) Dossier {
	d.Version = previous.Version + 1
	d.Changes = nil
	if now, then := d.standing(), previous.standing(); now != then {
		d.Changes = append(d.Changes, Point{Text: fmt.Sprintf("The rules give %s, from %s.", now, then)})
	}
	var seen []string
	for _, p := range slices.Concat(d.Risks, d.Business, d.Trends, d.Shareholding, d.Valuation, d.Catalysts, d.News) {
		then, known := previous.Figures[p.Metric]
		now := d.Figures[p.Metric]
		switch {
		case slices.Contains(seen, p.Text+p.Headline):
		case known && now != then:
			text := fmt.Sprintf("%s is %s, from %s.", capital(thesis.Label(p.Metric)), thesis.Quote(p.Metric, now),
				thesis.Quote(p.Metric, then))
			d.Changes = append(d.Changes, Point{Text: text, Metric: p.Metric, Evidence: p.Evidence})
		case !known && !previous.says(p):
			d.Changes = append(d.Changes, Point{"New: " + p.Text, p.Metric, p.Headline, p.Evidence})
		}
		seen = append(seen, p.Text+p.Headline)
	}
	for _, measure := range slices.Sorted(maps.Keys(previous.Figures)) {
		_, known := d.Figures[measure]
		if !known && previous.describes(measure) {
			d.Changes = append(d.Changes, Point{
				Text:   capital(thesis.Label(measure)) + " is no longer known.",
				Metric: measure,
			})
		}
	}
	if d.Changes == nil {
		d.Changes = []Point{{Text: "Nothing has changed since the previous version."}}
	}
	return d
}

func (d Dossier) standing() string {
	if d.Score == nil {
		return "no score"
	}
	return fmt.Sprintf("%v (%s)", *d.Score, d.Signal)
}

func (d Dossier) says(p Point) bool {
	return slices.ContainsFunc(slices.Concat(d.Risks, d.Business, d.Trends, d.Valuation, d.Catalysts, d.News), func(
		said Point,
	) bool {
		return said.Text == p.Text && said.Headline == p.Headline
	})
}

// describes is true of the measures that a dossier states whenever they are known,
// unlike those that come and go with an argument.
func (d Dossier) describes(measure company.Measure) bool {
	return slices.ContainsFunc(slices.Concat(d.Business, d.Trends, d.Valuation, d.Shareholding), func(p Point) bool {
		return p.Metric == measure
	})
}
