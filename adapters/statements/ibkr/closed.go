package ibkr

import (
	"cmp"
	"fmt"

	"agent-gateway/adapters/shared/table"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
)

// The levels of a row that says which lot a trade closed, in an activity statement and in a Flex query.
const (
	activityLotLevel = "CLOSEDLOT"
	flexLotLevel     = "CLOSED_LOT"
)

// closedLot is such a row as a declaration on its sale's day. The sale's own event and key do not depend on it.
type closedLot struct {
	ledger.Event
	// saleRow is the row of the trade that it follows.
	saleRow int32
}

// activityLot reads a row that follows its trade, and is dated by the lot.
func (r *report) activityLot(row *table.Row) {
	e := r.event(row, ledger.Declare)
	r.name(&e, row.Code("symbol"), row.Code("isin"))
	if e.Symbol != r.lastTrade.Symbol {
		row.Fail("symbol", "this closed lot does not follow its trade; import the file as it was downloaded")
	}
	acquiredOn := e.Date
	e.Date = r.lastTrade.Date
	e.Account = r.lastTrade.Account
	if r.lastTrade.Type == ledger.Sell && !r.lastTrade.cancels {
		r.addClosedLot(row, e, acquiredOn)
	}
}

// flexLot reads a row that is dated by its trade. A lot that a purchase closed was a short position.
func (r *report) flexLot(row *table.Row) {
	side := row.Code("code")
	if side != "SELL" && (side != "" || row.Decimal("quantity").IsNeg()) {
		return
	}
	e := r.event(row, ledger.Declare)
	r.name(&e, row.Code("symbol"), row.Code("isin"))
	acquiredOn, _ := row.Moment("opened")
	r.addClosedLot(row, e, acquiredOn)
}

func (r *report) addClosedLot(row *table.Row, e ledger.Event, acquiredOn calendar.Date) {
	e.Quantity = row.Decimal("quantity").Abs()
	// In India a sale takes the oldest lot, whatever its broker says.
	if acquiredOn.IsZero() || e.Quantity.IsZero() || e.Currency() == ledger.Rupees {
		return
	}
	if acquiredOn > e.Date {
		row.Fail("date", "this lot was opened after the sale that closed it")
	}
	e.Time = 0
	e.Label = ""
	e.SetDetails(ledger.Details{Currency: e.Currency(), AcquiredOn: acquiredOn})
	lot := closedLot{Event: e}
	if e.Symbol == r.lastTrade.Symbol && e.Date == r.lastTrade.Date {
		lot.saleRow = r.lastTrade.Row
	}
	r.closedLots = append(r.closedLots, lot)
}

// closedLotEvents joins the rows of one lot that follow each other, and keys them. One file may list the executions
// that another adds up as an order, and both then give the same events.
func (r *report) closedLotEvents() (events []ledger.Event) {
	type saleDay struct {
		account ledger.AccountID
		key     string
	}
	cancelled := r.cancelledRows()
	latest := map[saleDay]int{}
	seen := map[saleDay]int{}
	for _, lot := range r.closedLots {
		if cancelled[lot.saleRow] {
			continue
		}
		e := lot.Event
		acquiredOn := e.Details().AcquiredOn
		day := saleDay{e.Account, fmt.Sprintf("%s|CLOSED_LOT|%s|%s", broker, e.Date, cmp.Or(string(e.ISIN), e.Symbol))}
		at, hasEarlier := latest[day]
		if hasEarlier && events[at].Details().AcquiredOn == acquiredOn {
			events[at].Quantity = events[at].Quantity.Add(e.Quantity)
			continue
		}
		e.Sequence = 1
		if hasEarlier {
			e.Sequence = events[at].Sequence + 1
		}
		ofLot := saleDay{e.Account, day.key + "|" + acquiredOn.String()}
		seen[ofLot]++
		e.Key = fmt.Sprintf("%s|%d", ofLot.key, seen[ofLot])
		latest[day] = len(events)
		events = append(events, e)
	}
	return events
}

// cancelledRows returns the rows of the trades that another row cancels, at every level of detail.
func (r *report) cancelledRows() map[int32]bool {
	rows := map[int32]bool{}
	for _, trades := range r.trades {
		cancelled := cancellations(trades)
		for _, t := range trades {
			if !t.cancels && len(cancelled) > 0 && cancelled[t.terms()] > 0 {
				cancelled[t.terms()]--
				rows[t.Row] = true
			}
		}
	}
	return rows
}
