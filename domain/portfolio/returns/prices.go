package returns

import (
	"cmp"
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// FreshDays is how long a price stands for a security's worth on a later day.
const FreshDays = 35

// mark is a price that the ledger implies: that of a trade, or an earlier one carried through a corporate action.
type mark struct {
	// from is the first day that it stands for. seen is when the market last showed it, or zero if it is a guess.
	from, seen calendar.Date
	// price is in the security's currency, and rate turns it into rupees.
	price, rate float64
}

// prices tells what one unit of a security was worth on past days.
type prices struct {
	reference *ledger.Reference
	security  *ledger.Security
	marks     []mark
	// restatedUntil is the day of a split that a broker has applied to earlier purchases.
	// Market prices before it are of another unit.
	restatedUntil calendar.Date
	// restatedThrough is the latest day through which a purchase so far was restated.
	restatedThrough calendar.Date

	// passed is the last answer of marksThrough.
	passed int
}

// latest returns the newer of the last quote and the last mark.
func (p *prices) latest(day calendar.Date) (m mark) {
	if after := p.marksThrough(day); after > 0 {
		m = p.marks[after-1]
	}
	quote, known := p.security.QuoteOn(day)
	if known && quote.Date >= m.from && day >= p.restatedUntil {
		m.seen = quote.Date
		m.price = money.Float(quote.Price)
	}
	return m
}

// marksThrough counts the marks up to day. Days are mostly asked for in order, so it tries where it left off.
func (p *prices) marksThrough(day calendar.Date) int {
	for at := p.passed; at <= min(p.passed+1, len(p.marks)); at++ {
		if (at == 0 || p.marks[at-1].from <= day) && (at == len(p.marks) || p.marks[at].from > day) {
			p.passed = at
			return at
		}
	}
	p.passed, _ = slices.BinarySearchFunc(p.marks, day+1, func(m mark, day calendar.Date) int {
		return cmp.Compare(m.from, day)
	})
	return p.passed
}

// on returns rupees per unit. A price that is not fresh serves only to judge how much of a portfolio is stale.
func (p *prices) on(day calendar.Date) (price float64, fresh bool) {
	m := p.latest(day)
	fresh = day-m.seen <= FreshDays
	if p.security.Currency == ledger.Rupees {
		return m.price, fresh
	}
	if rate, known := p.reference.RateOn(p.security.Currency, day); known {
		return m.price * money.Float(rate), fresh
	}
	return m.price * m.rate, fresh && m.from == day
}

func (p *prices) set(m mark) {
	last := len(p.marks) - 1
	if last >= 0 && p.marks[last].from == m.from {
		p.marks = p.marks[:last]
	}
	p.marks = append(p.marks, m)
}

// trade takes the day's last trade as a price.
// An allotment or a buyback is not at the market's, so it is used only if no fresh price is known.
func (p *prices) trade(e *ledger.Event, rate float64) {
	p.restatedThrough = max(p.restatedThrough, e.Details().RestatedThrough)
	if !e.Quantity.IsPos() {
		return
	}
	m := mark{from: e.Date, seen: e.Date, price: money.Float(e.Amount) / money.Float(e.Quantity), rate: rate}
	isTrade := e.Type == ledger.Buy || e.Type == ledger.Sell
	atMarket := isTrade && e.Details().Acquisition == "" && m.price > 0
	if !atMarket {
		if e.Date-p.latest(e.Date).seen <= FreshDays {
			return
		}
		if e.Type == ledger.TransferIn || m.price == 0 {
			m.seen = 0
		}
	}
	p.set(m)
}

// carry takes the last price through a corporate action. target is the resulting security's, if there is one.
func (p *prices) carry(e *ledger.Event, target *prices) {
	details := e.Details()
	if details.Ratio.IsZero() {
		return
	}
	m := p.latest(e.Date - 1)
	last := len(p.marks) - 1
	if last >= 0 && p.marks[last].from == e.Date {
		m = p.marks[last]
	}
	m.from = e.Date
	result := m
	perOld := money.Float(details.Ratio.New) / money.Float(details.Ratio.Old)
	switch e.Type {
	case ledger.Split:
		if p.restatedThrough >= e.Date {
			p.restatedUntil = e.Date
			return
		}
		m.price /= perOld
	case ledger.Bonus:
		m.price /= 1 + perOld
	case ledger.Merger:
		result.price /= perOld
	case ledger.Demerger:
		// Cost is no measure of how the market divides the two, so neither price counts as fresh.
		share := money.Float(details.CostShare) / 100
		result.price = m.price * share / perOld
		result.seen = 0
		m.price *= 1 - share
		m.seen = 0
	}
	p.set(m)
	if target != nil && e.Date-target.latest(e.Date).seen > FreshDays {
		target.set(result)
	}
}
