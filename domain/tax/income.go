package tax

import (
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
	// Derivatives is the result of futures and options, after charges.
	Derivatives           money.Decimal
	DerivativesUnresolved int
	// Gaps say what these totals leave out.
	Gaps []*gap.Gap
}

// Derivatives gives a year's result from futures and options, and how many contracts it leaves out.
type Derivatives func(calendar.FinancialYear) (result money.Decimal, unresolved int)

func (c Case) income(year calendar.FinancialYear) (income Income) {
	income.Receipts = c.Snapshot.Receipts(c.Accounts, ledger.Span{From: year.Start(), To: year.End()})
	for i := range income.Receipts {
		income.count(&income.Receipts[i])
	}
	if c.Derivatives != nil {
		income.Derivatives, income.DerivativesUnresolved = c.Derivatives(year)
	}
	if income.DerivativesUnresolved > 0 {
		unsettled := &gap.Gap{Code: gap.ContractsUnsettled, Contracts: income.DerivativesUnresolved}
		income.Gaps = append(income.Gaps, unsettled)
	}
	return income
}

func (income *Income) count(r *receipts.Receipt) {
	e := r.Event
	gross, withheld := r.InRupees()
	switch {
	case r.Rate.IsZero() && len(income.Gaps) == 0:
		// One gap stands for all the receipts that lack an exchange rate.
		income.Gaps = append(income.Gaps, &gap.Gap{Code: gap.IncomeRateMissing, Date: e.Date, Event: e})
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
