package instrument_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/shared/instrument"
)

func TestAListingIsReadInEverySpelling(t *testing.T) {
	for text, want := range map[string]string{
		"nse:infy": "NSE:INFY", "INFY.NS": "NSE:INFY", "M&M.ns": "NSE:M&M", "XETRA: SAP": "XETR:SAP", "SAP.DE": "XETR:SAP", "SAP.XETRA": "XETR:SAP",
		"NASDAQ:AAPL": "US:AAPL", "AAPL.US": "US:AAPL", "US:BRK.B": "US:BRK-B", "OCDO.L": "LSE:OCDO",
	} {
		listing, ok := instrument.ParseListing(text)
		assert.True(t, ok, text)
		assert.Equal(t, want, listing.String())
	}
	for _, text := range []string{"INFY", "BRK.B", "TSE:7203", "Apple Inc.", ".NS"} {
		_, ok := instrument.ParseListing(text)
		assert.False(t, ok, text)
	}
}

func TestAProviderContradictsByISINCurrencyOrExchange(t *testing.T) {
	known := instrument.New(instrument.Listing{Market: "NSE", Symbol: "KAVERI"})
	known.ISIN = "INEZ03Z01017"
	assert.Empty(t, known.Contradicts(instrument.Identity{ISIN: "INEZ03Z01025", Exchange: "NSI", Currency: "INR"}), "the ISIN after a split")
	assert.Contains(t, known.Contradicts(instrument.Identity{ISIN: "INEZ04Z01015"}), "ISIN")
	assert.Contains(t, known.Contradicts(instrument.Identity{Currency: "USD"}), "USD")
	assert.Contains(t, known.Contradicts(instrument.Identity{Exchange: "BOM"}), "BSE")

	american := instrument.New(instrument.Listing{Market: instrument.USMarket, Symbol: "KAV"})
	assert.Empty(t, american.Contradicts(instrument.Identity{Exchange: "NYQ", Currency: "USD"}))
	assert.NotEmpty(t, american.Contradicts(instrument.Identity{Exchange: "LSE", Currency: "USD"}))
}
