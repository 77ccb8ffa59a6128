package ledger

import (
	"cmp"
	"slices"
	"strings"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
)

// ListedAction is a corporate action that an exchange announced, or that Yahoo's prices show.
type ListedAction struct {
	Security *Security
	market.Notice
	market.Terms
	// Outcomes says what became of it in each account that held the security, if it alters lots.
	Outcomes map[AccountID]Outcome
}

// Outcome is what became of a listed action in one account.
type Outcome string

// The outcomes.
const (
	Applied    Outcome = "APPLIED"
	Entered    Outcome = "ENTERED"
	Dismissed  Outcome = "DISMISSED"
	Unresolved Outcome = "UNRESOLVED"
	Upcoming   Outcome = "UPCOMING"
)

// Ratio is zero for an action without terms.
func (a *ListedAction) Ratio() Ratio {
	if !a.Stated() {
		return Ratio{}
	}
	if a.Kind == market.KindSplit {
		// A split is announced by face values: from 10 to 2 is 5:1.
		if each := money.Scale(a.New, money.Int(1), a.Old); each.Equal(each.Trunc(0)) {
			return Ratio{New: each.Trunc(0), Old: money.Int(1)}
		}
	}
	return Ratio{New: a.New, Old: a.Old}
}

// Types lists the events that can record the action, the likeliest first.
func (a *ListedAction) Types() []Type {
	return map[market.Kind][]Type{
		market.KindSplit:            {Split},
		market.KindBonus:            {Bonus},
		market.KindRecount:          {Split, Bonus, Demerger},
		market.KindDemerger:         {Demerger},
		market.KindMerger:           {Merger},
		market.KindScheme:           {Demerger, Merger, Split, Bonus},
		market.KindCapitalReduction: {Split, ReturnOfCapital, Buyback},
		market.KindReturnOfCapital:  {ReturnOfCapital},
	}[a.Kind]
}

// window is the days on which people date the action: its ex-date, record date, or the day that the shares arrived.
func (a *ListedAction) window() market.Span {
	if a.Kind == market.KindDemerger || a.Kind == market.KindMerger || a.Kind == market.KindScheme {
		return market.Span{From: a.ExDate - 15, To: a.ExDate + 90}
	}
	return market.Span{From: a.ExDate - 7, To: a.ExDate + 45}
}

func (a *ListedAction) event(account AccountID) *Event {
	e := &Event{
		Account: account, Key: listedKey + a.Security.Name() + "|" + a.ExDate.String() + "|" + string(a.Kind),
		Date: a.ExDate, Type: a.Types()[0], Symbol: a.Security.Name(), Security: a.Security,
	}
	e.Give(Particulars{Ratio: a.Ratio(), Note: "From " + a.Publisher() + ": " + a.Purpose})
	return e
}

// FromList reports whether the event is a listed action, which no import holds.
func (e *Event) FromList() bool { return strings.HasPrefix(e.Key, listedKey) }

const listedKey = "listed|"

// listedActions reads a security's notices, keeping each action once however often it was published.
func (s *Security) listedActions() (actions []*ListedAction) {
	for _, notice := range s.Official.Notices {
		for _, terms := range notice.Terms() {
			at := len(actions) - 1
			for at >= 0 && actions[at].ExDate == notice.ExDate && actions[at].Kind != terms.Kind {
				at--
			}
			switch {
			case at < 0 || actions[at].ExDate != notice.ExDate ||
				!terms.Kind.AltersLots() && actions[at].Purpose != notice.Purpose:
				actions = append(actions, &ListedAction{Security: s, Notice: notice, Terms: terms})
			case !actions[at].Ratio().same(Ratio{New: terms.New, Old: terms.Old}):
				// A revision, but nothing says which row is the later.
				actions[at].New = money.Zero
				actions[at].Old = money.Zero
			}
		}
	}
	// Yahoo counts only where NSE is silent, since it also adjusts for rights issues.
	return slices.DeleteFunc(slices.Clone(actions), func(a *ListedAction) bool {
		return a.Kind == market.KindRecount && (s.Official.Market == market.NSE && s.Official.Covers(a.ExDate) ||
			slices.ContainsFunc(actions, func(b *ListedAction) bool {
				return b.Kind != a.Kind && b.Kind != market.KindDividend &&
					max(a.ExDate-b.ExDate, b.ExDate-a.ExDate) <= 7
			}))
	})
}

// takeListedActions fills l.Listed, and marks the days on which each security's unit changed.
func (l *Ledger) takeListedActions(today calendar.Date) {
	for _, s := range l.Securities {
		for _, a := range s.listedActions() {
			if a.ExDate > s.firstOn {
				l.Listed = append(l.Listed, a)
			}
			if a.ExDate > today || !a.Kind.AltersLots() || a.Kind == market.KindReturnOfCapital {
				continue
			}
			s.recounts = append(s.recounts, a.ExDate)
			if a.Kind == market.KindSplit && !slices.ContainsFunc(s.splits, a.window().Has) {
				s.splits = append(s.splits, a.ExDate)
				s.noteSplit(a.ExDate, a.Ratio())
			}
		}
	}
	slices.SortStableFunc(l.Listed, func(a, b *ListedAction) int {
		return cmp.Or(cmp.Compare(a.ExDate, b.ExDate), cmp.Compare(a.Security.index, b.Security.index),
			cmp.Compare(b.Kind, a.Kind))
	})
}

// WhatToEnter tells the user how to resolve an action without terms.
func (a *ListedAction) WhatToEnter() string {
	start := a.ExDate.String() + "," + string(a.Types()[0]) + "," + a.Security.Name()
	row := map[Type]string{
		Demerger: "date,type,symbol,to_symbol,ratio,cost_share and the row " + start +
			",NEW_SYMBOL,NEW:OLD,PERCENT_OF_COST, from the company's notice to shareholders",
		Merger:          "date,type,symbol,to_symbol,ratio and the row " + start + ",NEW_SYMBOL,NEW:OLD",
		Split:           "date,type,symbol,ratio and the row " + start + ",NEW:OLD",
		Bonus:           "date,type,symbol,ratio and the row " + start + ",NEW:HELD",
		ReturnOfCapital: "date,type,symbol,price and the row " + start + ",RUPEES_PER_UNIT",
	}[a.Types()[0]]
	if a.Kind == market.KindRecount {
		row += " (or BONUS with NEW:HELD, if it was a bonus issue)"
	}
	return "Import a ledger CSV with the header " + row +
		". If it changed nothing for you, use the header date,type,symbol,applies_to and the row " +
		a.ExDate.String() + ",DECLARE," + a.Security.Name() + "," + string(a.Types()[0]) + "."
}

type holder struct {
	account AccountID
	units   money.Decimal
	// restatedThrough is zero unless the broker has restated every lot.
	restatedThrough calendar.Date
}

func (b *Book) holdersOf(s *Security) (holders []holder) {
	for _, p := range b.positions[s.index] {
		for i := range p.Lots {
			at := slices.IndexFunc(holders, func(h holder) bool { return h.account == p.Account })
			if at < 0 {
				at = len(holders)
				holders = append(holders, holder{account: p.Account, restatedThrough: Forever})
			}
			holders[at].units = holders[at].units.Add(p.Lots[i].Quantity)
			holders[at].restatedThrough = min(holders[at].restatedThrough, p.Lots[i].Origin.Given().RestatedThrough)
		}
	}
	return holders
}
