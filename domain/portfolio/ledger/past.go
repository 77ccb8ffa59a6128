package ledger

import (
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// past is what has happened to a lot that the law may ask about.
type past struct {
	// valued is the security that the lot was on the valuation day, if not its origin's.
	valued *Security
	// dilution is units now for units of the same worth on the valuation day.
	dilution    Ratio
	reorganised bool
	dividends   []UnitDividend
	stripped    money.Decimal
}

// UnitDividend is an exempt dividend paid within three months of a lot's purchase.
type UnitDividend struct {
	Date    calendar.Date
	PerUnit money.Decimal
}

var noPast past

func (l *Lot) history() *past {
	if l.past == nil {
		return &noPast
	}
	return l.past
}

// amend gives the lot a past of its own to change.
func (l *Lot) amend() *past {
	l.past = new(*l.history())
	return l.past
}

// dilute records that from day each unit stands for less of what was held on the valuation day.
func (l *Lot) dilute(day calendar.Date, ratio Ratio) {
	if l.AcquiredOn <= law.ValuationDay && day > law.ValuationDay {
		p := l.amend()
		p.dilution = p.dilution.then(ratio)
	}
}

// spreadDividends keeps what the lot received the same when its units are recounted.
func (l *Lot) spreadDividends(ratio Ratio) {
	if received := l.Dividends(); received != nil {
		spread := make([]UnitDividend, len(received))
		for i, dividend := range received {
			spread[i] = UnitDividend{dividend.Date, money.Scale(dividend.PerUnit, ratio.Old, ratio.New)}
		}
		l.amend().dividends = spread
	}
}

// reorganise records a merger or demerger that leaves the lot as units of now.
func (l *Lot) reorganise(day calendar.Date, now *Security) {
	if p := l.amend(); day <= law.ValuationDay {
		p.valued = now
	} else {
		p.reorganised = true
	}
}

// Security2018 returns the security that the lot was on 31 January 2018.
func (l *Lot) Security2018() *Security {
	if valued := l.history().valued; valued != nil {
		return valued
	}
	return l.Origin.Security
}

// Value2018 returns what the lot was worth on 31 January 2018, given the value then of one unit.
func (l *Lot) Value2018(perUnit money.Decimal) money.Decimal {
	value := perUnit.Mul(l.Quantity)
	if dilution := l.history().dilution; dilution.New.IsPos() {
		value = money.Scale(value, dilution.Old, dilution.New)
	}
	return money.Paise(value)
}

// Reorganised reports whether a merger or demerger since 31 January 2018 gave these units.
func (l *Lot) Reorganised() bool { return l.history().reorganised }

// Dividends returns those that section 94(7) may set against a loss on the lot.
func (l *Lot) Dividends() []UnitDividend { return l.history().dividends }
