package council

import "agent-gateway/domain/shared/calendar"

// Gap is something that the stored market data lacks, and the step that would supply it.
type Gap struct {
	// Reason is a whole sentence.
	Reason string
	// Next is the zero value if there is nothing to be done.
	Next NextStep
}

// NextStep is what the investor can do about a Gap.
type NextStep struct {
	Action NextAction
	// Day is the date of the latest stored chain, for GetFreshChain.
	Day calendar.Date
}

// NextAction names the market data to get.
type NextAction string

// The actions.
const (
	// GetChain is for an underlying of which no option chain is stored.
	GetChain NextAction = "GET_CHAIN"
	// GetFreshChain is for one whose latest chain is too old.
	GetFreshChain NextAction = "GET_FRESH_CHAIN"
	// GetCloses asks for the underlying's recent daily closes.
	GetCloses NextAction = "GET_CLOSES"
	// GetCorporateActions asks for the company's list of corporate actions.
	GetCorporateActions NextAction = "GET_CORPORATE_ACTIONS"
	// GetLotSize asks for a chain that states its lot size.
	GetLotSize NextAction = "GET_LOT_SIZE"
	// GetEntryPrices asks for a chain from the days after a decision.
	GetEntryPrices NextAction = "GET_ENTRY_PRICES"
	// GetExitPrices asks for the chain of the day on which a scored trade ends.
	GetExitPrices NextAction = "GET_EXIT_PRICES"
)

// Wording tells the investor, in whole sentences, how to take a step. The caller supplies it, since the way
// depends on the interface. Its words are stored in a decision's trace, so a replay must be given the same ones.
type Wording func(NextStep) string

// Worded returns the reason, and then the next step if there is one.
func (g Gap) Worded(wording Wording) string {
	if g.Next.Action == "" {
		return g.Reason
	}
	return g.Reason + " " + wording(g.Next)
}
