package tax

import (
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// isTaxedAsSale is false for a buyback that the law of its day exempts, or taxes as a dividend.
func (s soldLot) isTaxedAsSale() bool {
	return s.sale.Type != ledger.Buyback || s.sale.BuybackLaw() == law.BuybackIsSale
}

func (s soldLot) taxAsBuyback() {
	switch s.sale.BuybackLaw() {
	case law.BuybackIsExempt:
		s.exemptUnder(law.ExemptBuyback)
	case law.BuybackIsDividend:
		// The proviso to section 46A takes the consideration as nil.
		s.Section = law.BuybackLoss
		s.Proceeds = money.Zero
	}
}

// exemptUnder puts the sale outside the tax, where no reading of its term matters.
func (s soldLot) exemptUnder(section law.Section) {
	s.Section = section
	s.Unsettled = ""
}

// A gold bond runs eight years from an issue date that trails the payment by some days.
const heldToMaturityMonths = 95

// taxAsGoldBond applies section 47(viic), which exempts a redemption.
// From 1 April 2026 it covers only an original subscriber at maturity.
func (s soldLot) taxAsGoldBond() {
	s.setTerm(s.rules.ListedMonths)
	redeemed := s.sale.Type != ledger.Sell
	matured := s.sale.Date >= s.Lot.AcquiredOn.AddMonths(heldToMaturityMonths)
	boughtOnExchange := s.Lot.Origin.Exchange != ""
	exemptIfSubscribed := redeemed && matured && !boughtOnExchange
	acquisition := s.Lot.Origin.Details().Acquisition
	switch {
	case redeemed && s.rules.AnySGBRedemptionIsExempt:
		s.exemptUnder(law.ExemptSGB)
	case exemptIfSubscribed && acquisition == "IPO":
		s.exemptUnder(law.ExemptSGB)
	case exemptIfSubscribed && acquisition == "":
		s.gaps.add(gap.AcquisitionUnknown)
	default:
		s.taxAsOther(cheaperOfTwo)
	}
}
