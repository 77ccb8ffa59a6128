package returns

import (
	"cmp"
	"fmt"

	"agent-gateway/domain/portfolio"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Line is one security in one account, over the period.
type Line struct {
	Account  ledger.AccountID
	Security *ledger.Security
	// Holding is the same for securities that a merger or demerger joins,
	// since no price is needed to follow money through them together.
	Holding *ledger.Security
	// LeftOut says why the line is in no return, and what fixes it. It is blank for one that counts.
	LeftOut string

	prices *prices
	moves  []move
	value  money.Decimal
	// pricedOn is the date of the price behind value.
	pricedOn calendar.Date
	// unpricedTransfers are known only in sum with their other side.
	unpricedTransfers []transfer
}

type transfer struct {
	date  calendar.Date
	other *Line
}

// move is what one day did to a line. Money is in rupees.
type move struct {
	date calendar.Date
	// held is at the day's end. traded is the net part of it that came that day for money, or in kind.
	held, traded float64
	// bought, sold and income are as the time-weighted return sees them.
	bought, sold, income float64
	cash                 []cash
}

// cash is money as XIRR sees it. An internal one is a transfer between accounts.
type cash struct {
	Flow
	internal bool
}

type place struct {
	account  ledger.AccountID
	security *ledger.Security
}

// tracer reads the ledger once. It counts units itself, and asks the book only on days that need more than a sum.
type tracer struct {
	ledger *ledger.Ledger
	period ledger.Span
	book   *lots.Book
	lines  map[place]*Line
	order  []*Line
	prices map[*ledger.Security]*prices
	joined map[*ledger.Security]*ledger.Security
}

// Trace follows the accounts' holdings through the period. closing is the book at its end.
// It returns the lines that held something or moved money in it.
func Trace(l *ledger.Ledger, closing *portfolio.Snapshot, accounts ledger.Selection, period ledger.Span) []*Line {
	t := &tracer{
		ledger: l, period: period, book: lots.Start(l, (*ledger.Security).HasActions),
		lines:  map[place]*Line{},
		prices: map[*ledger.Security]*prices{}, joined: map[*ledger.Security]*ledger.Security{},
	}
	for events := l.Through(period.To); len(events) > 0; {
		end := 1
		for end < len(events) && events[end].Date == events[0].Date {
			end++
		}
		t.day(events[:end])
		events = events[end:]
	}
	return t.close(closing, accounts)
}

func (t *tracer) day(events []*ledger.Event) {
	var recounted map[*ledger.Security]bool
	carried := map[[2]*ledger.Security]ledger.Type{}
	for _, e := range events {
		if e.Security == nil || e.Security.Derivative || e.Type.IsStatement() {
			continue
		}
		if !e.Type.NeedsAccount() {
			if recounted == nil {
				recounted = map[*ledger.Security]bool{}
			}
			recounted[e.Security] = true
			recounted[e.Target] = true
		}
		pair := [2]*ledger.Security{e.Security, e.Target}
		switch {
		case e.Type.NeedsAccount():
			t.record(e)
		case e.Type.IsAction() && carried[pair] != e.Type:
			carried[pair] = e.Type
			t.reorganise(e)
		}
	}
	if recounted != nil {
		t.recount(events[0].Date, recounted)
	}
}

func (t *tracer) reorganise(e *ledger.Event) {
	var target *prices
	if e.Target != nil && e.Target != e.Security {
		target = t.pricesOf(e.Target)
		from := t.holding(e.Security)
		to := t.holding(e.Target)
		if from != to {
			t.joined[from] = to
		}
	}
	t.pricesOf(e.Security).carry(e, target)
}

func (t *tracer) holding(security *ledger.Security) *ledger.Security {
	for t.joined[security] != nil {
		security = t.joined[security]
	}
	return security
}

// record applies an event of one account.
func (t *tracer) record(e *ledger.Event) {
	line := t.line(e.Account, e.Security)
	costs := e.Charges.Add(e.STT)
	m := line.on(e.Date)
	rate := t.rate(line, e)
	units := money.Float(e.Quantity)
	switch {
	case e.Type == ledger.Buy:
		line.prices.trade(e, money.Float(rate))
		m.exchange(units, e.Amount.Add(costs).Mul(rate), false)
	case e.Type.IsSale():
		line.prices.trade(e, money.Float(rate))
		m.exchange(-units, e.Amount.Sub(costs).Mul(rate), false)
	case e.Type == ledger.Dividend || e.Type == ledger.Interest:
		m.earn(e.Amount.Sub(costs).Mul(rate))
	case e.Type == ledger.TransferIn:
		line.prices.trade(e, money.Float(rate))
		t.bringIn(line, m, e, e.Amount.Add(costs).Mul(rate))
	case e.Type == ledger.GiftOut:
		m.exchange(-units, t.atMarket(line, e.Date, units), false)
	case e.Type == ledger.Transfer:
		to := t.line(e.Details().ToAccount, e.Security)
		price, fresh := line.prices.on(e.Date)
		m.exchange(-units, money.FromFloat(price*units), true)
		to.on(e.Date).exchange(units, money.FromFloat(price*units), true)
		if !fresh && e.Date >= t.period.From {
			line.unpricedTransfers, to.unpricedTransfers = append(line.unpricedTransfers, transfer{e.Date, to}), append(
				to.unpricedTransfers, transfer{e.Date, line})
		}
	}
}

// bringIn counts units from outside the ledger as bought at their cost on their own date, if that is within the period.
// The time-weighted return takes them at the market, since their gain so far was not made on this day.
func (t *tracer) bringIn(line *Line, m *move, e *ledger.Event, cost money.Decimal) {
	units := money.Float(e.Quantity)
	acquired := cmp.Or(e.Details().AcquiredOn, e.Date)
	if acquired < t.period.From {
		m.exchange(units, t.atMarket(line, e.Date, units), false)
		return
	}
	price, _ := line.prices.on(e.Date)
	m.exchange(units, money.FromFloat(price*units), false)
	m.cash[len(m.cash)-1].Flow = Flow{acquired, money.Paise(cost).Neg()}
}

func (t *tracer) atMarket(line *Line, day calendar.Date, units float64) money.Decimal {
	price, fresh := line.prices.on(day)
	if !fresh && day >= t.period.From-1 {
		line.LeftOut = fmt.Sprintf("No price on %s. %s", day, fixPrice(line.Security))
	}
	return money.FromFloat(price * units)
}

// FixPrices is the step that supplies a missing price.
const FixPrices = "Run agent-gateway refresh, or import a PRICE row."

func fixPrice(security *ledger.Security) string {
	if (security.ISIN.IsFund() || security.Class.IsFund()) && security.Listed != ledger.Yes {
		return "Run agent-gateway refresh, or import AMFI's NAV history report or a PRICE row."
	}
	return FixPrices
}

var one = money.Int(1)

// rate is that of the day itself: the tax rule's month-end rate is not what the money was worth.
func (t *tracer) rate(line *Line, e *ledger.Event) money.Decimal {
	if e.Currency() == ledger.Rupees || e.Type == ledger.Transfer || e.Type == ledger.GiftOut {
		return one
	}
	if stated := e.Details().FXRate; stated.IsPos() {
		return stated
	}
	day := cmp.Or(e.Details().AcquiredOn, e.Date)
	rate, known := t.ledger.Reference.RateOn(e.Currency(), day)
	if !known && day >= t.period.From {
		line.LeftOut = fmt.Sprintf("No %s rate on %s. Run agent-gateway refresh, or give the row an fx_rate.",
			e.Currency(), day)
	}
	return rate
}

// recount takes from the book what a day's corporate actions left, and the cash that they paid.
func (t *tracer) recount(day calendar.Date, securities map[*ledger.Security]bool) {
	t.book.Advance(day - 1)
	repayments := len(t.book.Repayments)
	t.book.Advance(day)
	for security := range securities {
		for _, account := range t.ledger.Accounts {
			if line := t.lines[place{account.ID, security}]; line != nil {
				line.on(day).held = 0
			}
		}
	}
	for p := range t.book.Positions() {
		if securities[p.Security] {
			held, _ := p.Totals()
			t.line(p.Account, p.Security).on(day).held += money.Float(held)
		}
	}
	for _, r := range t.book.Repayments[repayments:] {
		line := t.line(r.Account, r.Event.Security)
		line.on(day).earn(r.Amount.Mul(t.rate(line, r.Event)))
	}
	for _, d := range t.book.Disposals {
		// Only the sale of a fraction carries its action's ratio.
		if e := d.Sale.Event; !e.Details().Ratio.IsZero() {
			line := t.line(e.Account, e.Security)
			line.on(day).earn(d.Proceeds().Mul(t.rate(line, e)))
		}
	}
}

func (t *tracer) pricesOf(security *ledger.Security) *prices {
	if t.prices[security] == nil {
		t.prices[security] = &prices{reference: &t.ledger.Reference, security: security}
	}
	return t.prices[security]
}

func (t *tracer) line(account ledger.AccountID, security *ledger.Security) *Line {
	line := t.lines[place{account, security}]
	if line == nil {
		line = &Line{Account: account, Security: security, prices: t.pricesOf(security)}
		t.lines[place{account, security}] = line
		t.order = append(t.order, line)
	}
	return line
}

// on returns the line's move for day, which must be its latest. It is valid until the next call.
func (l *Line) on(day calendar.Date) *move {
	last := len(l.moves) - 1
	if last < 0 || l.moves[last].date != day {
		l.moves = append(l.moves, move{date: day, held: l.held()})
	}
	return &l.moves[len(l.moves)-1]
}

func (l *Line) held() float64 {
	if len(l.moves) == 0 {
		return 0
	}
	return l.moves[len(l.moves)-1].held
}

// dust is what a sum of floats may leave of no units at all.
const dust = 1e-9

// exchange records units that came for money, or went for it if they are negative.
func (m *move) exchange(units float64, worth money.Decimal, internal bool) {
	worth = money.Paise(worth)
	m.held = m.held + units
	m.traded = m.traded + units
	if units < 0 && m.held < -units*dust && m.held > units*dust {
		m.held = 0
	}
	if units > 0 {
		m.bought = m.bought + money.Float(worth)
		worth = worth.Neg()
	} else {
		m.sold += money.Float(worth)
	}
	m.cash = append(m.cash, cash{Flow{m.date, worth}, internal})
}

func (m *move) earn(amount money.Decimal) {
	amount = money.Paise(amount)
	m.income = m.income + money.Float(amount)
	m.cash = append(m.cash, cash{Flow: Flow{m.date, amount}})
}
