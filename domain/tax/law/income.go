package law

import (
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Regime is the set of slabs that a taxpayer has chosen.
type Regime string

// The regimes. The new one is section 115BAC's, from FY 2020-21.
const (
	OldRegime Regime = "old"
	NewRegime Regime = "new"
)

// NewRegimeBegan is the first year with a choice.
const NewRegimeBegan calendar.FinancialYear = 2020

// CessRate is the health and education cess, on tax and surcharge.
var CessRate = money.Int(4)

// Years for which a loss is carried forward: sections 74 and 72, and section 73 for speculation.
const (
	LossYears            = 8
	SpeculativeLossYears = 4
)

// Step is a rate, in percent, for what lies above an amount.
type Step struct{ Above, Rate money.Decimal }

// Schedule is one year's tax on a person's income.
type Schedule struct {
	Slabs []Step
	// Rebate is the most that section 87A gives, for a total income up to RebateLimit.
	Rebate, RebateLimit money.Decimal
	// RebateTapers gives marginal relief just above the limit.
	RebateTapers bool
	// RebateOnSpecialRates says whether it covers tax at special rates; it never covers section 112A's.
	RebateOnSpecialRates Settled
	Surcharge            []Step
	// SurchargeCap is the most on equity gains, and where so marked on dividends and section 112 gains.
	SurchargeCap           money.Decimal
	CapsDividends, Caps112 bool
}

// Settled is the law's answer to a question. Open means that it has given none.
type Settled int

// The answers.
const (
	Yes Settled = iota
	No
	Open
)

// steps reads pairs of an amount and a rate.
func steps(pairs ...int64) (all []Step) {
	for i := 0; i < len(pairs); i += 2 {
		all = append(all, Step{Above: money.Int(pairs[i]), Rate: money.Int(pairs[i+1])})
	}
	return all
}

const (
	lakh  = 100_000
	crore = 10_000_000
)

// ScheduleFor returns the Finance Acts' rates for a resident of that age at the year's end.
func ScheduleFor(year calendar.FinancialYear, regime Regime, age int) Schedule {
	s := Schedule{
		Rebate:               money.Int(12_500),
		RebateLimit:          money.Int(5 * lakh),
		RebateOnSpecialRates: Yes,
		Surcharge:            steps(50*lakh, 10, crore, 15, 2*crore, 25, 5*crore, 37),
		SurchargeCap:         money.Int(15),
		CapsDividends:        year >= 2020,
		Caps112:              year >= 2022,
	}
	if year <= 2018 {
		s.Rebate = money.Int(2_500)
		s.RebateLimit = money.Int(350_000)
		s.Surcharge = s.SurchargeUpToCap()
	}
	old := regime != NewRegime
	switch {
	case old && age >= 80:
		s.Slabs = steps(5*lakh, 20, 10*lakh, 30)
	case old && age >= 60:
		s.Slabs = steps(3*lakh, 5, 5*lakh, 20, 10*lakh, 30)
	case old:
		s.Slabs = steps(250_000, 5, 5*lakh, 20, 10*lakh, 30)
	case year <= 2022:
		s.Slabs = steps(250_000, 5, 5*lakh, 10, 750_000, 15, 10*lakh, 20, 1_250_000, 25, 15*lakh, 30)
	case year == 2023:
		s.Slabs = steps(3*lakh, 5, 6*lakh, 10, 9*lakh, 15, 12*lakh, 20, 15*lakh, 30)
		s.widenRebate(25_000, 7*lakh, Open)
	case year == 2024:
		s.Slabs = steps(3*lakh, 5, 7*lakh, 10, 10*lakh, 15, 12*lakh, 20, 15*lakh, 30)
		s.widenRebate(25_000, 7*lakh, Open)
	default:
		s.Slabs = steps(4*lakh, 5, 8*lakh, 10, 12*lakh, 15, 16*lakh, 20, 20*lakh, 25, 24*lakh, 30)
		s.widenRebate(60_000, 12*lakh, No)
	}
	return s
}

// widenRebate is the new regime from FY 2023-24, which also drops the top surcharge.
func (s *Schedule) widenRebate(most, limit int64, onSpecialRates Settled) {
	s.Rebate = money.Int(most)
	s.RebateLimit = money.Int(limit)
	s.RebateTapers = true
	s.RebateOnSpecialRates = onSpecialRates
	s.Surcharge = s.Surcharge[:len(s.Surcharge)-1]
}

// SurchargeUpToCap returns the steps that income of every kind can reach: those of 10% and 15%.
func (s Schedule) SurchargeUpToCap() []Step { return s.Surcharge[:2] }

// CapsSurchargeOn reports whether SurchargeCap applies to the tax on gains under the section.
func (s Schedule) CapsSurchargeOn(section Section) bool {
	return section == ShortEquity || section == LongEquity || section == LongOther && s.Caps112
}

// BasicExemption is the income that bears no tax.
func (s Schedule) BasicExemption() money.Decimal { return s.Slabs[0].Above }

// SlabTax returns the tax on income at slab rates, unrounded.
func (s Schedule) SlabTax(income money.Decimal) (tax money.Decimal) {
	for i := len(s.Slabs) - 1; i >= 0; i-- {
		slab := s.Slabs[i]
		if income.GreaterThan(slab.Above) {
			tax = tax.Add(money.Percent(income.Sub(slab.Above), slab.Rate))
			income = slab.Above
		}
	}
	return tax
}

// Reached returns the highest step that amount is above, or the zero Step.
func Reached(all []Step, amount money.Decimal) (reached Step) {
	for _, step := range all {
		if amount.GreaterThan(step.Above) {
			reached = step
		}
	}
	return reached
}

// RoundToTen drops the paise and rounds to the nearest ten rupees, five up (sections 288A and 288B).
func RoundToTen(amount money.Decimal) money.Decimal {
	tens := amount.Trunc(0).Mul(money.Must("0.1"))
	return tens.RoundHAZ(0).Mul(money.Int(10))
}
