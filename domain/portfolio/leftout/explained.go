package leftout

import (
	"slices"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
)

// Explain returns the other stages' gaps, with a left-out row in the place of each that it may have caused.
// Units that came unread also show as a sale without a purchase, and asking for both would add them twice.
// A gap comes back if it is still there once the row is recorded.
func Explain(others, leftOut []*gap.Gap) []*gap.Gap {
	if len(leftOut) == 0 {
		return others
	}
	causes := map[ledger.HoldingID]*gap.Gap{}
	for _, g := range slices.Backward(leftOut) {
		if g.Code == gap.UnitsLeftOut && g.Security != nil {
			causes[g.HoldingID()] = g
		}
	}
	var gaps []*gap.Gap
	for _, g := range others {
		cause := causes[g.HoldingID()]
		switch {
		case cause == nil || !isAboutMissingUnits(g) || g.Event.Date < cause.Date:
			gaps = append(gaps, g)
		case g.Statement != nil && g.Statement.Stated.Sub(g.Statement.Replayed).Abs().Equal(cause.Quantity):
			// The row is the whole of the difference, so its own gap says which days are in doubt.
		default:
			standIn := *cause
			standIn.Date = g.Date
			standIn.MayHide = g.MayHide
			gaps = append(gaps, &standIn)
		}
	}
	return gaps
}

func isAboutMissingUnits(g *gap.Gap) bool {
	switch g.Code {
	case gap.SaleWithoutPurchase, gap.TransferWithoutUnits, gap.StatementHoldsMore, gap.StatementHoldsLess:
		return true
	}
	return false
}
