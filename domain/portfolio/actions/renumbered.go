package actions

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
)

// stopPricesOfRenumberedShares is for a share to which the exchange has since given a new ISIN, as it does at a split,
// on days that no list covers. Its later prices may be those of a smaller unit than the ledger counts.
func (r *Result) stopPricesOfRenumberedShares(today calendar.Date) {
	for _, s := range r.Ledger.Securities {
		held, heldOn := isinHeld(s)
		newer, lastUnchanged := newerISIN(s, held, heldOn)
		units := r.unitsOf(s)
		if newer == "" || heldOn.IsZero() || held.Renumberings(newer) <= units.SplitsAfter(heldOn) {
			continue
		}
		days, unchecked := r.Ledger.UncheckedDays(s, ledger.Span{From: lastUnchanged + 1, To: today})
		if unchecked {
			units.StopPrices(days.From)
		}
	}
}

// isinHeld returns the ISIN under which the ledger last knew the security, and the day when it did.
func isinHeld(s *ledger.Security) (instrument.ISIN, calendar.Date) {
	listings := s.Official.Listings
	at := slices.IndexFunc(listings, func(listing market.Listing) bool { return listing.SeenOn >= s.Rows.FirstOn })
	if len(s.Rows.ISINs) == 0 && at >= 0 {
		// Rows with only a symbol were of whatever ISIN it had while they were held.
		return listings[at].ISIN, listings[at].SeenOn
	}
	return s.ISIN, s.Rows.LastISINOn
}

// newerISIN returns the latest ISIN that the lists give and no row does, and the last day known under the one held.
func newerISIN(
	s *ledger.Security, held instrument.ISIN, heldOn calendar.Date,
) (newer instrument.ISIN, lastUnchanged calendar.Date) {
	lastUnchanged = heldOn
	for _, listing := range s.Official.Listings {
		// A share's serial number only rises. A fund's ISINs have no order but that of their days.
		isLater := listing.SeenOn > heldOn && (listing.ISIN > held || held.IsFund())
		switch {
		case listing.ISIN == held:
			lastUnchanged = max(lastUnchanged, listing.SeenOn)
			newer = ""
		case isLater && !slices.Contains(s.Rows.ISINs, listing.ISIN):
			newer = listing.ISIN
		}
	}
	return newer, lastUnchanged
}
