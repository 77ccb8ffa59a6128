package lots

import (
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// history is what has happened to a lot that the law may ask about when it is sold.
type history struct {
	// security2018 is what the lot was on 31 January 2018, if a merger or demerger had changed that by then.
	security2018 *ledger.Security
	// dilution is units now, for units of the same worth on 31 January 2018.
	dilution             ledger.Ratio
	reorganisedSince2018 bool
	dividends            []UnitDividend
	strippedLoss         money.Decimal
	// callPaid says that call money has been added to its cost since it last changed its form.
	callPaid bool
}

// UnitDividend is an exempt dividend paid within three months of a lot's purchase.
type UnitDividend struct {
	Date    calendar.Date
	PerUnit money.Decimal
}

var noHistory history

func (l *Lot) history() *history {
	if l.past == nil {
		return &noHistory
	}
	return l.past
}

// editHistory returns the lot's own copy, since the parts into which a lot was divided share one.
func (l *Lot) editHistory() *history {
	l.past = new(*l.history())
	return l.past
}

// dilute records that from day each unit stands for less of what was held on 31 January 2018.
func (l *Lot) dilute(day calendar.Date, ratio ledger.Ratio) {
	if l.AcquiredOn <= law.ValuationDay && day > law.ValuationDay {
		h := l.editHistory()
		h.dilution = h.dilution.Then(ratio)
	}
}

// spreadDividends keeps what the lot received the same when its count of units changes.
func (l *Lot) spreadDividends(ratio ledger.Ratio) {
	received := l.Dividends()
	if received == nil {
		return
	}
	spread := make([]UnitDividend, len(received))
	for i, dividend := range received {
		spread[i] = UnitDividend{Date: dividend.Date, PerUnit: ratio.Inverse().Of(dividend.PerUnit)}
	}
	l.editHistory().dividends = spread
}

// recordReorganisation notes a merger or demerger that turns the lot into units of another security.
func (l *Lot) recordReorganisation(day calendar.Date, into *ledger.Security) {
	h := l.editHistory()
	if day <= law.ValuationDay {
		h.security2018 = into
	} else {
		h.reorganisedSince2018 = true
	}
}

// Security2018 returns the security that the lot was on 31 January 2018.
func (l *Lot) Security2018() *ledger.Security {
	if then := l.history().security2018; then != nil {
		return then
	}
	return l.Origin.Security
}

// Value2018 returns what the lot was worth on 31 January 2018, given the value then of one unit.
func (l *Lot) Value2018(perUnit money.Decimal) money.Decimal {
	value := perUnit.Mul(l.Quantity)
	if dilution := l.history().dilution; dilution.New.IsPos() {
		value = dilution.Inverse().Of(value)
	}
	return money.Paise(value)
}

// Reorganised reports whether a merger or demerger since 31 January 2018 gave these units.
func (l *Lot) Reorganised() bool { return l.history().reorganisedSince2018 }

// Dividends returns those that section 94(7) may set against a loss on the lot.
func (l *Lot) Dividends() []UnitDividend { return l.history().dividends }
