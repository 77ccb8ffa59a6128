package options

import (
	"cmp"
	"slices"
	"time"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// Book is a ledger's futures and options as they stood at the end of one day. It does not change once built.
type Book struct {
	AsOf calendar.Date
	// Fills, Trades and Holds are oldest first.
	Fills  []Fill
	Trades []Trade
	Holds  []*Hold

	// open is the Holds that still have a quantity, which are few.
	open        []*Hold
	adjustments Adjustments
}

// Moment is a day and, if it was recorded, a time in India.
type Moment struct {
	Date calendar.Date
	Time calendar.TimeOfDay
}

// Compare orders moments.
func (m Moment) Compare(other Moment) int {
	return cmp.Or(cmp.Compare(m.Date, other.Date), cmp.Compare(m.Time, other.Time))
}

// EndOf is midnight after day, which puts a settlement after the day's fills.
func EndOf(day calendar.Date) Moment { return Moment{day, 24 * 60 * 60} }

// Instant is the moment in time.
func (m Moment) Instant() time.Time {
	year, month, day := m.Date.Time().Date()
	return time.Date(year, month, day, 0, 0, int(m.Time), 0, calendar.India)
}

// Fill is one BUY or SELL of a contract.
type Fill struct {
	*ledger.Event
	Listing *Listing
	// Closed is the part of its quantity that closed earlier fills, for Profit before charges.
	Closed, Profit money.Decimal
}

// At is when it happened.
func (f Fill) At() Moment { return Moment{f.Date, f.Time} }

// Signed returns its quantity and amount, negative for a sale.
func (f Fill) Signed() (quantity, amount money.Decimal) {
	if f.Type == ledger.Sell {
		return f.Quantity.Neg(), f.Amount.Neg()
	}
	return f.Quantity, f.Amount
}

// Trade is an opening fill matched, first in first out, with what closed it.
type Trade struct {
	*Hold
	Opened, Closed      Moment
	Quantity            money.Decimal
	BuyValue, SellValue money.Decimal
	// Charges are its share of both fills' recorded charges, STT included.
	Charges money.Decimal
	// Settled is true if expiry closed it.
	Settled bool
}

// Profit is before charges.
func (t *Trade) Profit() money.Decimal { return t.SellValue.Sub(t.BuyValue) }

// Replay builds the book. A contract that has expired with no settlement price stays open, and is Unresolved.
func Replay(l *ledger.Ledger, published Expiries, adjustments Adjustments, asOf calendar.Date) *Book {
	b := &Book{AsOf: asOf, adjustments: adjustments}
	listed := newListings(l, published)
	if len(listed.stated) == 0 {
		return b
	}
	fills := 0
	for _, e := range l.Events {
		if isFill(e) {
			fills++
		}
	}
	b.Fills = make([]Fill, 0, fills)
	b.Trades = make([]Trade, 0, fills/2)
	open := map[holdKey]*Hold{}
	campaigns := map[exposure]*Campaign{}
	for _, e := range l.Through(asOf) {
		if isFill(e) {
			b.take(Fill{Event: e, Listing: listed.of(e)}, open, campaigns)
		} else if e.Type == ledger.Price && e.Details().Derivative {
			listing := listed.of(e)
			listing.prices = append(listing.prices, e)
		}
	}
	for _, h := range b.Holds {
		if h.IsOpen() {
			b.settle(h, published)
		}
		if h.IsOpen() {
			b.open = append(b.open, h)
		}
	}
	slices.SortStableFunc(b.Trades, func(x, y Trade) int { return x.Closed.Compare(y.Closed) })
	b.sumUpCampaigns()
	return b
}

type holdKey struct {
	account ledger.AccountID
	listing *Listing
}

func (b *Book) take(f Fill, open map[holdKey]*Hold, campaigns map[exposure]*Campaign) {
	key := holdKey{f.Account, f.Listing}
	short := f.Type == ledger.Sell
	rest := parcel{f.At(), f.Quantity, f.Amount, f.Charges.Add(f.STT)}
	h := open[key]
	if h != nil && b.adjustments.mark(h, f.Date) {
		delete(open, key)
	} else if h != nil && h.Short != short {
		first := len(b.Trades)
		b.Trades = h.close(&rest, b.Trades)
		for i := first; i < len(b.Trades); i++ {
			f.Closed = f.Closed.Add(b.Trades[i].Quantity)
			f.Profit = f.Profit.Add(b.Trades[i].Profit())
		}
		if !h.IsOpen() {
			delete(open, key)
		}
	}
	if rest.quantity.IsPos() {
		if open[key] == nil {
			open[key] = &Hold{Account: f.Account, Listing: f.Listing, Short: short, From: f.At()}
			b.Holds = append(b.Holds, open[key])
			enlist(open[key], campaigns)
		}
		open[key].add(rest)
	}
	b.Fills = append(b.Fills, f)
}

func (b *Book) settle(h *Hold, published Expiries) {
	if b.adjustments.mark(h, min(b.AsOf, cmp.Or(h.LastDay(), b.AsOf))) {
		published = nil
	}
	s, known := h.Settles(published)
	if !known || h.Expiry > b.AsOf {
		return
	}
	s.Quantity = h.Open
	first := len(b.Trades)
	b.Trades = h.close(&parcel{at: EndOf(h.Expiry), quantity: s.Quantity, value: money.Paise(s.Quantity.Mul(s.Price))},
		b.Trades)
	for i := first; i < len(b.Trades); i++ {
		b.Trades[i].Settled, s.Profit = true, s.Profit.Add(b.Trades[i].Profit())
	}
	h.Settlement = &s
}

// Open lists what the accounts hold that has not expired.
func (b *Book) Open(accounts ledger.Selection) []*Hold {
	return b.holds(accounts, func(h *Hold) bool { return !b.isUnresolved(h) })
}

// Unresolved lists what they held to an expiry whose price is not known, or through a change in the contract.
func (b *Book) Unresolved(accounts ledger.Selection) []*Hold {
	return b.holds(accounts, b.isUnresolved)
}

func (b *Book) isUnresolved(h *Hold) bool {
	return !h.AdjustedOn.IsZero() || !h.LastDay().IsZero() && h.LastDay() < b.AsOf
}

func (b *Book) holds(accounts ledger.Selection, wanted func(*Hold) bool) (holds []*Hold) {
	for _, h := range b.open {
		if accounts[h.Account] && wanted(h) {
			holds = append(holds, h)
		}
	}
	return holds
}
