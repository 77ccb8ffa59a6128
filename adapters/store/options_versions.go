package store

import (
	"cmp"
	"context"
	"strconv"
	"strings"

	"github.com/uptrace/bun"

	"agent-gateway/domain/options/chains"
)

func keepOptionVersions(ctx context.Context, tx bun.Tx, published chains.Published) error {
	err := chainKind.keepVersions(ctx, tx, func() textRecords {
		records := textRecords{}
		for _, c := range published.Chains {
			key := keyOf(c.Underlying, strconv.FormatInt(c.ObservedAt.Unix(), 10), c.Source)
			records[key] = keyOf(key, c.Spot.String(), toRecord(c))
		}
		return records
	})
	if err != nil {
		return err
	}
	return expiryKind.keepVersions(ctx, tx, func() textRecords { return expiryRecords(published.Expiries) })
}

// chainKind has a row of option_chains as its record. The first to be stored stays.
var chainKind = recordKind{
	name:  "option_chains",
	merge: func(held, _ string) string { return held },
	read: func(ctx context.Context, tx bun.Tx, keys []string) (textRecords, error) {
		records := textRecords{}
		for _, key := range keys {
			parts := strings.Split(key, "\t")
			found, err := scanAll(ctx, tx, func(cells *string) []any { return []any{cells} },
				"SELECT spot || '\t' || chain FROM option_chains WHERE "+chainKey, parts[0], parts[1], parts[2])
			if err != nil {
				return nil, err
			}
			if len(found) > 0 {
				records[key] = keyOf(key, found[0])
			}
		}
		return records, nil
	},
	write: chainTable.kind().write,
}

var chainTable = referenceTable{name: "option_chains", columns: "underlying observed_at source spot chain", keys: 3}

// expiryKind merges as insertOptions does.
var expiryKind = recordKind{
	name:  "option_expiries",
	merge: mergeExpiries,
	read: func(ctx context.Context, tx bun.Tx, keys []string) (textRecords, error) {
		held, err := readExpiries(ctx, tx, firstParts(keys))
		var all []chains.Expiry
		for _, expiries := range held {
			all = append(all, expiries...)
		}
		return expiryRecords(all), err
	},
	write: func(ctx context.Context, tx bun.Tx, records textRecords) error {
		if err := deleteKeys(ctx, tx, "option_expiries", []string{"underlying", "expiry"}, records.keys()); err != nil {
			return err
		}
		var expiries []chains.Expiry
		for _, record := range records {
			if record != "" {
				expiries = append(expiries, fromRecord[chains.Expiry](record))
			}
		}
		return insertOptions(ctx, tx, nil, expiries)
	},
}

func mergeExpiries(held, stated string) string {
	merged := fromRecord[chains.Expiry](held)
	later := fromRecord[chains.Expiry](stated)
	merged.Monthly = merged.Monthly || later.Monthly
	merged.ListedOn = max(merged.ListedOn, later.ListedOn)
	merged.Final = cmp.Or(merged.Final, later.Final)
	return toRecord(merged)
}

func expiryRecords(expiries []chains.Expiry) textRecords {
	records := textRecords{}
	for _, e := range expiries {
		records[keyOf(e.Underlying, e.Date.String())] = toRecord(e)
	}
	return records
}
