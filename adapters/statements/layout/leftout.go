package layout

import (
	"fmt"
	"slices"

	"agent-gateway/adapters/statements/identity"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/ports"
)

// LeftOutRows gathers the rows of a file that cannot be read, and could move units or money.
type LeftOutRows struct {
	events  []ledger.Event
	ignored []ports.IgnoredRow
}

// Raise leaves a row out, and keeps it for reports to ask about. row comes from ledger.Event.AsLeftOut.
func (rows *LeftOutRows) Raise(row ledger.Event, why string) {
	rows.events = append(rows.events, row)
	rows.ignored = append(rows.ignored, ports.IgnoredRow{
		Row: int(row.Row),
		Why: why + "; the reports that it could alter will ask about it",
	})
}

// RaiseContract is Raise for a trade in a future or an option.
func (rows *LeftOutRows) RaiseContract(trade ledger.Event, name, why string) {
	description := fmt.Sprintf("%s %s %s", trade.Type, trade.Quantity.Abs(), name)
	rows.Raise(trade.AsLeftOut(ledger.ContractTrade, description), why)
}

// PlaceInOneAccount is for a file that turns out to need no placements.
func (rows *LeftOutRows) PlaceInOneAccount() {
	for i := range rows.events {
		rows.events[i].Account = 0
	}
}

// AddTo comes after the statement's other events are keyed, so that these alter neither their keys nor their order.
func (rows *LeftOutRows) AddTo(statement *ports.Statement) {
	keys := identity.NewKeys()
	for _, e := range rows.events {
		keys.Assign(&e, "")
		statement.Events = append(statement.Events, e)
	}
	statement.Ignored = append(statement.Ignored, rows.ignored...)
	slices.SortStableFunc(statement.Ignored, func(a, b ports.IgnoredRow) int { return a.Row - b.Row })
}
