package company

import (
	"time"

	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/research/shareholding"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/pricehistory"
	"agent-gateway/domain/shared/source"
)

// Citation points at one stored record.
type Citation struct {
	// ID reads as what it names: revenue:QUARTERLY:2026-03-31:CONSOLIDATED.
	ID   string
	Kind RecordKind
	// Period is set for a ReportedFigure only.
	Period facts.PeriodType
	// Value is the record's figure as stored, or an event's headline.
	Value, Unit string
	// AsOf is the end of the period, or the moment, that the record describes.
	AsOf   time.Time
	Source source.Provenance
	// Rival is a different value of equal authority, if there is one.
	Rival string
}

// RecordKind says what sort of record is cited.
type RecordKind string

// The kinds.
const (
	ReportedFigure      RecordKind = "REPORTED_FIGURE"
	CurrentFigure       RecordKind = "CURRENT_FIGURE"
	SharePrice          RecordKind = "PRICE"
	ShareholdingPattern RecordKind = "SHAREHOLDING_PATTERN"
	BusinessProfile     RecordKind = "PROFILE"
	NewsEvent           RecordKind = "EVENT"
	// EmptySearch stands in for a search that found no record.
	EmptySearch RecordKind = "EMPTY_SEARCH"
)

// CiteFacts cites readings.
func CiteFacts(readings ...facts.Reading) []Citation {
	cites := make([]Citation, len(readings))
	for i, r := range readings {
		cites[i] = Citation{
			ID:     string(r.Metric) + ":" + string(r.PeriodType) + ":" + r.PeriodEnd.String() + ":" + string(r.Basis),
			Kind:   ReportedFigure,
			Period: r.PeriodType,
			Value:  r.Value.String(),
			Unit:   r.Unit,
			AsOf:   r.PeriodEnd.Time(),
			Source: r.Source,
		}
		if r.Rival != nil {
			cites[i].Rival = r.Rival.Value.String()
		}
	}
	return cites
}

// CiteRows cites every reading of a series.
func CiteRows(rows ...facts.Row) (cites []Citation) {
	for _, row := range rows {
		cites = append(cites, CiteFacts(row...)...)
	}
	return cites
}

// CiteSnapshot cites a current figure.
func CiteSnapshot(s facts.Snapshot) Citation {
	return Citation{
		ID:     "snapshot:" + string(s.Metric),
		Kind:   CurrentFigure,
		Value:  s.Value.String(),
		Unit:   s.Unit,
		AsOf:   s.Source.Dated(),
		Source: s.Source,
	}
}

// CitePrice cites a price.
func (c *Company) CitePrice(p pricehistory.Price) Citation {
	return Citation{
		ID:     "price:" + p.Day.String(),
		Kind:   SharePrice,
		Value:  p.Close.String(),
		Unit:   p.Currency,
		AsOf:   c.Session.Observed(p),
		Source: p.Source,
	}
}

// CiteSector cites the company's sector, if it is known.
func (c *Company) CiteSector() []Citation {
	if c.Profile.Sector == "" {
		return nil
	}
	return []Citation{{
		ID:     "sector",
		Kind:   BusinessProfile,
		Value:  c.Profile.Sector,
		AsOf:   c.Profile.Source.RetrievedAt,
		Source: c.Profile.Source,
	}}
}

// mostEventsCited keeps a busy company's results short.
const mostEventsCited = 5

// CiteEvents cites the first few events.
func CiteEvents(events ...news.Event) (cites []Citation) {
	for _, e := range first(mostEventsCited, events) {
		cites = append(cites, CiteEvent(e))
	}
	return cites
}

// CiteEvent cites a headline or an announcement.
func CiteEvent(e news.Event) Citation {
	return Citation{
		ID:     "event:" + e.ID(),
		Kind:   NewsEvent,
		Value:  e.Headline,
		AsOf:   e.Source.PublishedAt,
		Source: e.Source,
	}
}

// CitePattern cites the latest shareholding pattern, if there is one.
func (c *Company) CitePattern() []Citation {
	if len(c.Shareholding) == 0 {
		return nil
	}
	latest := c.Shareholding[0]
	return []Citation{{
		ID:     "shareholding:" + latest.PeriodEnd.String(),
		Kind:   ShareholdingPattern,
		AsOf:   latest.PeriodEnd.Time(),
		Source: latest.Source,
	}}
}

func citeHolding(s shareholding.Snapshot, category string, percent money.Decimal) Citation {
	return Citation{
		ID:     "shareholding:" + category + ":" + s.PeriodEnd.String(),
		Kind:   ShareholdingPattern,
		Value:  percent.String(),
		Unit:   facts.Percent,
		AsOf:   s.PeriodEnd.Time(),
		Source: s.Source,
	}
}

func dayOf(p source.Provenance) calendar.Date { return calendar.DateOf(p.Dated().UTC()) }
