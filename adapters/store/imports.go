package store

import (
	"strings"
	"time"

	"github.com/uptrace/bun"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/access"
	"agent-gateway/domain/shared/calendar"
)

// importRow is a ledger.Import as its table holds it.
type importRow struct {
	bun.BaseModel `bun:"table:imports"`

	UserID      access.UserID
	ID          ledger.ImportID
	File        string
	Format      string
	Institution string
	Kind        ledger.FileKind
	// Segments are joined by commas.
	Segments   string
	PeriodFrom calendar.Date
	PeriodTo   calendar.Date
	ClientID   string
	Answers    ledger.Answers `bun:"type:json"`
	Digest     string
	ImportedAt time.Time
	UndoneAt   bun.NullTime
	ledger.Counts
}

func newImportRow(owner access.UserID, imported ledger.Import) *importRow {
	var segments []string
	for _, segment := range imported.Origin.Segments {
		segments = append(segments, string(segment))
	}
	return &importRow{
		UserID:      owner,
		ID:          imported.ID,
		File:        imported.File,
		Format:      imported.Format,
		Institution: imported.Origin.Institution,
		Kind:        imported.Origin.Kind,
		Segments:    strings.Join(segments, ","),
		PeriodFrom:  imported.Origin.Period.From,
		PeriodTo:    imported.Origin.Period.To,
		ClientID:    imported.ClientID,
		Answers:     imported.Answers,
		Digest:      imported.Digest,
		ImportedAt:  imported.ImportedAt,
		UndoneAt:    bun.NullTime{Time: imported.UndoneAt},
		Counts:      imported.Counts,
	}
}

func (row importRow) toImport() ledger.Import {
	origin := ledger.Origin{
		Institution: row.Institution,
		Kind:        row.Kind,
		Period:      calendar.Span{From: row.PeriodFrom, To: row.PeriodTo},
	}
	if row.Segments != "" {
		for segment := range strings.SplitSeq(row.Segments, ",") {
			origin.Segments = append(origin.Segments, ledger.Segment(segment))
		}
	}
	return ledger.Import{
		ID:         row.ID,
		File:       row.File,
		Format:     row.Format,
		Origin:     origin,
		ClientID:   row.ClientID,
		Answers:    row.Answers,
		Digest:     row.Digest,
		ImportedAt: row.ImportedAt.UTC(),
		UndoneAt:   row.UndoneAt.UTC(),
		Counts:     row.Counts,
	}
}
