package ledger

// IsDismissal reports whether the event is a DECLARE row that names a type of event and states nothing of it.
// Such a row says that no event of that type is missing.
func (e *Event) IsDismissal() bool {
	details := e.Details()
	if e.Type != Declare || details.AppliesTo == "" {
		return false
	}
	bare := Details{AppliesTo: details.AppliesTo, Note: details.Note, Currency: details.Currency}
	return *details == bare && e.STTPaid == Unknown && e.Label == ""
}

// Dismisses reports whether the event is a dismissal of that type of event.
func (e *Event) Dismisses(missing Type) bool {
	return e.IsDismissal() && e.Details().AppliesTo == missing
}
