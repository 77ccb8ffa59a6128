package research

import (
	"cmp"
	"time"

	"agent-gateway/application/registry"
	"agent-gateway/domain/research/company"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/research/shareholding"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/shared/source"
)

// Origin is embedded in every row.
type Origin struct {
	Tier     source.Authority `json:"source_tier"`
	URL      *string          `json:"source_url"`
	Imported bool             `json:"imported,omitempty" jsonschema:"Read from a saved file"`
}

func originOf(p source.Provenance) Origin {
	return Origin{Tier: p.Provider.Authority(), URL: registry.OrNull(p.URL), Imported: p.Imported}
}

// Fact is the one value of a metric for a period.
type Fact struct {
	Metric     facts.Metric     `json:"metric"`
	PeriodEnd  calendar.Date    `json:"period_end"`
	PeriodType facts.PeriodType `json:"period_type"`
	Basis      facts.Basis      `json:"reporting_basis"`
	Value      money.Decimal    `json:"value" jsonschema:"In whole units, not lakhs or millions"`
	Unit       string           `json:"unit"`
	Derived    bool             `json:"derived,omitempty" jsonschema:"Worked out from filed figures"`
	Origin
	PublishedOn calendar.Date  `json:"published_on,omitzero"`
	Restated    []Restated     `json:"restated_from,omitempty" jsonschema:"Earlier values, latest first"`
	Rival       *money.Decimal `json:"conflicts_with,omitempty" jsonschema:"Another value of equal authority"`
}

// Restated is a value that a later filing replaced.
type Restated struct {
	Value       money.Decimal `json:"value"`
	PublishedOn calendar.Date `json:"published_on,omitzero"`
}

func publishedOn(p source.Provenance) calendar.Date {
	if p.PublishedAt.IsZero() {
		return 0
	}
	return calendar.Today(p.PublishedAt)
}

func factRow(r *facts.Reading) Fact {
	row := Fact{
		Metric:      r.Metric,
		PeriodEnd:   r.PeriodEnd,
		PeriodType:  r.PeriodType,
		Basis:       r.Basis,
		Value:       r.Value,
		Unit:        r.Unit,
		Derived:     r.Derived,
		Origin:      originOf(r.Source),
		PublishedOn: publishedOn(r.Source),
	}
	for _, earlier := range r.Restated {
		row.Restated = append(row.Restated, Restated{earlier.Value, publishedOn(earlier.Source)})
	}
	if r.Rival != nil {
		row.Rival = &r.Rival.Value
	}
	return row
}

// Current is a figure as of a moment.
type Current struct {
	Metric string    `json:"metric"`
	Value  string    `json:"value"`
	Unit   string    `json:"unit"`
	AsOf   time.Time `json:"as_of"`
	Origin
}

func currentRow(s facts.Snapshot) Current {
	return Current{
		Metric: string(s.Metric),
		Value:  cmp.Or(s.Text, s.Value.String()),
		Unit:   s.Unit,
		AsOf:   s.Source.Dated().UTC(),
		Origin: originOf(s.Source),
	}
}

// Pattern is who owned the company on a date, in percent of all shares unless a field says otherwise.
type Pattern struct {
	PeriodEnd   calendar.Date             `json:"period_end"`
	Promoter    *money.Decimal            `json:"promoter_pct"`
	Pledge      *money.Decimal            `json:"pledge_pct"`
	PledgeBasis *shareholding.PledgeBasis `json:"pledge_basis"`
	// Older filings do not tell pledges from other encumbrances.
	AllEncumbrance   bool           `json:"pledge_includes_other_encumbrance"`
	PledgeOfAll      *money.Decimal `json:"pledge_of_total_shares_pct"`
	Encumbered       *money.Decimal `json:"encumbered_of_promoter_holding_pct"`
	FPI              *money.Decimal `json:"fii_fpi_pct"`
	ForeignInstitute *money.Decimal `json:"foreign_institutions_pct"`
	DII              *money.Decimal `json:"dii_pct"`
	MutualFunds      *money.Decimal `json:"mutual_funds_pct,omitempty"`
	Insurance        *money.Decimal `json:"insurance_pct,omitempty"`
	Government       *money.Decimal `json:"government_pct,omitempty"`
	PublicRetail     *money.Decimal `json:"public_retail_pct,omitempty"`
	Origin
}

func patternRows(c *company.Company, most int) []Pattern {
	rows := []Pattern{}
	for _, s := range c.Shareholding[:min(most, len(c.Shareholding))] {
		row := Pattern{
			PeriodEnd:        s.PeriodEnd,
			Promoter:         s.Promoter,
			FPI:              s.FPI,
			ForeignInstitute: s.ForeignInstitutions,
			DII:              s.DII,
			MutualFunds:      s.MutualFunds,
			Insurance:        s.Insurance,
			Government:       s.Government,
			PublicRetail:     s.PublicRetail,
			Encumbered:       s.PledgeOn(shareholding.OfPromoterHolding, true),
			Origin:           originOf(s.Source),
		}
		if len(s.Pledges) > 0 {
			pledge, comparable := s.Pledged()
			if !comparable {
				pledge = s.Pledges[0]
			}
			row.Pledge = &pledge.Percent
			row.PledgeBasis = &pledge.Basis
			row.AllEncumbrance = pledge.AllEncumbrance
			row.PledgeOfAll = s.PledgeOn(shareholding.OfTotalShares, pledge.AllEncumbrance)
		}
		rows = append(rows, row)
	}
	return rows
}

// Event is a headline or an announcement.
type Event struct {
	ID          string          `json:"id"`
	Headline    string          `json:"headline"`
	Publisher   string          `json:"publisher"`
	PublishedAt time.Time       `json:"published_at"`
	Type        news.Type       `json:"type"`
	Direction   news.Direction  `json:"direction"`
	Resolution  news.Resolution `json:"resolution,omitempty"`
	Origin
}

func eventRows(events []news.Event, most int) []Event {
	rows := []Event{}
	for _, e := range events[:min(most, len(events))] {
		rows = append(rows, Event{
			ID:          e.ID(),
			Headline:    e.Headline,
			Publisher:   e.Publisher,
			PublishedAt: e.Source.PublishedAt.UTC(),
			Type:        e.Type,
			Direction:   e.Direction,
			Resolution:  e.Resolution,
			Origin:      originOf(e.Source),
		})
	}
	return rows
}
