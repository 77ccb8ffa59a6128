// Package tax applies India's capital-gains law for a resident individual to a replayed ledger.
// Rates and dates come from package law. Comments cite the Income-tax Act, 1961.
package tax

import (
	"cmp"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// Term is how long a lot was held. It is empty when that depends on something unknown.
type Term string

// The terms.
const (
	Short    Term = "SHORT"
	Long     Term = "LONG"
	Intraday Term = "INTRADAY"
)

// Gain is a disposal as the law sees it, in rupees.
type Gain struct {
	*lots.Disposal
	Term Term
	// Section is empty while the lot is unresolved. Rate is nil unless the section sets one.
	Section law.Section
	Rate    *money.Decimal
	// Cost is after grandfathering and stripping, and before indexation. Proceeds is after charges.
	Cost, Proceeds money.Decimal
	// Indexed is the indexed cost, where that is what is taxed.
	Indexed *money.Decimal
	// Unsettled names the reading on which the lot's treatment turns.
	Unsettled Reading
	// LongAfter is the last day on which the lot is short-term, or zero if it always is.
	LongAfter calendar.Date

	saleProof, purchaseProof Evidence
	gaps                     reasons
}

// Amount is the gain before indexation, or the loss if negative.
func (g *Gain) Amount() money.Decimal { return g.Proceeds.Sub(g.Cost) }

// Chargeable is the gain that enters its rate's column.
func (g *Gain) Chargeable() money.Decimal {
	switch {
	case g.Indexed != nil:
		return g.Proceeds.Sub(*g.Indexed)
	case g.Section == law.VDA:
		// Section 115BBH(2): a loss is set against nothing.
		return money.Max(money.Zero, g.Amount())
	}
	return g.Amount()
}

// InRupees is false while an exchange rate is missing. Cost and Proceeds then mean nothing.
func (g *Gain) InRupees() bool { return !g.gaps.has(gap.FXRateMissing) }

// Exempt reports whether the transfer is wholly outside the tax.
func (g *Gain) Exempt() bool { return g.Section == law.ExemptBuyback || g.Section == law.ExemptSGB }

// assessor holds what one lot's assessment needs.
type assessor struct {
	*Gain
	ledger   *ledger.Ledger
	readings Readings
	rules    *law.Law
	sale     *ledger.Event
	security *ledger.Security
}

func (g *Gain) assess(d *lots.Disposal, l *ledger.Ledger, readings Readings) {
	*g = Gain{Disposal: d, Cost: d.Lot.Cost, Proceeds: d.Proceeds(), saleProof: NotNeeded, purchaseProof: NotNeeded}
	sale := d.Sale.Event
	a := assessor{g, l, readings, law.On(sale.Date), sale, sale.Security}
	if a.security.Currency != ledger.Rupees {
		a.convert()
	}
	if d.Intraday {
		g.Term = Intraday
		g.Section = law.Speculation
		return
	}
	a.classify()
	if sale.Type == ledger.Sell && d.Lot.Dividends() != nil {
		a.stripDividends()
	}
}

// hold sets the term by calendar months, section 2(42A).
func (a assessor) hold(months int) {
	a.Term = Short
	a.LongAfter = a.Lot.AcquiredOn.AddMonths(months)
	if a.sale.Date == a.LongAfter {
		a.Unsettled = AnniversaryIsLong
		if a.LongAfter.Time().Day() != a.Lot.AcquiredOn.Time().Day() {
			a.Unsettled = LeapDayIsLong
		}
	}
	if a.sale.Date > a.LongAfter || a.sale.Date == a.LongAfter && a.readings.Has(a.Unsettled) {
		a.Term = Long
	}
}

// convert applies Rule 115 to each leg.
func (a assessor) convert() {
	sold, saleKnown := a.ledger.TaxRate(a.sale, a.sale.Date)
	bought, purchaseKnown := a.ledger.TaxRate(a.Lot.Origin, a.Lot.AcquiredOn)
	if a.readings.Has(ConvertGainOnce) && a.Lot.Origin.Currency() == a.sale.Currency() || a.Cost.IsZero() {
		bought = sold
		purchaseKnown = true
	}
	if !saleKnown || !purchaseKnown {
		a.gaps.add(gap.FXRateMissing)
		return
	}
	a.Cost = money.Paise(a.Cost.Mul(bought))
	a.Proceeds = money.Paise(a.Proceeds.Mul(sold))
	a.Unsettled = cmp.Or(a.Unsettled, ConvertGainOnce)
}

// stripDividends applies section 94(7): a quick loss is ignored up to the exempt dividend that the lot received.
func (a assessor) stripDividends() {
	months := 3
	if a.security.Class.IsFund() {
		months = 9
	}
	for _, dividend := range a.Lot.Dividends() {
		loss := a.Amount().Neg()
		if loss.IsPos() && a.sale.Date <= dividend.Date.AddMonths(months) {
			a.Cost = a.Cost.Sub(money.Min(loss, money.Paise(dividend.PerUnit.Mul(a.Lot.Quantity))))
		}
	}
}
