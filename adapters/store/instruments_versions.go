package store

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/uptrace/bun"

	"agent-gateway/domain/shared/instrument"
	"agent-gateway/ports"
)

// instrumentKind has an instrument with its mappings as its record, and its id as the key.
func (s *Store) instrumentKind() recordKind {
	return recordKind{
		name:  "instruments",
		merge: func(_, stated string) string { return stated },
		read: func(ctx context.Context, tx bun.Tx, _ []string) (textRecords, error) {
			held, err := readInstruments(ctx, tx, ports.EveryInstrument, "")
			return instrumentRecords(held), err
		},
		write: s.restoreInstruments,
	}
}

func instrumentRecords(instruments []instrument.Instrument) textRecords {
	records := textRecords{}
	for _, i := range instruments {
		records[string(i.ID)] = toRecord(i)
	}
	return records
}

func (s *Store) restoreInstruments(ctx context.Context, tx bun.Tx, records textRecords) error {
	var restored []instrument.Instrument
	var removed []string
	for id, record := range records {
		if record == "" {
			removed = append(removed, id)
		} else {
			restored = append(restored, fromRecord[instrument.Instrument](record))
		}
	}
	if err := s.unlistInstruments(ctx, tx, removed); err != nil {
		return err
	}
	return saveInChunks(ctx, tx, restored)
}

// unlistInstruments removes them. One that has been researched loses only its mappings, so that the research stays.
func (s *Store) unlistInstruments(ctx context.Context, tx bun.Tx, ids []string) error {
	_, err := tx.ExecContext(ctx, "DELETE FROM instrument_mappings WHERE instrument_id IN (?)", among(ids))
	if err != nil {
		return err
	}
	_, err = tx.ExecContext(ctx, "UPDATE instruments SET revision = ? WHERE id IN (?)", rand.Int64(), among(ids))
	if err != nil {
		return err
	}
	shapes, err := s.shapes(ctx, tx)
	if err != nil {
		return err
	}
	statement := "DELETE FROM instruments WHERE id IN (?)"
	for _, table := range shapes {
		if slices.Contains(table.parents, "instruments") {
			statement += " AND NOT EXISTS (SELECT 1 FROM " + table.name + " WHERE instrument_id = instruments.id)"
		}
	}
	_, err = tx.ExecContext(ctx, statement, among(ids))
	return err
}
