package ledger

import (
	"cmp"
	"slices"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
)

// HeldAction is a corporate action, listed or the user's own, as it concerns one account.
type HeldAction struct {
	Security           *Security
	Account            AccountID
	Outcome            Outcome
	Kind               market.Kind
	ExDate, RecordDate calendar.Date
	Ratio              Ratio
	// Units were held on the eve of ExDate.
	Units                              money.Decimal
	ToSymbol, Description, Source, Fix string
}

// ActionsOnHoldings returns the actions that changed lots or still might, and all that are announced for after today.
func (l *Ledger) ActionsOnHoldings(today calendar.Date) (held []HeldAction) {
	book := l.Follow(func(s *Security) bool { return len(s.Official.Notices) > 0 })
	for _, a := range l.Listed {
		book.Advance(a.ExDate - 1)
		for _, h := range book.holdersOf(a.Security) {
			action := HeldAction{
				Security:    a.Security,
				Account:     h.account,
				Outcome:     a.Outcomes[h.account],
				Kind:        a.Kind,
				ExDate:      a.ExDate,
				RecordDate:  a.RecordDate,
				Ratio:       a.Ratio(),
				Units:       h.units,
				Description: a.Purpose,
				Source:      a.Publisher(),
			}
			if a.ExDate > today {
				action.Outcome = Upcoming
			} else if action.Outcome == Unresolved {
				action.Fix = a.WhatToEnter()
			}
			if action.Outcome != "" && action.Outcome != Entered {
				held = append(held, action)
			}
		}
	}
	return append(held, l.ownActions(today)...)
}

func (l *Ledger) ownActions(today calendar.Date) (held []HeldAction) {
	book := l.Follow(func(s *Security) bool { return s.acted })
	for _, e := range book.ahead {
		if !e.Type.IsAction() && e.Type != ReturnOfCapital || e.FromList() {
			continue
		}
		book.Advance(e.Date - 1)
		for _, h := range book.holdersOf(e.Security) {
			given := e.Given()
			action := HeldAction{
				Security:    e.Security,
				Account:     h.account,
				Outcome:     Applied,
				Kind:        market.Kind(e.Type),
				ExDate:      e.Date,
				Ratio:       given.Ratio,
				Units:       h.units,
				ToSymbol:    cmp.Or(given.ToSymbol, string(given.ToISIN)),
				Description: given.Note,
				Source:      "ledger",
			}
			if e.Date > today {
				action.Outcome = Upcoming
			} else if e.Type == Demerger && !given.CostShareGiven {
				action.Outcome = Unresolved
				action.Fix = "Import a ledger CSV with the header date,type,symbol,applies_to,cost_share and the row " +
					e.Date.String() + ",DECLARE," + e.Security.Name() + ",DEMERGER,PERCENT_OF_COST."
			}
			repeated := slices.ContainsFunc(held, func(a HeldAction) bool {
				return a.ExDate == e.Date && a.Security == e.Security && a.Account == h.account &&
					a.Kind == action.Kind && a.ToSymbol == action.ToSymbol
			})
			if (e.Account == EveryAccount || e.Account == h.account) && !repeated {
				held = append(held, action)
			}
		}
	}
	return held
}

// ActionsCheckedThrough returns the last day that NSE's main list, or the user's word on every security, covers.
func (l *Ledger) ActionsCheckedThrough() calendar.Date {
	if covered := l.Reference.ActionsCovered; len(covered) > 0 {
		return max(l.actionsChecked, covered[len(covered)-1].To)
	}
	return l.actionsChecked
}

// UncheckedLots is Unchecked for the days before day on which the position held units that a broker's
// record of an Indian exchange trade brought. Such records never show corporate actions.
func (l *Ledger) UncheckedLots(p *Position, day calendar.Date) (Span, bool) {
	since := Forever
	for i := range p.Lots {
		if p.Lots[i].Origin.FromBroker() {
			since = min(since, p.Lots[i].AcquiredOn)
		}
	}
	if p.Security.Listed != Yes || p.Security.Currency != Rupees {
		return Span{}, false
	}
	return l.Unchecked(p.Security, Span{From: since + 1, To: day - 1})
}
