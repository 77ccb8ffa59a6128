package store

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/uptrace/bun"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
)

// recordKinds lists every kind of record that a reference import can state.
func (s *Store) recordKinds() []recordKind {
	kinds := []recordKind{closeKind, coverageKind, chainKind, expiryKind, s.instrumentKind()}
	for _, table := range referenceTables(market.Data{}) {
		kinds = append(kinds, table.kind())
	}
	return kinds
}

// firstParts returns the first part of each key, once.
func firstParts(keys []string) []string {
	firsts := nameSet{}
	for _, key := range keys {
		first, _, _ := strings.Cut(key, "\t")
		firsts.add(first)
	}
	return firsts.all()
}

// deleteKeys removes the rows that have those keys.
func deleteKeys(ctx context.Context, tx bun.Tx, table string, keyColumns, keys []string) error {
	statement := fmt.Sprintf("DELETE FROM %s WHERE %s = ?", table, strings.Join(keyColumns, " = ? AND "))
	for _, key := range keys {
		var parts []any
		for part := range strings.SplitSeq(key, "\t") {
			parts = append(parts, part)
		}
		if _, err := tx.ExecContext(ctx, statement, parts...); err != nil {
			return err
		}
	}
	return nil
}

// kind has a row of the table as its record, with tabs between the cells.
func (t referenceTable) kind() recordKind {
	return recordKind{
		name: t.name,
		merge: func(held, stated string) string {
			if t.isOutdated(strings.Split(stated, "\t"), strings.Split(held, "\t")) {
				return held
			}
			return stated
		},
		read: func(ctx context.Context, tx bun.Tx, keys []string) (textRecords, error) {
			held, err := t.held(ctx, tx, firstParts(keys))
			records := textRecords{}
			for key, row := range held {
				records[key] = strings.Join(row, "\t")
			}
			return records, err
		},
		write: func(ctx context.Context, tx bun.Tx, records textRecords) error {
			columns := strings.Fields(t.columns)
			if err := deleteKeys(ctx, tx, t.name, columns[:t.keys], records.keys()); err != nil {
				return err
			}
			var rows [][]any
			for _, record := range records {
				if record != "" {
					rows = append(rows, valuesOf(strings.Split(record, "\t"), columns))
				}
			}
			return insertAll(ctx, tx, t.name, columns, rows, "")
		},
	}
}

func (k closePageKey) recordKey() string {
	return keyOf(string(k.subject), strconv.Itoa(k.year), k.source)
}

// closeKind has the text of a closePage as its record. An import's version holds only the days that it states.
var closeKind = recordKind{
	name: "close_pages",
	merge: func(held, stated string) string {
		// Both count their days from 1 January, so the year does not matter.
		anyYear := closePageKey{year: 2000}
		prices := map[calendar.Date]money.Decimal{}
		for _, c := range (closePage{anyYear, stated}).series() {
			prices[c.Date] = c.Price
		}
		return closePage{anyYear, held}.merge(prices, &ledger.Counts{})
	},
	read: func(ctx context.Context, tx bun.Tx, keys []string) (textRecords, error) {
		pages, err := readClosePages(ctx, tx, firstParts(keys), 0)
		records := textRecords{}
		for _, page := range pages {
			records[page.recordKey()] = page.text
		}
		return records, err
	},
	write: func(ctx context.Context, tx bun.Tx, records textRecords) error {
		if err := deleteKeys(ctx, tx, "close_pages", closeColumns[:3], records.keys()); err != nil {
			return err
		}
		var rows [][]any
		for key, text := range records {
			if text != "" {
				rows = append(rows, valuesOf(append(strings.Split(key, "\t"), text), closeColumns))
			}
		}
		return insertAll(ctx, tx, "close_pages", closeColumns, rows, "")
	},
}

// coverageKind has all the spans of one symbol in one list as its record.
var coverageKind = recordKind{
	name: "list_coverage",
	merge: func(held, stated string) string {
		spans := slices.Concat(fromRecord[[]calendar.Span](held), fromRecord[[]calendar.Span](stated))
		return toRecord(calendar.JoinSpans(spans))
	},
	read: func(ctx context.Context, tx bun.Tx, keys []string) (textRecords, error) {
		held, err := readCoverage(ctx, tx, "symbol = '' OR symbol IN (?)", among(firstParts(keys)))
		return coverageRecords(held), err
	},
	write: func(ctx context.Context, tx bun.Tx, records textRecords) error {
		if err := deleteKeys(ctx, tx, "list_coverage", coverageColumns[:2], records.keys()); err != nil {
			return err
		}
		var rows [][]any
		for key, record := range records {
			symbol, list, _ := strings.Cut(key, "\t")
			for _, span := range fromRecord[[]calendar.Span](record) {
				rows = append(rows, []any{symbol, list, span.From, span.To})
			}
		}
		return insertAll(ctx, tx, "list_coverage", coverageColumns, rows, "")
	},
}

func coverageRecords(coverage []market.Coverage) textRecords {
	spans := map[string][]calendar.Span{}
	for _, c := range coverage {
		key := keyOf(c.Symbol, c.List)
		spans[key] = append(spans[key], c.Span)
	}
	records := textRecords{}
	for key := range spans {
		records[key] = toRecord(calendar.JoinSpans(spans[key]))
	}
	return records
}

// toRecord writes a value of plain fields, which cannot fail.
func toRecord(value any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

// fromRecord reads what toRecord wrote. A blank record gives the zero value.
func fromRecord[T any](record string) (value T) {
	_ = json.Unmarshal([]byte(record), &value)
	return value
}
