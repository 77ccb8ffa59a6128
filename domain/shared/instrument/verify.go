package instrument

import (
	"cmp"
	"fmt"
	"maps"
	"time"

	"agent-gateway/domain/shared/source"
)

// Contradicts says how a provider's identity differs from the instrument, or returns "" if it does not.
func (i Instrument) Contradicts(said Identity) string {
	venue, known := ExchangeNamed(said.Exchange)
	switch {
	case i.ISIN != "" && said.ISIN != "" && i.ISIN.Lineage() != said.ISIN.Lineage():
		return fmt.Sprintf("its ISIN is %s, not %s", said.ISIN, i.ISIN)
	case said.Currency != "" && said.Currency != i.Currency:
		return fmt.Sprintf("it trades in %s, not %s", said.Currency, i.Currency)
	case i.Region == USA && (!known || venue.Region == USA):
		return "" // a company keeps its ticker when it moves between American exchanges
	case said.Exchange != "" && ExchangeFamily(said.Exchange) != i.Exchange:
		return fmt.Sprintf("it trades on %s, not %s", ExchangeFamily(said.Exchange), i.Listing().Market)
	}
	return ""
}

// Mapped returns the instrument with a mapping to an identity that does not contradict it, and its blanks filled.
func (i Instrument) Mapped(said Identity, now time.Time, listed bool) Instrument {
	i.Mappings = maps.Clone(i.Mappings)
	i.Mappings[said.Provider] = Mapping{Symbol: said.Symbol, VerifiedAt: now, Listed: listed}
	i.Name = cmp.Or(i.Name, said.Name)
	i.ISIN = cmp.Or(i.ISIN, said.ISIN)
	if said.Provider == source.NSE {
		i.ISIN = cmp.Or(said.ISIN, i.ISIN) // the exchange knows the ISIN that followed a split
	}
	if said.Provider == source.Yahoo && i.Region == USA && said.Exchange != "" {
		i.Exchange = ExchangeFamily(said.Exchange) // Yahoo's answers are checked against it
	}
	return i
}
