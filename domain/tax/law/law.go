// Package law is the one dated table of India's capital-gains rates and rules, for a resident individual.
// Comments cite the Income-tax Act, 1961; Cite gives the 2025 Act's numbers.
package law

import (
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// The years that the table covers. A later year assumes the last one's law.
const (
	FirstYear calendar.FinancialYear = 2018
	LastYear  calendar.FinancialYear = 2026
)

// Days on either side of which a purchase is treated differently.
var (
	// STTBegan: Notification 60/2018 asks nothing of earlier purchases.
	STTBegan = calendar.MustDate("2004-10-01")
	// ValuationDay is the day whose values section 55(2)(ac) grandfathers.
	ValuationDay = calendar.MustDate("2018-01-31")
	// SpecifiedFundsBegan: section 50AA covers units bought from this day.
	SpecifiedFundsBegan = calendar.MustDate("2023-04-01")
)

// Buyback is how a shareholder is taxed when the company buys the shares.
type Buyback int

// The treatments.
const (
	// BuybackIsSale is an ordinary gain, section 46A.
	BuybackIsSale Buyback = iota
	// BuybackIsExempt is section 10(34A): the company paid the tax.
	BuybackIsExempt
	// BuybackIsDividend is section 2(22)(f): the proceeds are dividend, and the whole cost is a capital loss.
	BuybackIsDividend
)

// Law is the law for a transfer on one day. Rates are percentages.
type Law struct {
	From calendar.Date

	// ShortEquityRate is section 111A's; LongEquityRate and Exemption are section 112A's.
	ShortEquityRate, LongEquityRate, Exemption money.Decimal
	// IndexedRate and PlainRate are section 112's. IndexedRate is zero once indexation has gone.
	IndexedRate, PlainRate money.Decimal
	// VDARate is section 115BBH's, and zero before it.
	VDARate money.Decimal

	// Months after which a holding is long-term, section 2(42A).
	ListedMonths, ListedUnitMonths, UnlistedShareMonths, OtherMonths int
	// UnlistedBondsAreShort and LowEquityFundsAreShort are section 50AA's reach beyond debt funds.
	UnlistedBondsAreShort, LowEquityFundsAreShort bool

	ListedBuyback, UnlistedBuyback Buyback
	// AnySGBRedemptionIsExempt is section 47(viic). Without it, only an original subscriber's at maturity is.
	AnySGBRedemptionIsExempt bool
	// DividendsAreExempt is section 10(34) and (35), which brings in section 94(7).
	DividendsAreExempt bool
	// BonusStrippingCoversShares widens section 94(8) from fund units to shares and trusts.
	BonusStrippingCoversShares bool
	// NewAct is the Income-tax Act, 2025.
	NewAct bool
}

// amendments are in date order. Each starts from the law that the one before it left.
var amendments = []struct {
	from  string
	amend func(*Law)
}{
	{"2018-04-01", func(l *Law) { // Finance Act 2018
		l.ShortEquityRate = money.Int(15)
		l.LongEquityRate = money.Int(10)
		l.Exemption = money.Int(100_000)
		l.IndexedRate = money.Int(20)
		l.PlainRate = money.Int(10)
		l.ListedMonths = 12
		l.ListedUnitMonths = 36
		l.UnlistedShareMonths = 24
		l.OtherMonths = 36
		l.ListedBuyback = BuybackIsSale
		l.UnlistedBuyback = BuybackIsExempt
		l.AnySGBRedemptionIsExempt = true
		l.DividendsAreExempt = true
	}},
	{"2019-07-05", func(l *Law) { l.ListedBuyback = BuybackIsExempt }}, // Finance (No. 2) Act 2019
	{"2020-04-01", func(l *Law) { l.DividendsAreExempt = false }},      // Finance Act 2020
	{"2022-04-01", func(l *Law) { // Finance Act 2022
		l.VDARate = money.Int(30)
		l.BonusStrippingCoversShares = true
	}},
	{"2023-04-01", func(l *Law) { l.LowEquityFundsAreShort = true }}, // Finance Act 2023
	{"2024-04-01", func(l *Law) { // Finance (No. 2) Act 2024, with one limit for the whole year
		l.Exemption = money.Int(125_000)
	}},
	{"2024-07-23", func(l *Law) { // the same Act
		l.ShortEquityRate = money.Int(20)
		l.LongEquityRate = money.Must("12.5")
		l.IndexedRate = money.Zero
		l.PlainRate = money.Must("12.5")
		l.ListedUnitMonths = 12
		l.OtherMonths = 24
		l.UnlistedBondsAreShort = true
	}},
	{"2024-10-01", func(l *Law) { // the same Act
		l.ListedBuyback = BuybackIsDividend
		l.UnlistedBuyback = BuybackIsDividend
	}},
	{"2025-04-01", func(l *Law) { l.LowEquityFundsAreShort = false }}, // the same Act, from assessment year 2026-27
	{"2026-04-01", func(l *Law) { // Income-tax Act 2025, as amended by the Finance Act 2026
		l.NewAct = true
		l.AnySGBRedemptionIsExempt = false
		l.ListedBuyback = BuybackIsSale
		l.UnlistedBuyback = BuybackIsSale
	}},
}

// laws is the law from each amendment on, oldest first.
var laws = applyAmendments()

func applyAmendments() (laws []Law) {
	var law Law
	for _, amendment := range amendments {
		law.From = calendar.MustDate(amendment.from)
		amendment.amend(&law)
		laws = append(laws, law)
	}
	return laws
}

// On returns the law for a transfer on day. A day before FirstYear gets FirstYear's.
func On(day calendar.Date) *Law {
	at := len(laws) - 1
	for at > 0 && laws[at].From > day {
		at--
	}
	return &laws[at]
}
