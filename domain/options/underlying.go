package options

import (
	"maps"
	"slices"
	"strings"

	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/instrument"
)

// indexSymbols are NSE's indices with derivatives, under their published names.
var indexSymbols = map[string]string{
	"NIFTY50": "NIFTY", "NIFTYBANK": "BANKNIFTY", "NIFTYFINANCIALSERVICES": "FINNIFTY",
	"NIFTYMIDCAPSELECT": "MIDCPNIFTY", "NIFTYNEXT50": "NIFTYNXT50",
}

// UnderlyingOf reads a symbol as people type it: "Bank Nifty", "Nifty 50", "reliance", "RELIANCE.NS".
// One that is listed abroad keeps its market, as in US:AAPL.
func UnderlyingOf(text string) string {
	name := strings.ToUpper(strings.Join(strings.Fields(text), ""))
	if symbol, known := indexSymbols[name]; known {
		return symbol
	}
	listing, placed := instrument.ParseListing(name)
	if placed && instrument.New(listing).Region == instrument.India {
		return listing.Symbol
	} else if placed {
		return listing.Market + ":" + listing.Symbol
	}
	return name
}

// IsIndex reports whether the underlying is one of NSE's indices.
func IsIndex(underlying string) bool {
	return slices.Contains(slices.Collect(maps.Values(indexSymbols)), underlying)
}

// On returns the part of the book that is on one underlying. One that it never traded is an error, not an empty answer.
func (b *Book) On(underlying string) (*Book, error) {
	part := &Book{AsOf: b.AsOf}
	traded := map[string]bool{}
	for _, h := range b.Holds {
		traded[h.Underlying] = true
		if h.Underlying == underlying {
			part.Holds = append(part.Holds, h)
		}
	}
	if len(part.Holds) == 0 && len(traded) > 0 {
		names := slices.Sorted(maps.Keys(traded))
		return nil, fault.New(fault.NotFound, "the book has no contract on %q; it has: %s", underlying,
			strings.Join(names[:min(len(names), 40)], ", "))
	}
	part.open = slices.DeleteFunc(slices.Clone(b.open), func(h *Hold) bool { return h.Underlying != underlying })
	for _, f := range b.Fills {
		if f.Listing.Underlying == underlying {
			part.Fills = append(part.Fills, f)
		}
	}
	for _, t := range b.Trades {
		if t.Underlying == underlying {
			part.Trades = append(part.Trades, t)
		}
	}
	return part, nil
}
