package actions

import (
	"slices"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
)

// narrowRestatements works out which splits a broker has already applied to old purchases.
//
// Some brokers restate a purchase for every split up to the day of the download, but do not print that day.
// It lies between the file's last row and the day when the file was saved, which copying moves on.
// The file does print the ISIN of the day of the download, and a split changes the ISIN.
func (r *Result) narrowRestatements() {
	mayIncludeSplit := func(e *ledger.Event) bool {
		return e.Type == ledger.Buy && !e.Details().RestatedThrough.IsZero() && len(r.unitsOf(e.Security).Splits) > 0
	}
	if !slices.ContainsFunc(r.Ledger.Events, mayIncludeSplit) {
		return
	}
	lastRowOf := map[ledger.ImportID]calendar.Date{}
	lastTradeUnder := map[instrument.ISIN]calendar.Date{}
	for _, e := range r.Ledger.Events {
		lastRowOf[e.Import] = e.Date
		if e.FromTradebook() {
			lastTradeUnder[e.ISIN] = e.Date
		}
	}

	events := slices.Clone(r.Ledger.Events)
	for i, e := range events {
		if !mayIncludeSplit(e) {
			continue
		}
		splits := slices.Compact(slices.Sorted(slices.Values(r.unitsOf(e.Security).Splits)))
		certainly, atMost := splitsInISIN(e, splits)
		certainly = max(certainly, lastRowOf[e.Import], lastTradeUnder[e.ISIN])

		details := *e.Details()
		details.RestatedThrough = min(details.RestatedThrough, max(certainly, atMost))
		events[i] = new(*e)
		events[i].SetDetails(details)

		unclear := calendar.Span{From: certainly + 1, To: details.RestatedThrough}
		if at := slices.IndexFunc(splits, unclear.Has); at >= 0 {
			r.raiseSplitMayBeInFile(events[i], splits[at])
		}
	}
	r.Ledger = r.Ledger.WithEvents(events)
}

// splitsInISIN returns the days through which the purchase's ISIN certainly, and at most, reflects the splits.
func splitsInISIN(e *ledger.Event, splits []calendar.Date) (certainly, atMost calendar.Date) {
	var own, later market.Listing
	for _, listing := range e.Security.Official.Listings {
		// A share's serial number only rises. A fund's ISINs have no order but that of their days.
		switch {
		case listing.ISIN == e.ISIN:
			own = listing
		case e.ISIN.IsFund() && own.ISIN != "", !e.ISIN.IsFund() && listing.ISIN > e.ISIN:
			later = listing
		}
	}
	if later.ISIN == "" {
		return own.SeenOn, ledger.Forever
	}
	// Each split renumbers the ISIN once, so count back from the later ISIN to the first split that this one lacks.
	splitsInLater, _ := slices.BinarySearch(splits, later.SeenOn+1)
	firstLacking := splitsInLater - e.ISIN.Renumberings(later.ISIN)
	if firstLacking < 0 {
		return own.SeenOn, ledger.Forever
	}
	eve := splits[firstLacking] - 1
	return eve, eve
}

// raiseSplitMayBeInFile raises one gap for a holding, however many of its purchases are unclear.
func (r *Result) raiseSplitMayBeInFile(purchase *ledger.Event, split calendar.Date) {
	if slices.ContainsFunc(r.Gaps, func(g *gap.Gap) bool { return g.HoldingID() == purchase.HoldingID() }) {
		return
	}
	r.unitsOf(purchase.Security).StopPrices(split)
	r.Gaps = append(r.Gaps, &gap.Gap{
		Code:     gap.SplitMayBeInFile,
		Account:  purchase.Account,
		Security: purchase.Security,
		Date:     split,
		Event:    purchase,
		Quantity: purchase.Quantity,
	})
}
