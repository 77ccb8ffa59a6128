package book

import (
	"fmt"

	"agent-gateway/domain/options"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

// contractsTraded returns those in which an account has fills that were not taken from a broker's report.
func (b *Book) contractsTraded() map[ledger.HoldingID]bool {
	traded := map[ledger.HoldingID]bool{}
	for _, f := range b.Fills {
		if !f.FromBrokerLot() {
			traded[f.HoldingID()] = true
		}
	}
	return traded
}

// missingTrades proposes the report's own figures for a year in which the book has no trades of its own.
// A report does not say which side opened a trade, so both are dated on the day that it closed.
// A contract's profits and losses of one day are kept apart, which keeps the turnover.
func (y *brokerYear) missingTrades(traded map[ledger.HoldingID]bool) (trades []ledger.Event) {
	if y.hasOwnTrades {
		return nil
	}
	places := map[string]int{}
	for _, lot := range y.lots {
		_, isContract := options.ParseSymbol(lot.Symbol, 0)
		if !isContract || !lot.Quantity.IsPos() || traded[lot.HoldingID()] {
			return nil
		}
		cost := lot.Details().Cost
		outcome := "profit"
		if cost.GreaterThan(lot.Amount) {
			outcome = "loss"
		}
		id := fmt.Sprintf("%s%s-%s-%s", ledger.LotTradeIDPrefix, lot.Symbol, lot.Date, outcome)
		at, seen := places[id]
		if !seen {
			at = len(trades)
			places[id] = at
			trades = append(trades, sideOf(lot, ledger.Buy, id), sideOf(lot, ledger.Sell, id))
		}
		purchase := &trades[at]
		purchase.Quantity = purchase.Quantity.Add(lot.Quantity)
		purchase.Amount = purchase.Amount.Add(cost)

		sale := &trades[at+1]
		sale.Quantity = purchase.Quantity
		sale.Amount = sale.Amount.Add(lot.Amount)
		sale.Charges = sale.Charges.Add(money.Paise(lot.Charges))
		sale.STT = sale.STT.Add(money.Paise(lot.STT))
	}
	return trades
}

func sideOf(lot *ledger.Event, side ledger.Type, id string) ledger.Event {
	e := ledger.Event{
		Type:     side,
		Account:  lot.Account,
		Date:     lot.Date,
		Security: lot.Security,
		Symbol:   lot.Symbol,
		Key:      id + "-" + string(side),
	}
	e.SetDetails(ledger.Details{Derivative: true})
	return e
}
