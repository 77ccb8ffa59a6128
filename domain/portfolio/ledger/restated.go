package ledger

import (
	"fmt"
	"slices"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
)

// FromBroker reports whether a broker's list of trades, which cannot be trusted to show corporate actions,
// holds the event.
func (e *Event) FromBroker() bool {
	return e.Exchange != "" || e.Type == Buy && !e.Given().RestatedThrough.IsZero()
}

// boundRestatements settles which splits a broker has already applied to purchases. Its file prints no date:
// it was downloaded between its last row and the day when it was saved, which copying moves on.
// But it prints the ISIN of the day of the download, and a split changes the ISIN.
func (l *Ledger) boundRestatements() {
	var restated []*Event
	for _, e := range l.Events {
		if e.Type == Buy && len(e.Security.splits) > 0 && !e.Given().RestatedThrough.IsZero() {
			restated = append(restated, e)
		}
	}
	if len(restated) == 0 {
		return
	}
	lastRow := map[ImportID]calendar.Date{}
	lastUnder := map[instrument.ISIN]calendar.Date{}
	for _, e := range l.Events {
		lastRow[e.Import] = e.Date
		if e.FromBroker() {
			lastUnder[e.ISIN] = e.Date
		}
	}
	for _, e := range restated {
		splits := slices.Compact(slices.Sorted(slices.Values(e.Security.splits)))
		given := *e.Given()
		earliest, latest := e.downloadedBetween(splits)
		earliest = max(earliest, lastRow[e.Import], lastUnder[e.ISIN])
		given.RestatedThrough = min(given.RestatedThrough, max(earliest, latest))
		e.Give(given)
		if at := slices.IndexFunc(splits, market.Span{From: earliest + 1, To: given.RestatedThrough}.Has); at >= 0 {
			l.doubtRestatement(e, splits[at])
		}
	}
}

// downloadedBetween returns days through which the splits are certainly, and at most, in the purchase's ISIN.
func (e *Event) downloadedBetween(splits []calendar.Date) (earliest, latest calendar.Date) {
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
		return own.SeenOn, Forever
	}
	known, _ := slices.BinarySearch(splits, later.SeenOn+1)
	if first := known - e.ISIN.Renumberings(later.ISIN); first >= 0 {
		return splits[first] - 1, splits[first] - 1
	}
	return own.SeenOn, Forever
}

func (l *Ledger) doubtRestatement(e *Event, split calendar.Date) {
	if slices.ContainsFunc(l.actionDoubts, func(d Doubt) bool {
		return d.Security == e.Security && d.Account == e.Account
	}) {
		return
	}
	e.Security.stopPrices(split)
	l.actionDoubts = append(l.actionDoubts, Doubt{
		Kind: ActionUnresolved, Account: e.Account, Security: e.Security, Date: split, Event: e, Quantity: e.Quantity,
		Why: fmt.Sprintf("Nothing shows whether the broker's file was downloaded after the split of %s, "+
			"and so has it already. "+
			"Run agent-gateway refresh, or import a later bhavcopy: the ISIN settles it.", split),
	})
}
