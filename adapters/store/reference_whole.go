package store

import (
	"context"
	"slices"
	"strings"

	"github.com/uptrace/bun"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
)

// withdrawNotices drops the notices that a whole list no longer has.
func withdrawNotices(ctx context.Context, tx bun.Tx, data market.Data) (withdrawn int, err error) {
	if len(data.Whole) == 0 {
		return 0, nil
	}
	table := noticeTable(data.Notices)
	stated := table.records()
	speaksFor, err := symbolsSpokenFor(ctx, tx, data)
	if err != nil {
		return 0, err
	}
	isWithdrawn := func(key string) bool {
		parts := strings.Split(key, "\t")
		exDate, _ := calendar.ParseDate(parts[1])
		notice := market.Notice{Symbol: parts[0], ExDate: exDate, List: parts[3]}
		return stated[key] == "" && speaksFor(notice.Symbol, notice.List) && isWithin(notice, data.Whole)
	}
	held, err := withdrawnKeys(ctx, tx, isWithdrawn,
		"SELECT symbol || '\t' || CAST(ex_date AS TEXT) || '\t' || purpose || '\t' || list FROM action_notices")
	if err != nil {
		return 0, err
	}
	// A notice that an earlier list has withdrawn must stay away if that list is undone.
	tracked, err := withdrawnKeys(ctx, tx, isWithdrawn,
		"SELECT record_key FROM reference_versions WHERE kind = 'action_notices' AND import_id = 0")
	if err != nil {
		return 0, err
	}
	none := textRecords{}
	for _, key := range slices.Concat(held, tracked) {
		none[key] = ""
	}
	if err := table.kind().keepVersions(ctx, tx, func() textRecords { return none }); err != nil {
		return 0, err
	}
	return len(held), deleteKeys(ctx, tx, table.name, strings.Fields(table.columns)[:table.keys], held)
}

func isWithin(notice market.Notice, lists []market.Coverage) bool {
	return slices.ContainsFunc(lists, func(whole market.Coverage) bool {
		isOfSymbol := whole.Symbol == "" || whole.Symbol == notice.Symbol
		return isOfSymbol && whole.List == notice.List && whole.Has(notice.ExDate)
	})
}

func withdrawnKeys(ctx context.Context, tx bun.Tx, isWithdrawn func(key string) bool, query string) ([]string, error) {
	keys, err := scanAll(ctx, tx, func(key *string) []any { return []any{key} }, query)
	return slices.DeleteFunc(keys, func(key string) bool { return !isWithdrawn(key) }), err
}

// symbolsSpokenFor says whose notices a list may withdraw. A saved list of the main board can go back years, and has
// neither the funds nor the companies that have left NSE since. It speaks only for those that it names or NSE lists.
func symbolsSpokenFor(ctx context.Context, tx bun.Tx, data market.Data) (func(symbol, list string) bool, error) {
	if !data.Saved {
		return func(string, string) bool { return true }, nil
	}
	equities, err := scanAll(ctx, tx, func(symbol *string) []any { return []any{symbol} },
		`SELECT symbol FROM admissions
		UNION SELECT old_symbol FROM symbol_changes JOIN admissions ON symbol = new_symbol`)
	spokenFor := map[string]bool{}
	for _, symbol := range equities {
		spokenFor[symbol] = true
	}
	for _, notice := range data.Notices {
		spokenFor[notice.Symbol] = true
	}
	return func(symbol, list string) bool {
		return spokenFor[symbol] || len(equities) == 0 || list != market.MainBoard
	}, err
}
