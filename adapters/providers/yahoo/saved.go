package yahoo

import (
	"time"

	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
)

// SavedFiles is the ports.SavedFileReader for Yahoo's time series, charts, quotes and summaries.
type SavedFiles struct{}

// ReadSaved recognises a response by its outermost key.
func (SavedFiles) ReadSaved(content []byte, now time.Time) (file acquisition.SavedFile, recognised bool, err error) {
	text := upstream.SavedText(content)
	switch {
	case upstream.HasKeys(text, "timeseries", "result"):
		file, err = savedTimeSeries(text, now)
	case upstream.HasKeys(text, "quoteSummary", "result"):
		file, err = savedSummary(text, now)
	case upstream.HasKeys(text, "quoteResponse", "result"):
		file, err = savedQuote(text, now)
	case upstream.HasKeys(text, "chart", "result"):
		file, err = savedChart(text, now)
	default:
		return file, false, nil
	}
	if err == nil && file.Subject.Symbol == "" {
		err = fault.New(fault.Invalid, "this %s does not name one symbol; save the whole answer for a single symbol",
			file.Kind)
	}
	return file, true, err
}

func savedTimeSeries(text []byte, now time.Time) (acquisition.SavedFile, error) {
	file := acquisition.SavedFile{Kind: "Yahoo Finance time series"}
	var response timeSeriesResponse
	err := upstream.DecodeSaved(file.Kind, text, &response)
	if err != nil || len(response.Timeseries.Result) == 0 {
		return file, err
	}
	symbol := response.Timeseries.Result[0].symbol
	for _, s := range response.Timeseries.Result {
		if s.symbol != symbol {
			return file, nil
		}
	}
	file.Subject = instrument.Identity{Provider: source.Yahoo, Symbol: symbol}
	file.Evidence.Facts = response.facts(source.Yahoo.Provenance(symbol, timeSeriesURL(symbol), now))
	return file, nil
}

func savedSummary(text []byte, now time.Time) (acquisition.SavedFile, error) {
	file := acquisition.SavedFile{Kind: "Yahoo Finance summary"}
	var response summaryResponse
	err := upstream.DecodeSaved(file.Kind, text, &response)
	if err != nil || len(response.QuoteSummary.Result) != 1 {
		return file, err
	}
	s := response.QuoteSummary.Result[0]
	file.Subject = s.Price.identity(s.Price.Exchange)
	file.Evidence = s.evidence(source.Yahoo.Provenance(s.Price.Symbol, summaryURL(s.Price.Symbol), now))
	return file, nil
}

func savedQuote(text []byte, now time.Time) (acquisition.SavedFile, error) {
	file := acquisition.SavedFile{Kind: "Yahoo Finance quote"}
	var response quoteResponse
	err := upstream.DecodeSaved(file.Kind, text, &response)
	if err != nil || len(response.QuoteResponse.Result) != 1 {
		return file, err
	}
	q := response.QuoteResponse.Result[0]
	file.Subject = q.identity(q.Exchange)
	file.Evidence = q.evidence(source.Yahoo.Provenance(q.Symbol, quoteURL(q.Symbol), now))
	return file, nil
}

func savedChart(text []byte, now time.Time) (acquisition.SavedFile, error) {
	file := acquisition.SavedFile{Kind: "Yahoo Finance chart"}
	var response chartResponse
	err := upstream.DecodeSaved(file.Kind, text, &response)
	if err != nil || len(response.Chart.Result) != 1 {
		return file, err
	}
	c := response.Chart.Result[0]
	// Its closes allow for the splits up to the day it was saved, not up to today.
	saved := c.Meta.tradedAt()
	if !saved.IsZero() && saved.Before(now) {
		now = saved
	}
	file.Subject = c.identity()
	file.Evidence, err = c.history(source.Yahoo.Provenance(c.Meta.Symbol, chartURL(c.Meta.Symbol), now))
	if err != nil {
		return file, fault.New(fault.Invalid, "this %s cannot be used: %s; save one with interval=1d", file.Kind, err)
	}
	return file, nil
}
