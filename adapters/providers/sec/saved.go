package sec

import (
	"time"

	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/source"
)

// SavedFiles is the ports.SavedFileReader for the SEC's company facts and its list of tickers.
type SavedFiles struct{}

// ReadSaved recognises a file by its keys.
func (SavedFiles) ReadSaved(content []byte, now time.Time) (file acquisition.SavedFile, recognised bool, err error) {
	text := upstream.SavedText(content)
	switch {
	case upstream.HasKeys(text, "cik", "entityName", "facts"):
		file, err = savedFacts(text, now)
	case upstream.HasKeys(text, "cik_str", "ticker"):
		var list tickerList
		file.Kind = "SEC list of tickers"
		err = upstream.DecodeSaved(file.Kind, text, &list)
		file.List = list.identities()
	default:
		return file, false, nil
	}
	return file, true, err
}

func savedFacts(text []byte, now time.Time) (acquisition.SavedFile, error) {
	file := acquisition.SavedFile{Kind: "SEC company facts file"}
	var company companyFacts
	err := upstream.DecodeSaved(file.Kind, text, &company)
	if err != nil {
		return file, err
	}
	file.Subject = instrument.Identity{
		Provider: source.SEC,
		Symbol:   company.CIK.String(),
		Name:     upstream.Text(company.EntityName, upstream.MaxName),
	}
	if file.Evidence.Facts, err = company.statements(now); err != nil {
		return file, fault.New(fault.Invalid, "this %s is damaged: %s; save it again", file.Kind, err)
	}
	return file, nil
}
