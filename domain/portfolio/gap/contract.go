package gap

func (g *Gap) contractFix() Fix {
	if g.Code == ContractAdjusted {
		return Fix{Steps: importFile, Fields: []Field{
			text("symbol", "the changed contract"),
			number("quantity", "units after the change"),
		}}
	}
	fix := Fix{
		Steps:  []Step{{Action: Refresh}, {Action: ImportFile}},
		Fields: []Field{number("price", "the contract's own at expiry, 0 if it lapsed")},
	}
	if g.Code == ExpiryUnknown {
		fix.Fields = append(fix.Fields, Field{Name: "expiry", Kind: Date, Hint: "day of expiry"})
	}
	return fix
}
