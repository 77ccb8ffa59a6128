package ledger

import "cmp"

// applyDeclarations carries out the Declare events that speak of more than a security.
// One with ActionsChecked vouches that the ledger has every corporate action through its date.
// One with AppliesTo fills blanks in that day's events of that type and security; it overrules nothing.
func (l *Ledger) applyDeclarations() {
	for _, declared := range l.Events {
		if declared.Type != Declare {
			continue
		}
		given := declared.Given()
		switch {
		case given.ActionsChecked && declared.Security == nil:
			l.actionsChecked = max(l.actionsChecked, declared.Date)
		case given.ActionsChecked:
			declared.Security.actionsChecked = max(declared.Security.actionsChecked, declared.Date)
		case given.AppliesTo != "":
			for _, e := range l.On(declared.Date) {
				if e.Type == given.AppliesTo && e.Security == declared.Security && declared.reaches(e) {
					e.complete(declared)
				}
			}
		}
	}
}

// RowOf returns the row behind an event: for the sale of a fraction, its corporate action. A supposed sale has none.
func (l *Ledger) RowOf(e *Event) *Event {
	if e.Key == "" {
		return nil
	}
	for _, action := range l.On(e.Date) {
		if !action.Type.IsAction() {
			break
		}
		if action.Key == e.Key && action.Account == e.Account {
			return action
		}
	}
	return e
}

func (e *Event) reaches(other *Event) bool {
	return e.Account == EveryAccount || other.Account == EveryAccount || e.Account == other.Account
}

func (e *Event) complete(declared *Event) {
	p := *e.Given()
	given := declared.Given()
	if e.STT.IsZero() {
		e.STTPaid = cmp.Or(e.STTPaid, declared.STTPaid)
	}
	p.Acquisition = cmp.Or(p.Acquisition, given.Acquisition)
	if p.FXRate.IsZero() {
		p.FXRate = given.FXRate
	}
	if !p.CostShareGiven {
		p.CostShare = given.CostShare
		p.CostShareGiven = given.CostShareGiven
	}
	e.Give(p)
}
