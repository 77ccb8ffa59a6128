package tax

import (
	"slices"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/receipts"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Income is what the ledger shows of a year's income besides capital gains.
type Income struct {
	Receipts []receipts.Receipt
	// Dividends includes buybacks taxed as dividend. Interest includes repayments past the issue price.
	Dividends, Interest, Withheld money.Decimal
	// LargeDividends is what section 115BBDA taxes at its own rate. It is no part of Dividends.
	LargeDividends money.Decimal
	// Derivatives is the result of futures and options, after charges.
	Derivatives money.Decimal
	// Gaps say what these totals leave out.
	Gaps []*gap.Gap
}

// DerivativesKnown reports whether no gap touches the result of futures and options.
func (income *Income) DerivativesKnown() bool {
	return len(gap.Touching(income.Gaps, gap.DerivativesProfit)) == 0
}

// Derivatives gives a year's result from futures and options, and the gaps of the contracts that it leaves out.
type Derivatives func(calendar.FinancialYear) (result money.Decimal, gaps []*gap.Gap)

func (c Case) income(year calendar.FinancialYear, profile Profile) (income Income) {
	days := calendar.Span{From: year.Start(), To: year.End()}
	income.Receipts = c.Snapshot.Receipts(c.Accounts, days)
	for i := range income.Receipts {
		income.count(&income.Receipts[i])
	}
	income.countLargeDividends()
	// Without a profile there is no figure that a dividend could alter.
	if len(profile.Lacks(year)) == 0 {
		income.Gaps = append(income.Gaps, c.Portfolio.DividendGaps(c.Accounts, days)...)
	}
	var unsettled []*gap.Gap
	if c.Derivatives != nil {
		income.Derivatives, unsettled = c.Derivatives(year)
	}
	income.Gaps = gap.Grouped(c.Portfolio.Ledger, slices.Concat(
		income.Gaps,
		unsettled,
		c.Snapshot.IncomeGaps(c.Accounts, gap.DerivativesProfit, days),
		c.Snapshot.IncomeGaps(c.Accounts, gap.OtherIncome, days),
	))
	return income
}

func (income *Income) count(r *receipts.Receipt) {
	e := r.Event
	gross, withheld := r.InRupees()
	switch {
	case r.Rate.IsZero():
		income.Gaps = append(income.Gaps, &gap.Gap{
			Code:     gap.IncomeRateMissing,
			Account:  r.Account,
			Security: e.Security,
			Date:     e.Date,
			Event:    e,
		})
	case r.MayBeExempt():
		income.Gaps = append(income.Gaps, &gap.Gap{
			Code:     gap.InterestClassUnknown,
			Account:  r.Account,
			Security: e.Security,
			Date:     e.Date,
			Event:    e,
		})
	case r.Exempt():
	case r.Kind == receipts.Dividend:
		income.Dividends = income.Dividends.Add(gross)
	default:
		income.Interest = income.Interest.Add(gross)
	}
	// Tax withheld abroad is a credit to be claimed separately.
	if e.Currency() == ledger.Rupees {
		income.Withheld = income.Withheld.Add(withheld)
	}
}
