package gap

import "agent-gateway/domain/portfolio/ledger"

func (g *Gap) contractFix() Fix {
	if g.Code == ContractAdjusted {
		return Fix{Steps: importFile, Fields: []Field{
			text("symbol", "the changed contract"),
			number("quantity", "units after the change"),
		}}
	}
	row := Row{Date: g.Date, Type: ledger.Price, Symbol: g.Contract}
	row.Asks = []Field{number("price", "its own at expiry or 0 if it lapsed")}
	if g.Code == ExpiryUnknown {
		row.Asks = append(row.Asks, date("day of expiry"), Field{Name: "expiry", Kind: Date, Hint: "day of expiry"})
	}
	return Fix{Rows: []Row{row}, Steps: []Step{{Action: Refresh}, {Action: ImportFile}}}
}

// deliveryRow asks for the trade in shares. The contract's result already counts the move to the final price.
func (g *Gap) deliveryRow() Row {
	return Row{
		Date:     g.Date,
		Type:     g.Event.Type,
		Account:  g.Account,
		Symbol:   g.Contract,
		Quantity: new(g.Quantity),
		Asks:     []Field{number("price", "the share's closing price that day"), choice("stt_paid", "yes")},
	}
}
