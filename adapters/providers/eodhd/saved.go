package eodhd

import (
	"time"

	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/source"
)

// SavedFiles is the ports.SavedFileReader for EODHD's fundamentals.
type SavedFiles struct{}

// ReadSaved recognises a file by its keys.
func (SavedFiles) ReadSaved(content []byte, now time.Time) (file acquisition.SavedFile, recognised bool, err error) {
	text := upstream.SavedText(content)
	if !upstream.HasKeys(text, "General", "Code", "CurrencyCode") {
		return file, false, nil
	}
	file.Kind = "EODHD fundamentals file"
	var f fundamentals
	if err := upstream.DecodeSaved(file.Kind, text, &f); err != nil {
		return file, true, err
	}
	if f.General.Code == "" {
		return file, true, fault.New(fault.Invalid, "this %s names no symbol under General.Code", file.Kind)
	}
	file.Subject = f.General.identity()
	symbol := file.Subject.Symbol
	file.Evidence = f.evidence(source.EODHD.Provenance(symbol, apiURL("fundamentals", symbol), now))
	return file, true, nil
}
