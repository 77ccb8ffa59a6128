package ledger

import (
	"cmp"
	"slices"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
)

// Holding is one security across some accounts.
type Holding struct {
	Security *Security
	ISIN     instrument.ISIN
	Accounts []AccountID
	Quantity money.Decimal
	Cost     money.Decimal
	// Quote is nil when no price is known, and Value is then zero.
	Quote *Quote
	Value money.Decimal
	// Stranded units are under an ISIN that has since changed, so today's price is not theirs.
	Stranded bool
	// Unseen is the part of Quantity that only a statement shows. Cost has that statement's, unless CostUnknown.
	Unseen      money.Decimal
	CostUnknown bool
	// Rupees is the same in rupees, whatever the security's currency.
	Rupees InRupees

	restated bool
}

// InRupees is a holding's cost and value in rupees. Each is zero unless known.
type InRupees struct {
	// Cost is at each purchase's own fx_rate, or SBI's rate of its day.
	Cost, Value           money.Decimal
	CostKnown, ValueKnown bool
	// Rate is the latest of SBI's, at which a foreign holding was valued.
	Rate *Quote
}

// Holdings values the accounts' positions on day, the largest first.
func (b *Book) Holdings(accounts Selection, day calendar.Date) []Holding {
	var holdings []Holding
	for p := range b.Positions() {
		if !accounts[p.Account] {
			continue
		}
		stranded := b.superseded(p)
		// Positions come security by security, so its holdings are at the end.
		at := len(holdings) - 1
		for at >= 0 && holdings[at].Security == p.Security && holdings[at].Stranded != stranded {
			at--
		}
		if at < 0 || holdings[at].Security != p.Security {
			at = len(holdings)
			holdings = append(holdings, Holding{
				Security: p.Security,
				Stranded: stranded,
				Rupees:   InRupees{CostKnown: true},
			})
		}
		holdings[at].add(p, day)
	}
	holdings = b.withUnseen(holdings, accounts, day)
	for i := range holdings {
		holdings[i].value(day)
	}
	slices.SortFunc(holdings, func(a, b Holding) int {
		return cmp.Or(b.Rupees.Value.Cmp(a.Rupees.Value), b.Rupees.Cost.Cmp(a.Rupees.Cost),
			cmp.Compare(a.Security.Name(), b.Security.Name()), cmp.Compare(a.ISIN, b.ISIN))
	})
	return holdings
}

func (h *Holding) value(day calendar.Date) {
	if h.Security.Currency == Rupees {
		h.Rupees.Cost = h.Cost
		h.Rupees.CostKnown = !h.CostUnknown
	}
	if !h.Rupees.CostKnown || h.Security.Currency != Rupees && h.Unseen.IsPos() {
		h.Rupees.Cost = money.Zero
		h.Rupees.CostKnown = false
	}
	if quote, known := h.Security.QuoteOn(day); known && !h.Stranded && !h.restated &&
		(h.Quote == nil || quote.Date >= h.Quote.Date) {
		h.Quote = &quote
	}
	if h.Quote == nil {
		return
	}
	h.Value = money.Paise(h.Quote.Price.Mul(h.Quantity))
	if h.Security.Currency == Rupees {
		h.Rupees.Value = h.Value
		h.Rupees.ValueKnown = true
	} else if rate, known := h.Security.rates.On(day); known {
		h.Rupees.Value = money.Paise(h.Value.Mul(rate.Price))
		h.Rupees.ValueKnown = true
		h.Rupees.Rate = &rate
	}
}

// Restated reports whether a broker has restated some of the position's lots for a split after day,
// so that day's price is not of the unit that they count.
func (p *Position) Restated(day calendar.Date) bool {
	return slices.ContainsFunc(p.Security.splits, func(split calendar.Date) bool {
		return split > day &&
			slices.ContainsFunc(p.Lots, func(lot Lot) bool { return lot.Origin.Given().RestatedThrough >= split })
	})
}

func (r *InRupees) addForeignCost(p *Position) {
	for i := range p.Lots {
		lot := &p.Lots[i]
		rate := lot.Origin.Given().FXRate
		if rate.IsZero() {
			rate, _ = recentRate(p.Security.rates, lot.AcquiredOn)
		}
		r.Cost = r.Cost.Add(money.Paise(lot.Cost.Mul(rate)))
		r.CostKnown = r.CostKnown && (rate.IsPos() || lot.Cost.IsZero())
	}
}

func (h *Holding) add(p *Position, day calendar.Date) {
	quantity, cost := p.Totals()
	h.Quantity = h.Quantity.Add(quantity)
	h.Cost = h.Cost.Add(cost)
	if p.Security.Currency != Rupees {
		h.Rupees.addForeignCost(p)
	}
	h.restated = h.restated || p.Restated(day)
	// A share's serial number only rises, so the greater ISIN is the later.
	h.ISIN = max(h.ISIN, p.ISIN())
	if p.renumbered && p.Security.splitsAfter(day) == 0 && p.Security.PricesStopOn.IsZero() && !h.ISIN.IsFund() {
		h.ISIN = max(h.ISIN, p.Security.Official.Latest().ISIN)
	}
	if !slices.Contains(h.Accounts, p.Account) {
		h.Accounts = append(h.Accounts, p.Account)
	}
}

// superseded reports whether the account has since traded the security under another ISIN.
func (b *Book) superseded(p *Position) bool {
	siblings := b.positions[p.Security.index]
	later := siblings[slices.Index(siblings, p)+1:]
	return slices.ContainsFunc(later, func(other *Position) bool { return other.Account == p.Account })
}
