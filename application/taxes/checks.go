package taxes

import (
	"cmp"
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/tax"
)

// fromCheck is the fix for missing units where a statement says more of them than the sale does.
func (f *file) fromCheck(gap *tax.Gap) (fix, bool) {
	doubt := gap.Doubt
	if doubt.Kind == ledger.Unmatched {
		// Offering a purchase for both gaps would have the user add the same units twice.
		explained := slices.ContainsFunc(f.year.Gaps, func(other *tax.Gap) bool {
			check := other.Doubt
			return other.Account == gap.Account && other.Security == gap.Security && check != nil &&
				check.FromCheck() &&
				(check.Event.Type == ledger.BrokerLot || check.Event.Date < doubt.Date)
		})
		return fix{
			text: "A statement shows the units behind the sale of " + gap.Security.Name() +
				"; close its HISTORY_INCOMPLETE item first.",
		}, explained
	}
	hasAction := slices.ContainsFunc(doubt.Missing, func(e ledger.Event) bool { return e.Type.IsAction() })
	if !doubt.FromCheck() || doubt.Event.Type == ledger.Balance && !hasAction {
		return fix{}, false
	}
	account := f.Ledger.Account(gap.Account)
	known := fix{text: doubt.Why + " Import the tradebook for those days, or the broker's own figures."}
	for _, e := range doubt.Missing {
		row := FixRow{
			Date:   cmp.Or(e.Date.String(), "<date>"),
			Type:   string(e.Type),
			Symbol: e.Symbol,
			ISIN:   string(e.ISIN),
		}
		switch {
		case e.Type.IsAction():
			known.text = doubt.Why + " A split or bonus seems to be missing: run agent-gateway refresh, or add it."
			row.Ratio = cmp.Or(e.Given().Ratio.String(), "<ratio>")
		case hasAction:
			// Until the action is in, the trades' units are not the ledger's.
			continue
		default:
			row.Taxpayer = account.Taxpayer
			row.Account = account.Name
			row.Quantity = e.Quantity.String()
			row.Amount = e.Amount.String()
			row.ID = e.Key
		}
		known.rows = append(known.rows, row)
	}
	return known, true
}
