package acquisition

import (
	"cmp"
	"time"

	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/research/shareholding"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/pricehistory"
	"agent-gateway/domain/shared/source"
)

// Accepted returns what may be stored of a provider's evidence, in one scale and spelling.
// Every record is stamped with that provider, so none can claim another's authority.
func (e Evidence) Accepted(from source.Provider, of instrument.Instrument, now time.Time, imported bool) Evidence {
	in := intake{from: from, of: of, now: now, imported: imported}
	return Evidence{
		Facts:        kept(e.Facts, in.fact),
		Snapshots:    kept(e.Snapshots, in.snapshot),
		Profiles:     kept(e.Profiles, in.profile),
		Prices:       kept(e.Prices, in.price),
		Splits:       kept(e.Splits, in.split),
		Dividends:    kept(e.Dividends, in.dividend),
		News:         news.Current(kept(e.News, in.event), now),
		Events:       news.Published(kept(e.Events, in.event), now),
		Shareholding: kept(e.Shareholding, in.shareholding),
	}
}

// intake checks one answer's records. Each method tidies a record in place, and reports whether it may be stored.
type intake struct {
	from     source.Provider
	of       instrument.Instrument
	now      time.Time
	imported bool
}

// stamp refuses a record that is dated in the future, since it would outrank every later filing.
func (in intake) stamp(p *source.Provenance) bool {
	p.Provider = in.from
	p.Imported = in.imported
	if p.RetrievedAt.IsZero() || p.RetrievedAt.After(in.now) {
		p.RetrievedAt = in.now
	}
	latest := in.now.Add(24 * time.Hour)
	return !p.PublishedAt.After(latest) && !p.AsOf.After(latest)
}

// hasBegun allows tomorrow's UTC date, which is already today in some zones.
func (in intake) hasBegun(day calendar.Date) bool {
	return !day.IsZero() && day <= calendar.DateOf(in.now.UTC())+1
}

func (in intake) fact(f *facts.Fact) bool {
	*f = f.Normalised()
	return in.stamp(&f.Source) && in.hasBegun(f.PeriodEnd)
}

func (in intake) snapshot(s *facts.Snapshot) bool {
	s.Value, s.Unit = facts.InWholeUnits(s.Value, s.Unit)
	return in.stamp(&s.Source)
}

func (in intake) profile(p *facts.Profile) bool { return in.stamp(&p.Source) }

func (in intake) price(p *pricehistory.Price) bool {
	p.Close, p.Currency = facts.InWholeUnits(p.Close, cmp.Or(p.Currency, in.of.Currency))
	return in.stamp(&p.Source) && in.hasBegun(p.Day) && p.Close.IsPos() && p.Currency == in.of.Currency
}

func (in intake) split(s *pricehistory.Split) bool {
	inEffect := !s.Day.IsZero() && s.Day <= pricehistory.SessionOf(in.of).Day(in.now)
	return in.stamp(&s.Source) && inEffect && s.New.IsPos() && s.Old.IsPos()
}

func (in intake) dividend(d *pricehistory.Dividend) bool {
	return in.stamp(&d.Source) && in.hasBegun(d.Day)
}

func (in intake) event(e *news.Event) bool {
	e.Type = news.TypeNamed(string(e.Type))
	e.Direction = cmp.Or(e.Direction, news.Uncertain)
	e.Resolution = "" // only the operator resolves an event
	return in.stamp(&e.Source) && e.Headline != ""
}

func (in intake) shareholding(s *shareholding.Snapshot) bool {
	return in.stamp(&s.Source) && in.hasBegun(s.PeriodEnd)
}

// kept passes a copy of each record to accept, which may change it, and returns the accepted copies.
func kept[T any](records []T, accept func(*T) bool) []T {
	accepted := make([]T, 0, len(records))
	for _, record := range records {
		if accept(&record) {
			accepted = append(accepted, record)
		}
	}
	return accepted
}
