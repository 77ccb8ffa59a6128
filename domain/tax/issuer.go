package tax

import (
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// boughtBack settles a buyback that is not taxed as a sale, and reports whether this is one.
func (a assessor) boughtBack() bool {
	if a.sale.Type != ledger.Buyback {
		return false
	}
	treatment := a.sale.BuybackLaw()
	switch treatment {
	case law.BuybackIsExempt:
		a.Section = law.ExemptBuyback
		a.Unsettled = ""
	case law.BuybackIsDividend:
		// The proviso to section 46A takes the consideration as nil.
		a.Section = law.BuybackLoss
		a.Proceeds = money.Zero
	}
	return treatment != law.BuybackIsSale
}

// A gold bond runs eight years from an issue date that trails the payment by some days.
const heldToMaturityMonths = 95

func (a assessor) taxAsGoldBond() {
	a.hold(a.rules.ListedMonths)
	if a.sale.Type != ledger.Sell && a.redemptionIsExempt() {
		a.Section = law.ExemptSGB
		a.Unsettled = ""
	} else if !a.gaps.has(gap.AcquisitionUnknown) {
		a.taxAsOther(cheaperOfTwo)
	}
}

// redemptionIsExempt applies section 47(viic), which from 1 April 2026 covers only an original subscriber at maturity.
func (a assessor) redemptionIsExempt() bool {
	origin := a.Lot.Origin
	how := origin.Details().Acquisition
	switch {
	case a.rules.AnySGBRedemptionIsExempt:
		return true
	case a.sale.Date < a.Lot.AcquiredOn.AddMonths(heldToMaturityMonths) || origin.Exchange != "":
		return false
	case how == "":
		a.gaps.add(gap.AcquisitionUnknown)
		return false
	default:
		return how == "IPO"
	}
}
