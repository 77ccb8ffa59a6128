package tax

import (
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/receipts"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// Income is what the ledger shows of a year's income besides capital gains.
type Income struct {
	Receipts []receipts.Receipt
	// Dividends includes buybacks taxed as dividend. Interest includes repayments past the issue price.
	Dividends, Interest, Withheld money.Decimal
	// Derivatives is the result of futures and options, after charges.
	Derivatives           money.Decimal
	DerivativesUnresolved int
	// Gaps keep these from being whole.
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
		income.Gaps = append(income.Gaps,
			&gap.Gap{Code: gap.ContractsUnsettled, Contracts: income.DerivativesUnresolved})
	}
	return income
}

func (income *Income) count(r *receipts.Receipt) {
	e := r.Event
	gross, withheld := r.InRupees()
	switch {
	case r.Rate.IsZero() && len(income.Gaps) == 0:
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

// heads is the year's income other than capital gains, after set-off.
type heads struct {
	// normal is taxed at slab rates.
	normal money.Decimal
	// businessSetOff is this year's loss on derivatives that other income absorbed; againstGains,
	// that capital gains did.
	businessSetOff, againstGains money.Decimal
	broughtForward               money.Decimal
	carried                      Losses
	earlier                      Stock
}

// setOffHeads applies sections 70 to 73. A loss on derivatives goes against speculation, then other income but salary,
// then capital gains. A speculative loss goes against nothing else. Earlier years' losses come last.
func (y *Year) setOffHeads(earlier Stock) (h heads) {
	spend := func(loss, income *money.Decimal) money.Decimal {
		used := money.Min(*loss, *income)
		*loss = loss.Sub(used)
		*income = income.Sub(used)
		return used
	}
	split := func(result money.Decimal) (profit, loss money.Decimal) {
		return money.Max(money.Zero, result), money.Max(money.Zero, result.Neg())
	}
	var speculation, business money.Decimal
	speculation, h.carried.Speculative = split(y.Speculative)
	business, h.carried.Business = split(y.Income.Derivatives)
	other := y.profile.otherIncome().Add(y.Income.Dividends).Add(y.Income.Interest)
	h.businessSetOff = spend(&h.carried.Business, &speculation).Add(spend(&h.carried.Business, &other))
	if h.carried.Business.IsPos() {
		var gains money.Decimal
		for _, c := range compute(y.columns, nil, money.Zero, &slabs{schedule: y.schedule()}).Columns {
			// Gains that the exemption covers are still income, so they absorb the loss too.
			if c.Section != law.VDA {
				gains = gains.Add(c.Taxable)
			}
		}
		h.againstGains = spend(&h.carried.Business, &gains)
	}
	h.earlier = append(h.earlier, earlier...)
	for i := range h.earlier {
		past := &h.earlier[i]
		h.broughtForward = h.broughtForward.Add(spend(&past.Speculative, &speculation)).
			Add(spend(&past.Business, &business)).Add(spend(&past.Business, &speculation))
	}
	h.normal = y.profile.salary().Add(other).Add(speculation).Add(business)
	return h
}

// computeAfter is compute for the whole return,
// where this year's business loss comes before earlier years' capital losses.
func (y *Year) computeAfter(h heads, at *slabs) *Computation {
	// Like a short-term loss, it may be set against any gain.
	result := compute(y.columns, append(Stock{{Losses: Losses{ShortTerm: h.againstGains}}}, h.earlier...),
		y.exemption(), at)
	result.Earlier = result.Earlier[1:]
	return result
}
