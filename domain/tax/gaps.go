package tax

import (
	"cmp"
	"maps"
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Reason says what is missing.
type Reason uint8

// The reasons, in the order in which they are best fixed.
const (
	CorporateActionUnresolved Reason = iota
	UnmatchedSell
	HistoryIncomplete
	UnclassifiedInstrument
	STTUnknown
	AcquisitionUnknown
	FMVMissing
	FXRateMissing
	CorporateActionsUnchecked
	SlabRateUnknown
	reasonCount
)

var reasonNames = [reasonCount]string{
	CorporateActionUnresolved: "CORPORATE_ACTION_UNRESOLVED",
	UnmatchedSell:             "UNMATCHED_SELL",
	HistoryIncomplete:         "HISTORY_INCOMPLETE",
	UnclassifiedInstrument:    "UNCLASSIFIED_INSTRUMENT",
	STTUnknown:                "STT_UNKNOWN",
	AcquisitionUnknown:        "ACQUISITION_UNKNOWN",
	FMVMissing:                "FMV_MISSING",
	FXRateMissing:             "FX_RATE_MISSING",
	CorporateActionsUnchecked: "CORPORATE_ACTIONS_UNCHECKED",
	SlabRateUnknown:           "SLAB_RATE_UNKNOWN",
}

func (r Reason) String() string { return reasonNames[r] }

// reasons is a set.
type reasons uint16

func (rs *reasons) add(r Reason)     { *rs |= 1 << r }
func (rs reasons) has(r Reason) bool { return rs&(1<<r) != 0 }

// Gap is one missing thing for one security in one account, or else an earlier Year that is unresolved.
type Gap struct {
	Reason   Reason
	Account  ledger.AccountID
	Security *ledger.Security
	// Events are the rows that lack something, in the order met.
	Events []*ledger.Event
	// Quantity is the units affected.
	Quantity money.Decimal
	// Doubt is the first one behind the gap, if the ledger raised it.
	Doubt *ledger.Doubt
	// Unchecked spans the days that no list of corporate actions covers.
	Unchecked ledger.Span
	Year      calendar.FinancialYear
	// OwnLosses says that only that Year's own losses are unknown, so stating them is enough.
	OwnLosses bool
}

type holding struct {
	account  ledger.AccountID
	security *ledger.Security
}

type gapKey struct {
	holding
	reason Reason
}

type gapSet map[gapKey]*Gap

func (set gapSet) note(
	reason Reason, account ledger.AccountID, security *ledger.Security, lacking *ledger.Event, quantity money.Decimal,
) *Gap {
	key := gapKey{holding{account, security}, reason}
	gap := set[key]
	if gap == nil {
		gap = &Gap{Reason: reason, Account: account, Security: security}
		set[key] = gap
	}
	if lacking != nil && !slices.Contains(gap.Events[max(0, len(gap.Events)-2):], lacking) {
		gap.Events = append(gap.Events, lacking)
	}
	gap.Quantity = gap.Quantity.Add(quantity)
	return gap
}

func (set gapSet) noteGain(g *Gain, l *ledger.Ledger) {
	if g.Lot.FromTradebook && !g.Intraday {
		set.noteUnchecked(g, l)
	}
	for reason := range reasonCount {
		if g.gaps == 0 {
			return
		}
		if !g.gaps.has(reason) {
			continue
		}
		sale := g.Sale.Event
		security := sale.Security
		lacking := sale
		_, saleConverts := l.TaxRate(sale, sale.Date)
		switch {
		case reason == FMVMissing:
			security = g.Lot.Security2018()
		case reason == AcquisitionUnknown, reason == FXRateMissing && saleConverts:
			lacking = g.Lot.Origin
		case reason == FXRateMissing:
			_, converts := l.TaxRate(g.Lot.Origin, g.Lot.AcquiredOn)
			if !converts && !g.Lot.Cost.IsZero() {
				set.note(reason, sale.Account, security, g.Lot.Origin, money.Zero)
			}
		}
		set.note(reason, sale.Account, security, lacking, g.Lot.Quantity)
	}
}

// noteUnchecked is for a lot from a tradebook, which never shows a bonus or a split.
// Open-ended funds are on no exchange's list, and their statements show what happened.
func (set gapSet) noteUnchecked(g *Gain, l *ledger.Ledger) {
	sale := g.Sale.Event
	days, unchecked := l.Unchecked(sale.Security, ledger.Span{From: g.Lot.AcquiredOn + 1, To: sale.Date})
	if !unchecked || sale.Security.Listed == ledger.No {
		return
	}
	gap := set.note(CorporateActionsUnchecked, sale.Account, sale.Security, sale, g.Lot.Quantity)
	gap.Unchecked = ledger.Span{
		From: min(cmp.Or(gap.Unchecked.From, days.From), days.From),
		To:   max(gap.Unchecked.To, days.To),
	}
}

func (set gapSet) sorted(l *ledger.Ledger) []*Gap {
	return slices.SortedFunc(maps.Values(set), func(a, b *Gap) int {
		return cmp.Or(
			cmp.Compare(a.Reason, b.Reason),
			cmp.Compare(a.Security.Name(), b.Security.Name()),
			cmp.Compare(a.Security.ISIN, b.Security.ISIN),
			cmp.Compare(l.Account(a.Account).Name, l.Account(b.Account).Name),
		)
	})
}
