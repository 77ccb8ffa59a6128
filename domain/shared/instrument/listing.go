package instrument

import (
	"regexp"
	"slices"
	"strings"

	"agent-gateway/domain/shared/source"
)

// USMarket stands for all American exchanges, on which a ticker names one security.
const USMarket = "US"

// Listing is a ticker and the market in which it is unique: an exchange family, or USMarket.
type Listing struct{ Market, Symbol string }

func (l Listing) String() string { return l.Market + ":" + l.Symbol }

var tickerShape = regexp.MustCompile(`^[A-Z0-9][A-Z0-9&._-]{0,29}$`)

// WellFormed reports whether the symbol could be a ticker.
func (l Listing) WellFormed() bool { return tickerShape.MatchString(l.Symbol) }

// ListingOn places a ticker on an exchange, named in any way.
// It is not ok for an exchange that research does not cover.
func ListingOn(exchange, symbol string) (listing Listing, ok bool) {
	symbol = strings.ToUpper(strings.TrimSpace(symbol))
	venue, ok := ExchangeNamed(exchange)
	if venue.Region == USA || alphanumerics(exchange) == USMarket {
		// A share class is BRK.B at brokers and BRK-B at every provider.
		return Listing{USMarket, strings.NewReplacer(".", "-", " ", "-").Replace(symbol)}, true
	}
	return Listing{venue.Family, symbol}, ok
}

// ParseListing reads a ticker that names its market: NSE:INFY, INFY.NS, SAP.XETRA or AAPL.US.
func ParseListing(text string) (Listing, bool) {
	if exchange, symbol, found := strings.Cut(text, ":"); found {
		return ListingOn(exchange, symbol)
	}
	dot := strings.LastIndexByte(text, '.')
	if dot < 1 {
		return Listing{}, false
	}
	suffix := strings.ToUpper(strings.TrimSpace(text[dot:]))
	i := slices.IndexFunc(exchanges, func(e Exchange) bool {
		return e.YahooSuffix == suffix || e.EODHDSuffix == suffix
	})
	if i < 0 {
		return Listing{}, false
	}
	return ListingOn(exchanges[i].Family, text[:dot])
}

// Listing returns the listing that a provider's symbol implies. A CIK without a ticker implies none.
func (i Identity) Listing() (Listing, bool) {
	switch i.Provider {
	case source.NSE:
		return ListingOn("NSE", i.Symbol)
	case source.SEC:
		listing, _ := ListingOn(USMarket, i.Ticker)
		return listing, i.Ticker != ""
	}
	if strings.Contains(i.Symbol, ".") {
		return ParseListing(i.Symbol)
	}
	return ListingOn(USMarket, i.Symbol)
}

// New returns an instrument for the listing, with no ID and no mappings yet.
func New(listing Listing) Instrument {
	added := Instrument{Symbol: listing.Symbol, Region: USA, Currency: "USD", Mappings: map[source.Provider]Mapping{}}
	if venue, ok := ExchangeNamed(listing.Market); ok {
		added.Exchange = venue.Family
		added.Region = venue.Region
		added.Currency = venue.Currency
	}
	return added
}

// Listing returns what tells the instrument from every other.
func (i Instrument) Listing() Listing {
	if i.Region == USA {
		return Listing{USMarket, i.Symbol}
	}
	return Listing{i.Exchange, i.Symbol}
}

// Venue returns the instrument's exchange. All American ones keep NYSE's hours.
func (i Instrument) Venue() Exchange {
	venue, ok := ExchangeNamed(i.Exchange)
	if !ok {
		venue, _ = ExchangeNamed("NYSE")
	}
	return venue
}

var legalForms = []string{
	"LIMITED", "LTD", "INC", "INCORPORATED", "CORP", "CORPORATION", "CO", "PLC", "AG", "SE", "NV", "SA", "AB", "THE",
}

// NameKey is the same for "Apple Inc." and "apple".
func NameKey(name string) string {
	var words []string
	for _, word := range strings.Fields(name) {
		word = alphanumerics(word)
		if word != "" && !slices.Contains(legalForms, word) {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// String writes "NSE:INFY (Infosys Limited)".
func (i Instrument) String() string {
	if i.Name == "" {
		return i.Listing().String()
	}
	return i.Listing().String() + " (" + i.Name + ")"
}
