package ledger

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/tax/law"
)

// offExchange reports whether a class rules out being an Indian exchange's or AMFI's security.
func offExchange(label string) bool {
	class := instrument.ClassOf(label)
	return class == instrument.ForeignEquity || class == instrument.UnlistedEquity || class == instrument.VDA
}

// consult fills in what the security's own rows leave open.
func (s *Security) consult(directory *market.Directory) {
	known := market.Known{Symbol: s.Symbol, SymbolOn: s.symbolOn, ISINs: s.isins, Exchange: s.firstExchange}
	if s.tied != "" {
		known.ISINs = []instrument.ISIN{s.tied}
	}
	if s.NameOnly {
		known.Symbol = ""
	}
	if s.Currency != Rupees {
		known.Currency = s.Currency
	} else if s.Derivative || len(known.ISINs) == 0 && slices.ContainsFunc(s.Labels, offExchange) {
		return
	}
	s.Official = directory.Profile(known)
	if s.Official.HasCloses() {
		s.closes = sync.OnceValue(s.Official.Closes)
	}
	latest := s.Official.Latest()
	s.takeNames(latest)
	s.ELSS = s.ELSS || market.IsELSS(latest.Category)
	class := market.ClassOfCategory(latest.Category)
	if class != instrument.Unclassified && len(s.StatedClasses()) == 0 {
		s.Class = class
	} else if len(s.Labels) == 0 {
		s.Class = cmp.Or(s.Class, s.ISIN.Class())
	}
	switch {
	case s.Listed != Unknown || s.Class == instrument.UnlistedEquity:
	case latest.Symbol != "" || market.IsETF(latest.Category):
		s.Listed = Yes
	case market.IsOpenEnded(latest.Category):
		s.Listed = No
	}
}

func (s *Security) takeNames(latest market.Listing) {
	s.ISIN = cmp.Or(s.ISIN, latest.ISIN, s.tied)
	if s.Official.Market == market.NSE &&
		(latest.Symbol != "" && !s.ISIN.IsFund() || slices.Contains(s.Official.Symbols, s.Symbol)) {
		s.Symbol = s.Official.Symbols[0]
	}
	s.NameOnly = s.NameOnly && s.ISIN == ""
	for _, name := range append([]string{string(s.ISIN), string(latest.ISIN), strings.ToUpper(latest.Name)},
		s.Official.Symbols...) {
		if name != "" {
			s.alias(name)
		}
	}
}

// takeValue2018 needs the listed actions. The value is of a unit as then held, so it is
// no use if the user's rows bear a later ISIN and nothing says how the unit has changed.
func (s *Security) takeValue2018() {
	value := s.Official.Value2018()
	if !s.FMV2018.IsZero() || s.fmvDiffers || value.Value.IsZero() {
		return
	}
	if len(s.isins) == 0 || slices.Contains(s.isins, value.ISIN) || s.splitsAfter(law.ValuationDay) > 0 {
		s.FMV2018 = value.Value
		s.FMVSource = value.Source
	}
}

func (s *Security) splitsAfter(day calendar.Date) (count int) {
	for _, split := range s.splits {
		if split > day {
			count++
		}
	}
	return count
}

// watchRenumbering stops market prices where the exchange has since given the share a new ISIN, as it does
// at a split, on days that nothing accounts for: the price may be that of a smaller unit than the ledger counts.
func (l *Ledger) watchRenumbering(s *Security, today calendar.Date) {
	held := s.ISIN
	heldOn := s.isinOn
	at := slices.IndexFunc(s.Official.Listings, func(l market.Listing) bool { return l.SeenOn >= s.firstOn })
	if len(s.isins) == 0 && at >= 0 {
		// Rows with only a symbol were of whatever ISIN it had while they were held.
		held = s.Official.Listings[at].ISIN
		heldOn = s.Official.Listings[at].SeenOn
	}
	since := heldOn
	later := instrument.ISIN("")
	for _, listing := range s.Official.Listings {
		if listing.ISIN == held {
			since = max(since, listing.SeenOn)
			later = ""
		} else if listing.SeenOn > heldOn && !slices.Contains(s.isins, listing.ISIN) &&
			(listing.ISIN > held || held.IsFund()) {
			later = listing.ISIN
		}
	}
	if later == "" || heldOn.IsZero() || held.Renumberings(later) <= s.splitsAfter(heldOn) {
		return
	}
	if gap, unchecked := l.Unchecked(s, Span{From: since + 1, To: today}); unchecked {
		s.stopPrices(gap.From)
	}
}

func (s *Security) stopPrices(from calendar.Date) {
	s.PricesStopOn = min(cmp.Or(s.PricesStopOn, from), from)
}
