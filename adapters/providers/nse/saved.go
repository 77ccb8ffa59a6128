package nse

import (
	"bytes"
	"context"
	"net/url"
	"time"

	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/source"
)

// SavedFiles is the ports.SavedFileReader for NSE's XBRL filings, quotes and list of equities.
type SavedFiles struct{}

// ReadSaved recognises a filing by an element that only its kind has.
func (SavedFiles) ReadSaved(content []byte, now time.Time) (file acquisition.SavedFile, recognised bool, err error) {
	text := upstream.SavedText(content)
	isXBRL := bytes.Contains(text[:min(len(text), 4096)], []byte("http://www.xbrl.org/"))
	switch {
	case isXBRL && (bytes.Contains(text, []byte("/in-bse-shp")) || bytes.Contains(text, []byte(holdingPercent))):
		file, err = savedFiling("NSE shareholding pattern", text, now, readPattern)
	case isXBRL && (bytes.Contains(text, []byte("/in-bse-fin")) || bytes.Contains(text, []byte("/in-capmkt"))):
		file, err = savedFiling("NSE results filing", text, now, readResults)
	case upstream.HasKeys(text, "metaData", "tradeInfo", "isinCode"):
		file, err = savedQuote(text, now)
	case isXBRL || upstream.HasKeys(text):
		return file, false, nil
	default:
		file.Kind = equitiesKind
		file.List, recognised, err = readEquities(context.Background(), content)
		return file, recognised, err
	}
	return file, true, err
}

func savedFiling(kind string, text []byte, now time.Time, read reader) (acquisition.SavedFile, error) {
	file := acquisition.SavedFile{Kind: kind}
	f, err := parseFiling(text)
	if err != nil {
		return file, fault.New(fault.Invalid, "this %s is damaged: %s; save it again", kind, err)
	}
	file.Subject = f.subject()
	if file.Subject.Symbol == "" {
		return file, fault.New(fault.Invalid, "this %s names no symbol", kind)
	}
	// The file does not hold its own address; this page lists it.
	page := host + "/get-quotes/equity?symbol=" + url.QueryEscape(file.Subject.Symbol)
	if file.Evidence, err = read(f, source.NSE.Provenance(file.Subject.Symbol, page, now)); err != nil {
		return file, fault.New(fault.Invalid, "this %s cannot be used: %s", kind, err)
	}
	return file, nil
}

func savedQuote(text []byte, now time.Time) (acquisition.SavedFile, error) {
	file := acquisition.SavedFile{Kind: "NSE quote"}
	var response struct {
		quoteResponse
		quote // saved without its wrapper
	}
	if err := upstream.DecodeSaved(file.Kind, text, &response); err != nil {
		return file, err
	}
	q := response.quote
	if len(response.EquityResponse) > 0 {
		q = response.EquityResponse[0]
	}
	file.Subject = q.identity()
	if file.Subject.Symbol == "" {
		return file, fault.New(fault.Invalid, "this %s names no symbol", file.Kind)
	}
	file.Evidence = q.evidence(source.NSE.Provenance(file.Subject.Symbol, quoteURL(file.Subject.Symbol, "EQ"), now))
	return file, nil
}
