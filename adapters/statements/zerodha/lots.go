package zerodha

import (
	"slices"

	"agent-gateway/domain/options"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/domain/shared/money"
	"agent-gateway/ports"
)

// multipliers is how many of the units that a price is quoted for make one lot of a commodity or currency.
var multipliers = map[string]int64{
	"CRUDEOIL": 100, "CRUDEOILM": 10, "NATURALGAS": 1250, "NATGASMINI": 250, "COPPER": 2500, "ZINC": 5000,
	"GOLD": 100, "GOLDM": 10, "GOLDPETAL": 1, "SILVER": 30, "SILVERM": 5, "SILVERMIC": 1,
	"USDINR": 1000, "EURINR": 1000, "GBPINR": 1000, "JPYINR": 1000,
}

// multiplier returns the size of the fill's lot, and whether the fill is in a commodity or currency at all.
func multiplier(e *ledger.Event) (perLot money.Decimal, applies bool) {
	if !e.Details().Derivative {
		return perLot, false
	}
	symbol, _ := options.ParseSymbol(e.Symbol, 0)
	size := multipliers[symbol.Underlying]
	return money.Int(size), size > 0 || e.Exchange == "MCX"
}

// mustCountLots is true of a quantity that, read as units, would not be a whole number of lots.
func mustCountLots(e *ledger.Event) bool {
	perLot, _ := multiplier(e)
	left, err := e.Quantity.Mod(perLot)
	return err == nil && !left.IsZero()
}

// countInUnits settles whether commodity and currency fills count lots, as Kite does, or units.
// If one fill must count lots, all of the file's do, and they are turned into units.
func countInUnits(file string, statement *ports.Statement) error {
	var fills []*ledger.Event
	for i := range statement.Events {
		if _, applies := multiplier(&statement.Events[i]); applies {
			fills = append(fills, &statement.Events[i])
		}
	}
	if len(fills) == 0 {
		return nil
	}
	if !slices.ContainsFunc(fills, mustCountLots) {
		statement.Notices = append(statement.Notices,
			"Commodity and currency quantities were read as units, so a trade's value is quantity × price. "+
				"Check one against its contract note.")
		return nil
	}
	for _, e := range fills {
		perLot, _ := multiplier(e)
		if perLot.IsZero() {
			return fault.New(fault.Invalid,
				"%s, row %d, column quantity: the file counts lots, and the size of a lot of %s is not known; "+
					"move its rows to a ledger CSV, in units", file, e.Row, e.Symbol)
		}
		e.Quantity = e.Quantity.Mul(perLot)
		e.Amount = money.Paise(e.Quantity.Mul(e.Price))
	}
	statement.Notices = append(statement.Notices,
		"Commodity and currency quantities count lots, and were multiplied by each contract's size.")
	return nil
}
