package thesis

import "agent-gateway/domain/shared/instrument"

// Subject is the company that a thesis or a dossier is about. Its JSON form is stored.
// The id alone would not do: an export may be restored where the same listing has another.
type Subject struct {
	InstrumentID instrument.ID   `json:"global_instrument_id,omitempty"`
	Market       string          `json:"market"`
	Symbol       string          `json:"symbol"`
	Name         string          `json:"name,omitempty"`
	ISIN         instrument.ISIN `json:"isin,omitempty"`
}

// SubjectOf returns the instrument as a Subject.
func SubjectOf(i instrument.Instrument) Subject {
	listing := i.Listing()
	return Subject{InstrumentID: i.ID, Market: listing.Market, Symbol: listing.Symbol, Name: i.Name, ISIN: i.ISIN}
}

// Listing reads NSE:INFY.
func (s Subject) Listing() string {
	return instrument.Listing{Market: s.Market, Symbol: s.Symbol}.String()
}

// Is reports whether both are the same listing. A renamed company is still itself.
// A company that has taken over another's ticker is not that other.
func (s Subject) Is(other Subject) bool {
	switch {
	case s.InstrumentID != "" && s.InstrumentID == other.InstrumentID:
		return true
	case s.Market != other.Market:
		return false
	case s.ISIN != "" && s.ISIN == other.ISIN:
		return true
	}
	anotherShare := s.ISIN != "" && other.ISIN != "" && s.ISIN.Lineage() != other.ISIN.Lineage()
	return s.Symbol != "" && s.Symbol == other.Symbol && !anotherShare
}
