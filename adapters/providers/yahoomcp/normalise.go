package yahoomcp

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"time"

	"agent-gateway/adapters/shared/figures"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/research/shareholding"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/pricehistory"
	"agent-gateway/domain/shared/source"
)

// The contract's confidence in a result, and in a fact that states none.
const (
	resultConfidence = 0.8
	factConfidence   = 0.78
)

// evidence turns a valid result into typed records.
func (r result) evidence(from source.Provenance) (e acquisition.Evidence) {
	e.Prices = r.prices(from)
	e.News = news.Current(r.stories(r.News, from), from.RetrievedAt)
	e.Events = news.Published(r.stories(r.Events, from), from.RetrievedAt)
	business := r.Profile
	for _, f := range r.Facts {
		text := upstream.Text(string(f.Value), upstream.MaxName)
		switch {
		case f.Metric == "sector":
			business.Sector = cmp.Or(business.Sector, text)
		case f.Metric == "industry":
			business.Industry = cmp.Or(business.Industry, text)
		case f.measure() == inWords:
			e.Snapshots = append(e.Snapshots, facts.Snapshot{
				Metric: facts.SnapshotMetric(f.Metric),
				Text:   text,
				Source: f.provenance(from),
			})
		case f.PeriodType == "":
			if value, unit := f.amount(r.Currency); value.Known {
				e.Snapshots = append(e.Snapshots, facts.Snapshot{
					Metric: facts.SnapshotMetric(f.Metric),
					Value:  value.Value,
					Unit:   unit,
					Source: f.provenance(from),
				})
			}
		default:
			e.Facts = append(e.Facts, f.periodFact(from)...)
		}
	}
	if business != (profile{}) {
		e.Profiles = []facts.Profile{
			upstream.Profile(business.CompanyName, business.Sector, business.Industry, "", from),
		}
	}
	if r.Ownership != nil {
		e.Shareholding = []shareholding.Snapshot{r.Ownership.snapshot(from)}
	}
	return e
}

func (f fact) provenance(from source.Provenance) source.Provenance {
	// A statement is as old as its period, not as the call that fetched it.
	if !f.AsOf.IsZero() || f.PeriodType != "" {
		from.AsOf = f.AsOf.Time
	}
	from.PublishedAt = f.PublishedAt.Time
	from.Confidence = factConfidence
	from.Field = upstream.Text(cmp.Or(f.RawFieldOrigin, f.Metric), upstream.MaxName)
	if f.Confidence.Known {
		from.Confidence = f.Confidence.Value.InexactFloat64()
	}
	return from
}

// periodFact has an unknown basis whatever the server claims, since Yahoo states none.
func (f fact) periodFact(from source.Provenance) []facts.Fact {
	metric, _ := facts.MetricNamed(f.Metric)
	value, unit := f.amount("")
	sheet := figures.Sheet{
		End:      calendar.DateOf(f.PeriodEnd.Time),
		Period:   f.PeriodType,
		Basis:    facts.UnknownBasis,
		Currency: unit,
		Source:   f.provenance(from),
	}
	balance := balanceMetrics[f.Metric] != 0
	if balance {
		sheet.Period = facts.AsAt
	}
	if metric == facts.Capex {
		value = value.Abs()
	}
	value.Field = sheet.Source.Field
	sheet.Add(metric, value.If(balance == (sheet.Period == facts.AsAt)))
	return sheet.Facts
}

// prices gives one price a trading day, oldest first.
func (r result) prices(from source.Provenance) []pricehistory.Price {
	exchange, _ := instrument.ExchangeNamed(r.Exchange)
	zone, err := time.LoadLocation(exchange.Zone)
	if err != nil {
		zone = time.UTC
	}
	days := map[calendar.Date]pricehistory.Price{}
	add := func(at time.Time, value decimal, currency figures.Currency, historical bool) {
		price := pricehistory.Price{
			Close:         currency.Whole(value.Number).Value,
			Currency:      currency.ISO(),
			SplitAdjusted: historical,
			Source:        from,
		}
		// Midnight UTC is a bare date, which in New York would be the day before.
		if at.Equal(at.Truncate(24 * time.Hour)) {
			price.Day = calendar.DateOf(at.UTC())
			price.Source.AsOf = time.Time{}
		} else {
			price.Day = calendar.DateOf(at.In(zone))
			price.Source.AsOf = at
		}
		begun := price.Day <= calendar.DateOf(from.RetrievedAt.Add(news.ClockSkew).In(zone))
		if begun && price.Close.IsPos() && price.Currency != "" &&
			!price.Source.AsOf.Before(days[price.Day].Source.AsOf) {
			days[price.Day] = price
		}
	}
	for _, p := range r.Prices {
		add(p.ObservedAt.Time, p.Close, cmp.Or(p.Currency, r.Currency), true)
	}
	if r.Price.Known {
		add(from.Dated(), r.Price, r.Currency, false)
	}
	return slices.SortedFunc(maps.Values(days), func(a, b pricehistory.Price) int { return cmp.Compare(a.Day, b.Day) })
}

// stories keeps those about the symbol. Their direction stays uncertain: words are no evidence of it.
func (r result) stories(all []story, from source.Provenance) (events []news.Event) {
	isSymbol := func(symbol string) bool { return strings.EqualFold(symbol, r.Symbol) }
	for _, s := range all {
		from.URL = s.URL
		from.AsOf = time.Time{}
		event, usable := upstream.Story(s.Headline, s.Summary, cmp.Or(s.Publisher, "Yahoo Finance"),
			s.PublishedAt.Time, from)
		event.Type = news.TypeNamed(strings.ToUpper(s.EventType))
		event.Direction = news.Uncertain
		if usable && (isSymbol(s.IssuerSymbol) || slices.ContainsFunc(s.RelatedSymbols, isSymbol)) {
			events = append(events, event)
		}
	}
	return events
}

// snapshot drops the institutional total, which is neither FII nor DII, and a pledge that has no basis.
func (o ownership) snapshot(from source.Provenance) shareholding.Snapshot {
	from.AsOf = time.Time{}
	s := shareholding.Snapshot{
		PeriodEnd:    calendar.DateOf(o.PeriodEnd.Time),
		Promoter:     o.PromoterHoldingPercent.Pointer(),
		FPI:          o.FiiFpiPercent.Pointer(),
		DII:          o.DiiPercent.Pointer(),
		PublicRetail: o.PublicRetailPercent.Pointer(),
		Source:       from,
	}
	basis := shareholding.PledgeBasis(strings.ToUpper(strings.TrimSpace(o.PromoterPledgeBasis)))
	if o.PromoterPledgePercent.Known && basis != "" {
		if basis != shareholding.OfPromoterHolding && basis != shareholding.OfTotalShares {
			basis = shareholding.OtherBasis
		}
		s.Pledges = []shareholding.Pledge{{Percent: o.PromoterPledgePercent.Value, Basis: basis}}
	}
	return s
}
