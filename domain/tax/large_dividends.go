package tax

import (
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/receipts"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// countLargeDividends applies section 115BBDA: while dividends were exempt, those from Indian companies were so
// only up to a limit. A payer of unknown class is a gap only if it could take the total past that.
func (income *Income) countLargeDividends() {
	var fromCompanies, fromUnknown money.Decimal
	var unknown []*gap.Gap
	for i := range income.Receipts {
		r := &income.Receipts[i]
		switch CountsTowardDividendLimit(r) {
		case ledger.Yes:
			fromCompanies = fromCompanies.Add(r.Gross)
		case ledger.Unknown:
			fromUnknown = fromUnknown.Add(r.Gross)
			unknown = append(unknown, &gap.Gap{
				Code:     gap.DividendPayerUnknown,
				Account:  r.Account,
				Security: r.Event.Security,
				Date:     r.Event.Date,
				Event:    r.Event,
			})
		}
	}
	income.LargeDividends = atLeastZero(fromCompanies.Sub(law.ExemptDividendLimit))
	if fromCompanies.Add(fromUnknown).GreaterThan(law.ExemptDividendLimit) {
		income.Gaps = append(income.Gaps, unknown...)
	}
}

// CountsTowardDividendLimit says whether section 115BBDA reaches the receipt. It leaves out funds and trusts.
func CountsTowardDividendLimit(r *receipts.Receipt) ledger.Answer {
	e := r.Event
	if e.Type != ledger.Dividend || e.Currency() != ledger.Rupees || !law.On(e.Date).DividendsAreExempt || !r.Exempt() {
		return ledger.No
	}
	class := instrument.ClassOf(e.Label)
	isin := e.ISIN
	if e.Security != nil {
		class = e.Security.Class
		isin = e.Security.ISIN
	}
	switch {
	case class == instrument.ListedEquity || class == instrument.UnlistedEquity:
		return ledger.Yes
	case class != instrument.Unclassified || isin.IsFund() || e.Details().Exempt == ledger.Yes:
		return ledger.No
	}
	return ledger.Unknown
}
