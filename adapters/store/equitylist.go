package store

import (
	"context"
	"maps"
	"slices"

	"github.com/uptrace/bun"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
)

// equityListDay returns the day of the stored list of equities, or zero if no whole one is stored.
func equityListDay(ctx context.Context, tx bun.Tx) (calendar.Date, error) {
	var companies int
	var newest calendar.Date
	err := tx.QueryRowContext(ctx, "SELECT count(*), max(day) FROM admissions").Scan(&companies, &newest)
	return market.EquityListDay(companies, newest), err
}

// withdrawAdmissions drops the companies that a whole list of equities lacks, unless the stored list is newer.
func withdrawAdmissions(ctx context.Context, tx bun.Tx, admitted map[string]calendar.Date) (int, error) {
	if len(admitted) == 0 {
		return 0, nil
	}
	day := market.EquityListDay(len(admitted), slices.Max(slices.Collect(maps.Values(admitted))))
	storedDay, err := equityListDay(ctx, tx)
	if err != nil || day.IsZero() || day < storedDay {
		return 0, err
	}
	dropped, err := scanAll(ctx, tx, func(symbol *string) []any { return []any{symbol} },
		"SELECT symbol FROM admissions WHERE symbol NOT IN (?)", among(slices.Collect(maps.Keys(admitted))))
	if err != nil {
		return 0, err
	}
	none := textRecords{}
	for _, symbol := range dropped {
		none[symbol] = ""
	}
	table := admissionTable(nil)
	if err := table.kind().keepVersions(ctx, tx, func() textRecords { return none }); err != nil {
		return 0, err
	}
	return len(dropped), deleteKeys(ctx, tx, table.name, []string{"symbol"}, dropped)
}

func admissionTable(admitted map[string]calendar.Date) referenceTable {
	var rows [][]string
	for symbol, day := range admitted {
		rows = append(rows, []string{symbol, day.String()})
	}
	return referenceTable{name: "admissions", columns: "symbol day", keys: 1, rows: rows}
}
