package acquire

import (
	"cmp"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/research/shareholding"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/source"
)

func recordsOf(e acquisition.Evidence) records {
	sent := func(e news.Event) event {
		return event{
			e.Headline, e.Summary, e.Publisher, e.Type, e.Direction, e.Duration, e.Quantified, origin(e.Source),
		}
	}
	r := records{
		Facts: each(e.Facts, func(f facts.Fact) fact {
			return fact{f.Metric, f.PeriodEnd, f.PeriodType, f.Basis, f.Value, f.Unit, f.Derived, origin(f.Source)}
		}),
		Snapshots: each(e.Snapshots, func(s facts.Snapshot) snapshot {
			return snapshot{s.Metric, s.Value, s.Text, s.Unit, origin(s.Source)}
		}),
		Prices: each(e.Prices, func(p market.Price) price {
			return price{
				cmp.Or(p.Source.AsOf, p.Day.Time()), p.Day, p.Close, p.Currency, p.SplitAdjusted, origin(p.Source),
			}
		}),
		Splits: each(e.Splits, func(s market.Split) split { return split{s.Day, s.New, s.Old, origin(s.Source)} }),
		Dividends: each(e.Dividends, func(d market.Dividend) dividend {
			return dividend{d.Day, d.Amount, d.Currency, origin(d.Source)}
		}),
		News:   each(e.News, sent),
		Events: each(e.Events, sent),
		Shareholding: each(e.Shareholding, func(s shareholding.Snapshot) pattern {
			return pattern{
				s.PeriodEnd, s.Promoter, s.FPI, s.ForeignInstitutions, s.DII, s.MutualFunds, s.Insurance, s.Government,
				s.PublicRetail,
				s.Pledges, origin(s.Source),
			}
		}),
	}
	for _, p := range e.Profiles {
		r.Profile = &profile{p.Name, p.Sector, p.Industry, p.Description, origin(p.Source)}
	}
	return r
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
		Prices: each(r.Prices, func(p price) market.Price {
			return market.Price{
				Day:           p.Day,
				Close:         p.Close,
				Currency:      p.Currency,
				SplitAdjusted: p.SplitAdjusted,
				Source:        p.provenance(),
			}
		}),
		Splits: each(r.Splits, func(s split) market.Split {
			return market.Split{Day: s.Day, New: s.New, Old: s.Old, Source: s.provenance()}
		}),
		Dividends: each(r.Dividends, func(d dividend) market.Dividend {
			return market.Dividend{Day: d.Day, Amount: d.Amount, Currency: d.Currency, Source: d.provenance()}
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
