package fixes

import (
	"fmt"

	"agent-gateway/domain/portfolio/gap"
)

// adviceOnContract is for a future or option that could not be settled.
func adviceOnContract(g *gap.Gap) []part {
	switch g.Code {
	case gap.ContractAdjusted:
		return say(fmt.Sprintf("A corporate action on %s changed its quantity, price or strike, ", g.Date),
			"which no tradebook shows. ",
			fmt.Sprintf("Import a ledger CSV that closes %s the day before at its entry price, ", g.Contract),
			"and opens the changed contract on that day for the same amount.")
	case gap.ExpiryUnknown:
		return say("Nothing says on which day ", g.Contract, " expired. ",
			"Import the F&O bhavcopy of that day, or give the day and the contract's own price then, 0 if it lapsed.")
	}
	return say(fmt.Sprintf("%s expired on %s at a price that is not known. ", g.Contract, g.Date),
		openingClause(refresh),
		", import that day's F&O bhavcopy, or give the contract's own price then, 0 if it lapsed.")
}
