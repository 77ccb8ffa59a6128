package fixes

import (
	"fmt"

	"agent-gateway/domain/portfolio/gap"
)

// adviceOnContract is for a future or option that could not be settled.
func adviceOnContract(g *gap.Gap) []part {
	const whatPriceIs = "PRICE is the contract's own at expiry, 0 if it lapsed."
	switch g.Code {
	case gap.ContractAdjusted:
		return say(fmt.Sprintf("A corporate action on %s changed its quantity, price or strike, ", g.Date),
			"which no tradebook shows. ",
			fmt.Sprintf("Import a ledger CSV that closes %s the day before at its entry price, ", g.Contract),
			"and opens the changed contract on that day for the same amount.")
	case gap.ExpiryUnknown:
		return say("Import the F&O bhavcopy of its expiry day, ",
			fmt.Sprintf("or a ledger CSV (date,type,symbol,price,expiry) with DAY,PRICE,%s,PRICE,DAY; ", g.Contract),
			whatPriceIs)
	}
	return say(fmt.Sprintf("Run refresh, or import the F&O bhavcopy of %s, ", g.Date),
		fmt.Sprintf("or a ledger CSV (date,type,symbol,price) with %s,PRICE,%s,PRICE; ", g.Date, g.Contract),
		"the last ", whatPriceIs)
}
