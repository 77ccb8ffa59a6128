package acquire

import (
	"cmp"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/research/shareholding"
	"agent-gateway/domain/shared/pricehistory"
	"agent-gateway/domain/shared/source"
)

func recordsOf(e acquisition.Evidence) records {
	r := records{
		Facts:        each(e.Facts, sentFact),
		Snapshots:    each(e.Snapshots, sentSnapshot),
		Prices:       each(e.Prices, sentPrice),
		Splits:       each(e.Splits, sentSplit),
		Dividends:    each(e.Dividends, sentDividend),
		News:         each(e.News, sentEvent),
		Events:       each(e.Events, sentEvent),
		Shareholding: each(e.Shareholding, sentPattern),
	}
	for _, p := range e.Profiles {
		r.Profile = &profile{
			Name:        p.Name,
			Sector:      p.Sector,
			Industry:    p.Industry,
			Description: p.Description,
			origin:      origin(p.Source),
		}
	}
	return r
}

func sentFact(f facts.Fact) fact {
	return fact{
		Metric:     f.Metric,
		PeriodEnd:  f.PeriodEnd,
		PeriodType: f.PeriodType,
		Basis:      f.Basis,
		Value:      f.Value,
		Unit:       f.Unit,
		Derived:    f.Derived,
		origin:     origin(f.Source),
	}
}

func sentSnapshot(s facts.Snapshot) snapshot {
	return snapshot{Metric: s.Metric, Value: s.Value, Text: s.Text, Unit: s.Unit, origin: origin(s.Source)}
}

func sentPrice(p pricehistory.Price) price {
	return price{
		ObservedAt:    cmp.Or(p.Source.AsOf, p.Day.Time()),
		Day:           p.Day,
		Close:         p.Close,
		Currency:      p.Currency,
		SplitAdjusted: p.SplitAdjusted,
		origin:        origin(p.Source),
	}
}

func sentSplit(s pricehistory.Split) split {
	return split{Day: s.Day, New: s.New, Old: s.Old, origin: origin(s.Source)}
}

func sentDividend(d pricehistory.Dividend) dividend {
	return dividend{Day: d.Day, Amount: d.Amount, Currency: d.Currency, origin: origin(d.Source)}
}

func sentEvent(e news.Event) event {
	return event{
		Headline:   e.Headline,
		Summary:    e.Summary,
		Publisher:  e.Publisher,
		Type:       e.Type,
		Direction:  e.Direction,
		Duration:   e.Duration,
		Quantified: e.Quantified,
		origin:     origin(e.Source),
	}
}

func sentPattern(s shareholding.Snapshot) pattern {
	return pattern{
		PeriodEnd:    s.PeriodEnd,
		Promoter:     s.Promoter,
		FPI:          s.FPI,
		Foreign:      s.ForeignInstitutions,
		DII:          s.DII,
		MutualFunds:  s.MutualFunds,
		Insurance:    s.Insurance,
		Government:   s.Government,
		PublicRetail: s.PublicRetail,
		Pledges:      s.Pledges,
		origin:       origin(s.Source),
	}
}

func (o origin) provenance() source.Provenance { return source.Provenance(o) }

func (r records) evidence() acquisition.Evidence {
	received := func(e event) news.Event {
		return news.Event{
			Headline:   e.Headline,
			Summary:    e.Summary,
			Publisher:  e.Publisher,
			Type:       e.Type,
			Direction:  e.Direction,
			Duration:   e.Duration,
			Quantified: e.Quantified,
			Source:     e.provenance(),
		}
	}
	e := acquisition.Evidence{
		Facts: each(r.Facts, func(f fact) facts.Fact {
			return facts.Fact{
				Metric:     f.Metric,
				PeriodEnd:  f.PeriodEnd,
				PeriodType: f.PeriodType,
				Basis:      f.Basis,
				Value:      f.Value,
				Unit:       f.Unit,
				Derived:    f.Derived,
				Source:     f.provenance(),
			}
		}),
		Snapshots: each(r.Snapshots, func(s snapshot) facts.Snapshot {
			return facts.Snapshot{Metric: s.Metric, Value: s.Value, Text: s.Text, Unit: s.Unit, Source: s.provenance()}
		}),
		Prices: each(r.Prices, func(p price) pricehistory.Price {
			return pricehistory.Price{
				Day:           p.Day,
				Close:         p.Close,
				Currency:      p.Currency,
				SplitAdjusted: p.SplitAdjusted,
				Source:        p.provenance(),
			}
		}),
		Splits: each(r.Splits, func(s split) pricehistory.Split {
			return pricehistory.Split{Day: s.Day, New: s.New, Old: s.Old, Source: s.provenance()}
		}),
		Dividends: each(r.Dividends, func(d dividend) pricehistory.Dividend {
			return pricehistory.Dividend{Day: d.Day, Amount: d.Amount, Currency: d.Currency, Source: d.provenance()}
		}),
		News:   each(r.News, received),
		Events: each(r.Events, received),
		Shareholding: each(r.Shareholding, func(p pattern) shareholding.Snapshot {
			return shareholding.Snapshot{
				PeriodEnd:           p.PeriodEnd,
				Promoter:            p.Promoter,
				FPI:                 p.FPI,
				ForeignInstitutions: p.Foreign,
				DII:                 p.DII,
				MutualFunds:         p.MutualFunds,
				Insurance:           p.Insurance,
				Government:          p.Government,
				PublicRetail:        p.PublicRetail,
				Pledges:             p.Pledges,
				Source:              p.provenance(),
			}
		}),
	}
	if p := r.Profile; p != nil {
		e.Profiles = []facts.Profile{
			{Name: p.Name, Sector: p.Sector, Industry: p.Industry, Description: p.Description, Source: p.provenance()},
		}
	}
	return e
}
