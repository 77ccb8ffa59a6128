package acquisition

import (
	"cmp"
	"time"

	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/research/shareholding"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/source"
)

// Accepted returns what may be stored of a provider's evidence, in one scale and spelling.
// Every record is stamped with that provider, so none can claim another's authority.
func (e Evidence) Accepted(from source.Provider, of instrument.Instrument, now time.Time, imported bool) Evidence {
	tomorrow := calendar.DateOf(now.UTC()) + 1
	past := func(day calendar.Date) bool { return !day.IsZero() && day <= tomorrow }
	stamp := func(p *source.Provenance) bool {
		p.Provider = from
		p.Imported = imported
		if p.RetrievedAt.IsZero() || p.RetrievedAt.After(now) {
			p.RetrievedAt = now
		}
		// A date in the future would outrank every later filing.
		return !p.PublishedAt.After(now.Add(24*time.Hour)) && !p.AsOf.After(now.Add(24*time.Hour))
	}
	event := func(e *news.Event) bool {
		e.Type = news.TypeNamed(string(e.Type))
		e.Direction = cmp.Or(e.Direction, news.Uncertain)
		e.Resolution = ""
		return stamp(&e.Source) && e.Headline != ""
	}
	return Evidence{
		Facts: kept(e.Facts, func(f *facts.Fact) bool {
			*f = f.Normalised()
			return stamp(&f.Source) && past(f.PeriodEnd)
		}),
		Snapshots: kept(e.Snapshots, func(s *facts.Snapshot) bool {
			s.Value, s.Unit = facts.InWholeUnits(s.Value, s.Unit)
			return stamp(&s.Source)
		}),
		Profiles: kept(e.Profiles, func(p *facts.Profile) bool { return stamp(&p.Source) }),
		Prices: kept(e.Prices, func(p *market.Price) bool {
			p.Close, p.Currency = facts.InWholeUnits(p.Close, cmp.Or(p.Currency, of.Currency))
			return stamp(&p.Source) && past(p.Day) && p.Close.IsPos() && p.Currency == of.Currency
		}),
		Splits: kept(e.Splits, func(s *market.Split) bool {
			return stamp(&s.Source) && !s.Day.IsZero() && s.Day <= market.SessionOf(of).Day(now) &&
				s.New.IsPos() && s.Old.IsPos()
		}),
		Dividends: kept(e.Dividends, func(d *market.Dividend) bool { return stamp(&d.Source) && past(d.Day) }),
		News:      news.Current(kept(e.News, event), now),
		Events:    news.Published(kept(e.Events, event), now),
		Shareholding: kept(e.Shareholding, func(s *shareholding.Snapshot) bool {
			return stamp(&s.Source) && past(s.PeriodEnd)
		}),
	}
}

// kept returns copies of the records, as accept leaves them, that it accepts.
func kept[T any](records []T, accept func(*T) bool) []T {
	accepted := make([]T, 0, len(records))
	for _, record := range records {
		if accept(&record) {
			accepted = append(accepted, record)
		}
	}
	return accepted
}

// Size returns the number of records.
func (e Evidence) Size() int {
	return len(e.Facts) + len(e.Snapshots) + len(e.Profiles) + len(e.Prices) + len(e.Splits) + len(e.Dividends) +
		len(e.News) + len(e.Events) + len(e.Shareholding)
}
