package instrument

import (
	"time"

	"agent-gateway/domain/shared/source"
)

// ID is the UUID of a canonical instrument.
type ID string

// Region chooses the providers that research an instrument.
type Region string

// The regions.
const (
	India  Region = "INDIA"
	USA    Region = "USA"
	Europe Region = "EUROPE"
)

// Regions lists them all.
var Regions = []Region{India, USA, Europe}

// Instrument is one listing of a security. Only the operator creates one or maps it; providers never do.
type Instrument struct {
	ID ID
	// Symbol is the exchange's ticker, without any provider's suffix.
	Symbol string
	Name   string
	ISIN   ISIN
	// Exchange is a family name (see ExchangeFamily), or empty for a US ticker whose exchange is not yet known.
	Exchange string
	// Currency is the ISO code that it trades in: GBP, never pence.
	Currency string
	Region   Region
	// Mappings holds verified mappings only.
	Mappings map[source.Provider]Mapping
}

// Mapping is a provider's verified name for an instrument.
type Mapping struct {
	// Symbol is RELIANCE at NSE, RELIANCE.NS at Yahoo, SAP.XETRA at EODHD, and the ten-digit CIK at the SEC.
	Symbol     string
	VerifiedAt time.Time
	// Listed says that the operator vouched for it by importing the provider's list.
	Listed bool
}

// Identity is what a provider says of one of its symbols. What it does not say is empty.
type Identity struct {
	Provider source.Provider
	// Symbol is spelt as in Mapping.
	Symbol string
	// Ticker is the exchange's symbol, where the provider gives it: AAPL beside a CIK.
	Ticker string
	Name   string
	ISIN   ISIN
	// Exchange is in the provider's own spelling.
	Exchange string
	// Currency is an ISO code: pence are reported as GBP.
	Currency string
}
