// Package corrections applies the user's own rows to what statements say: a DECLARE row fills another row's blanks,
// and a MERGER row takes the place of the switch as which a registrar shows the merger.
package corrections

import (
	"cmp"
	"slices"

	"agent-gateway/domain/portfolio/ledger"
)

// Apply returns the ledger as the user has corrected it.
func Apply(l *ledger.Ledger) *ledger.Ledger {
	return replaceSwitchesWithMergers(fillDeclaredBlanks(l))
}

// fillDeclaredBlanks applies each DECLARE row with applies_to to that day's events of that type and security.
func fillDeclaredBlanks(l *ledger.Ledger) *ledger.Ledger {
	filled := l.WithEvents(slices.Clone(l.Events))
	for _, declaration := range filled.Events {
		if declaration.Type != ledger.Declare {
			continue
		}
		details := declaration.Details()
		if details.AppliesTo == "" || details.ActionsChecked {
			continue
		}
		day := filled.On(declaration.Date)
		for i, e := range day {
			sameAccount := declaration.AppliesIn(e.Account) || e.Account == ledger.EveryAccount
			if e.Type == details.AppliesTo && e.Security == declaration.Security && sameAccount {
				day[i] = withBlanksFilled(*e, declaration)
			}
		}
	}
	return filled
}

// withBlanksFilled overrules nothing that the event already says.
func withBlanksFilled(e ledger.Event, declaration *ledger.Event) *ledger.Event {
	own := *e.Details()
	declared := declaration.Details()
	if e.STT.IsZero() {
		e.STTPaid = cmp.Or(e.STTPaid, declaration.STTPaid)
	}
	own.Acquisition = cmp.Or(own.Acquisition, declared.Acquisition)
	if own.FXRate.IsZero() {
		own.FXRate = declared.FXRate
	}
	if !own.CostShareGiven {
		own.CostShare = declared.CostShare
		own.CostShareGiven = declared.CostShareGiven
	}
	e.SetDetails(own)
	return &e
}
