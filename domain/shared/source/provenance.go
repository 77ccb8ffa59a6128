package source

import "time"

// Provenance travels with every stored record. A time that the provider does not give is zero.
type Provenance struct {
	Provider Provider
	// Symbol is the provider's name for the instrument.
	Symbol string
	// URL is the filing or response, and never holds a token or crumb.
	URL string
	// Field is the provider's own name for the value: an XBRL tag, a JSON key.
	Field string
	// Tool and Adapter are the MCP tool that answered, and the version of the code that read it.
	Tool, Adapter string
	// AsOf is the moment that a price or ratio describes.
	AsOf time.Time
	// PublishedAt is when the filing came out. Of two filings, the later restates the earlier.
	PublishedAt time.Time
	RetrievedAt time.Time
	// Confidence runs from 0 to 1. Zero means that the provider gave none.
	Confidence float64
	// Imported marks what was read from a saved file.
	Imported bool
}

// Provenance returns that of a response which the provider gave for a symbol, read at now.
func (p Provider) Provenance(symbol, url string, now time.Time) Provenance {
	return Provenance{Provider: p, Symbol: symbol, URL: url, RetrievedAt: now}
}

// Dated returns the time from which the record ages.
func (p Provenance) Dated() time.Time {
	switch {
	case !p.AsOf.IsZero():
		return p.AsOf
	case !p.PublishedAt.IsZero():
		return p.PublishedAt
	default:
		return p.RetrievedAt
	}
}
