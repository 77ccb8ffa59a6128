package ledger

import (
	"slices"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// unseen is units that a balance shows and no lot explains. They count in value, and never in tax.
type unseen struct {
	from           calendar.Date
	quantity, cost money.Decimal
	costKnown      bool
	// balance is the last word on the holding, or nil once its price is that of another unit.
	balance *Event
}

func (r *Reconciliation) unseenOn(h holding, day calendar.Date) unseen {
	for _, u := range slices.Backward(r.unseen[h]) {
		if u.from <= day {
			return u
		}
	}
	return unseen{}
}

// carryUnseen takes such units through a day's corporate actions, and its sales that found no lot.
func (r *reconciling) carryUnseen(day []*Event, doubts []Doubt) {
	if len(r.unseen) == 0 {
		return
	}
	type step struct {
		holding
		kind Type
	}
	done := map[step]bool{}
	for _, e := range day {
		if !e.Type.IsAction() || e.Security == nil || e.Given().Ratio.IsZero() {
			continue
		}
		for _, account := range r.Accounts {
			at := (step{holding{account.ID, e.Security}, e.Type})
			if (e.Account == EveryAccount || e.Account == account.ID) && !done[at] {
				done[at] = true
				r.recountUnseen(at.holding, e)
			}
		}
	}
	for _, doubt := range doubts {
		h := holding{doubt.Account, doubt.Security}
		u := r.unseenOn(h, doubt.Date)
		if u.quantity.IsPos() && doubt.Event.Account == h.account && doubt.Kind != ActionUnresolved {
			gone := money.Min(u.quantity, doubt.Quantity)
			u.from = doubt.Date
			u.cost = u.cost.Sub(money.Share(u.cost, gone, u.quantity))
			u.quantity = u.quantity.Sub(gone)
			r.unseen[h] = append(r.unseen[h], u)
		}
	}
}

func (r *reconciling) recountUnseen(h holding, action *Event) {
	if len(r.unseen[h]) == 0 {
		return
	}
	u := r.unseenOn(h, action.Date)
	given := action.Given().Ratio.Of(u.quantity).Trunc(3)
	u.from = action.Date
	u.balance = nil
	switch action.Type {
	case Split:
		u.quantity = given
	case Bonus:
		u.quantity = u.quantity.Add(given.Trunc(0))
	default:
		to := holding{h.account, action.Target}
		r.unseen[to] = append(r.unseen[to], unseen{
			from:     action.Date,
			quantity: r.unseenOn(to, action.Date).quantity.Add(given),
		})
		u.costKnown = false
		if action.Type == Merger {
			u.quantity = money.Zero
		}
	}
	r.unseen[h] = append(r.unseen[h], u)
}

// withUnseen adds to the holdings what only statements show, and gives a statement's price to any that may need it.
func (b *Book) withUnseen(holdings []Holding, accounts Selection, day calendar.Date) []Holding {
	places := map[*Security]int{}
	for i, h := range holdings {
		if !h.Stranded {
			places[h.Security] = i
		}
	}
	for h := range b.checked.unseen {
		u := b.checked.unseenOn(h, day)
		at, held := places[h.security]
		if !accounts[h.account] || !held && !u.quantity.IsPos() {
			continue
		}
		if !held {
			at = len(holdings)
			places[h.security] = len(holdings)
			holdings = append(holdings, Holding{Security: h.security, ISIN: h.security.ISIN})
		}
		holdings[at].addUnseen(h.account, u)
	}
	return holdings
}

func (h *Holding) addUnseen(account AccountID, u unseen) {
	e := u.balance
	if e != nil && e.Price.IsPos() &&
		(h.Quote == nil || e.Date > h.Quote.Date || e.Date == h.Quote.Date && e.Price.LessThan(h.Quote.Price)) {
		h.Quote = &Quote{Date: e.Date, Price: e.Price, Source: "holdings statement"}
	}
	if !u.quantity.IsPos() {
		return
	}
	h.Quantity = h.Quantity.Add(u.quantity)
	h.Unseen = h.Unseen.Add(u.quantity)
	h.Cost = h.Cost.Add(u.cost)
	h.CostUnknown = h.CostUnknown || !u.costKnown
	if !slices.Contains(h.Accounts, account) {
		h.Accounts = append(h.Accounts, account)
		slices.Sort(h.Accounts)
	}
}
