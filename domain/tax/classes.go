package tax

import (
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// indexation says whether section 112 lets a long-term cost be indexed, while indexation lasted.
type indexation int

const (
	alwaysIndexed indexation = iota
	// cheaperOfTwo is the proviso to section 112(1), for listed securities other than units.
	cheaperOfTwo
	neverIndexed
)

// classify sets term, section and rate by the security's class. A generic label gets none.
func (a assessor) classify() {
	unlisted := a.security.Listed == ledger.No
	class := a.security.Class
	switch {
	case class == instrument.ListedEquity && !unlisted:
		a.hold(a.rules.ListedMonths)
		if !a.boughtBack() {
			a.taxAsEquity(cheaperOfTwo)
		}
	case class == instrument.ListedEquity || class == instrument.UnlistedEquity:
		a.hold(a.rules.UnlistedShareMonths)
		if !a.boughtBack() {
			a.taxAsOther(alwaysIndexed)
		}
	case class == instrument.ForeignEquity:
		a.hold(a.rules.UnlistedShareMonths)
		a.taxAsOther(alwaysIndexed)
	case class == instrument.EquityFund:
		a.hold(a.rules.ListedMonths)
		a.taxAsEquity(alwaysIndexed)
	case class == instrument.BusinessTrust:
		a.hold(a.unitMonths(!unlisted))
		a.taxAsEquity(alwaysIndexed)
	case class.IsFund():
		a.taxAsOtherFund()
	case class == instrument.ListedBond:
		a.taxAsBond(unlisted)
	case class == instrument.SGB:
		a.taxAsGoldBond()
	case class == instrument.VDA:
		a.taxAsVDA()
	default:
		a.gaps.add(gap.UnclassifiedInstrument)
		// No class is long-term sooner than a listed share.
		if a.sale.Date <= a.Lot.AcquiredOn.AddMonths(a.rules.ListedMonths) {
			a.Term = Short
		}
	}
}

func (a assessor) unitMonths(listed bool) int {
	if listed {
		return a.rules.ListedUnitMonths
	}
	return a.rules.OtherMonths
}

// taxAsEquity applies sections 111A and 112A. Both need STT on the sale; 112A also needs it on a purchase of shares.
// A trade known to have borne none falls under the general rules.
func (a assessor) taxAsEquity(otherwise indexation) {
	a.saleProof = sttEvidence(a.sale)
	if a.Term == Long && a.security.Class == instrument.ListedEquity && a.saleProof != StatedUnpaid {
		a.purchaseProof = purchaseEvidence(&a.Lot)
	}
	if a.saleProof == StatedUnpaid || a.purchaseProof == StatedUnpaid {
		a.taxAsOther(otherwise)
		return
	}
	if a.Term == Long {
		a.grandfather()
	}
	if a.saleProof == NoEvidence {
		a.gaps.add(gap.STTUnknown)
	}
	if a.purchaseProof == NoEvidence {
		a.gaps.add(gap.AcquisitionUnknown)
	}
	switch {
	case a.gaps.has(gap.STTUnknown) || a.gaps.has(gap.AcquisitionUnknown):
	case a.Term == Long:
		a.Section = law.LongEquity
		a.Rate = &a.rules.LongEquityRate
	default:
		a.Section = law.ShortEquity
		a.Rate = &a.rules.ShortEquityRate
	}
}

// taxAsOther applies slab rates to a short-term gain and section 112 to a long-term one.
func (a assessor) taxAsOther(how indexation) {
	if a.Term == Short {
		a.Section = law.ShortOther
		return
	}
	a.Section = law.LongOther
	a.Rate = &a.rules.PlainRate
	if a.rules.IndexedRate.IsZero() || how == neverIndexed {
		return
	}
	indexed := law.Indexed(a.Cost, a.Lot.AcquiredOn.FinancialYear(), a.sale.Date.FinancialYear())
	withIndex := money.Percent(a.Proceeds.Sub(indexed), a.rules.IndexedRate)
	without := money.Percent(a.Amount(), a.rules.PlainRate)
	if how == alwaysIndexed || !withIndex.GreaterThan(without) {
		a.Rate = &a.rules.IndexedRate
		a.Indexed = &indexed
	}
}

func (a assessor) taxAsOtherFund() {
	class := a.security.Class
	if a.Lot.AcquiredOn >= law.SpecifiedFundsBegan &&
		(class == instrument.DebtFund || class == instrument.LowEquityFund && a.rules.LowEquityFundsAreShort) {
		a.Term = Short
		a.Section = law.DeemedShort
		return
	}
	listed := a.security.Listed
	a.hold(a.unitMonths(listed == ledger.Yes))
	if listed == ledger.Unknown && a.Term == Short && a.sale.Date > a.Lot.AcquiredOn.AddMonths(a.unitMonths(true)) {
		// An ETF would be long-term by now, and an unlisted fund would not.
		a.Term = ""
		a.gaps.add(gap.UnclassifiedInstrument)
		return
	}
	a.taxAsOther(alwaysIndexed)
}

// taxAsBond never indexes (fourth proviso to section 48), and only a listed bond had the 10% rate.
func (a assessor) taxAsBond(unlisted bool) {
	switch {
	case !unlisted:
		a.hold(a.rules.ListedMonths)
		a.taxAsOther(neverIndexed)
	case a.rules.UnlistedBondsAreShort:
		a.Term = Short
		a.Section = law.DeemedShort
	default:
		a.hold(a.rules.OtherMonths)
		a.taxAsOther(neverIndexed)
		if a.Term == Long {
			a.Rate = &a.rules.IndexedRate
		}
	}
}

// taxAsVDA applies section 115BBH, which deducts nothing but cost. Before it, the general rules applied.
func (a assessor) taxAsVDA() {
	a.hold(a.rules.OtherMonths)
	if a.rules.VDARate.IsZero() {
		a.taxAsOther(alwaysIndexed)
		return
	}
	a.Section = law.VDA
	a.Rate = &a.rules.VDARate
	if rate, known := a.ledger.TaxRate(a.sale, a.sale.Date); known {
		a.Proceeds = money.Paise(a.Sale.Gross.Mul(rate))
	}
}
