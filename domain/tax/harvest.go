package tax

import (
	"slices"
	"sort"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// Purpose says why a harvest sells something.
type Purpose string

// The purposes.
const (
	OffsetGains  Purpose = "OFFSET_GAINS"
	UseExemption Purpose = "USE_EXEMPTION"
)

// HarvestSale is one sale of a plan.
type HarvestSale struct {
	Purpose Purpose
	Sale    *ledger.Event
	Quote   ledger.Quote
}

// HarvestPlan is sales and what they would bring about.
type HarvestPlan struct {
	Sales []HarvestSale
	Outcome
	// LeftOut names the holdings that could not be considered at all.
	LeftOut []string
}

// Harvest plans sales on day that lower the year's tax, then sales that use up its exemption at no tax.
// year must be complete. The outcome comes from a replay.
func (c Case) Harvest(year *Year, day calendar.Date) HarvestPlan {
	candidates, leftOut := c.harvestable(day)
	for {
		plan := (&harvester{year: year, net: year.columns, slabs: year.slabs()}).plan(candidates)
		sales := make([]*ledger.Event, len(plan))
		for i := range plan {
			sales[i] = plan[i].Sale
		}
		outcome := c.Suppose(year, sales...)
		// A loss that section 94(8) would strip shows only in the replay.
		at := slices.IndexFunc(outcome.Gains, func(g *Gain) bool { return g.Stripped().IsPos() })
		if at < 0 {
			return HarvestPlan{plan, outcome, leftOut}
		}
		stripped := outcome.Gains[at].Sale.Event
		candidates = slices.DeleteFunc(candidates, func(p *OpenPosition) bool {
			return p.Account == stripped.Account && p.Security == stripped.Security
		})
	}
}

// harvestable cuts each position down to the lots that FIFO can reach before one that is locked or unresolved.
// It leaves out a position with a gap, and one traded on or after the day,
// where a sale would net off or shift later lots.
func (c Case) harvestable(day calendar.Date) (candidates []*OpenPosition, leftOut []string) {
	busy := map[ledger.HoldingID]bool{}
	for _, g := range c.Portfolio.AsOf(day).Gaps {
		busy[g.HoldingID()] = true
	}
	for _, e := range c.Portfolio.During(day, ledger.Forever) {
		if e.Type.NeedsAccount() && !e.Type.IsStatement() && e.Type != ledger.Dividend && e.Type != ledger.Interest {
			busy[e.HoldingID()] = true
		}
	}
	for _, p := range c.Open(day) {
		gaps := gapGroups{}
		for i, g := range p.Gains() {
			gaps.raiseFor(g, c.Portfolio.Ledger)
			if len(gaps) > 0 || !g.LockedUntil().IsZero() {
				p.Position = &lots.Position{Account: p.Account, Security: p.Security, Lots: p.Lots[:i]}
				break
			}
		}
		if p.Quote != nil && p.Quote.Price.IsPos() && len(p.Lots) > 0 && !busy[p.HoldingID()] {
			candidates = append(candidates, p)
		} else {
			leftOut = append(leftOut, p.Security.Name())
		}
	}
	return candidates, leftOut
}

// harvester tries sales on a copy of the year's columns, which is far quicker than a replay.
type harvester struct {
	year  *Year
	net   columns
	slabs *slabs
}

func (h *harvester) compute(net columns) *Computation {
	return compute(net, h.year.earlier.confirmed, h.year.exemption(), h.slabs)
}

func (h *harvester) plan(candidates []*OpenPosition) (plan []HarvestSale) {
	candidates = slices.Clone(candidates)
	// The deepest losses first, and then the richest gains, so that little needs to be sold.
	yields := map[*OpenPosition]money.Decimal{}
	for _, p := range candidates {
		yields[p] = p.yield()
	}
	slices.SortStableFunc(candidates, func(a, b *OpenPosition) int { return yields[a].Cmp(yields[b]) })
	sell := func(purpose Purpose, p *OpenPosition, quantity money.Decimal) bool {
		if quantity.IsPos() {
			h.net = h.selling(p, quantity)
			plan = append(plan, HarvestSale{
				purpose, SupposedSale(p.Account, p.Security, p.sale.Date, quantity, p.Quote.Price), *p.Quote,
			})
		}
		return quantity.IsPos()
	}
	candidates = slices.DeleteFunc(candidates, func(p *OpenPosition) bool {
		return sell(OffsetGains, p, h.bestLoss(p))
	})
	for _, p := range slices.Backward(candidates) {
		sell(UseExemption, p, h.freeGain(p))
	}
	return plan
}

// yield is the first lot's gain for each rupee sold.
func (p *OpenPosition) yield() money.Decimal {
	first := p.Gain(0)
	return money.Scale(first.Amount(), money.Int(1), money.Max(first.Proceeds, money.Int(1)))
}

// selling returns the columns after selling quantity from the head of the position.
func (h *harvester) selling(p *OpenPosition, quantity money.Decimal) columns {
	net := slices.Clone(h.net)
	left := quantity
	g := &Gain{Disposal: new(lots.Disposal)}
	for i := 0; left.IsPos(); i++ {
		p.assess(g, i, money.Min(left, p.Lots[i].Quantity))
		net.add(g, 0)
		left = left.Sub(g.Lot.Quantity)
	}
	return net
}

// bestLoss returns the least quantity that gives the lowest tax, or zero if no sale lowers it.
func (h *harvester) bestLoss(p *OpenPosition) money.Decimal {
	net := slices.Clone(h.net)
	lowest := h.compute(h.net).Tax
	var sold, from, to money.Decimal
	for _, g := range p.Gains() {
		net.add(g, 0)
		before := sold
		sold = sold.Add(g.Lot.Quantity)
		if !g.Amount().IsNeg() {
			continue
		}
		after := h.compute(net)
		if after != nil && after.Tax.LessThan(lowest) {
			lowest = after.Tax
			from = before
			to = sold
		}
	}
	enough, found := p.first(from, to, func(quantity money.Decimal) bool {
		after := h.compute(h.selling(p, quantity))
		return after != nil && !after.Tax.GreaterThan(lowest)
	})
	if !found {
		// The loss lies partly in a fraction of a share, and what can be sold may leave a gain.
		enough = p.whole(to)
		after := h.compute(h.selling(p, enough))
		if after == nil || !after.Tax.LessThan(h.compute(h.net).Tax) {
			return money.Zero
		}
	}
	return enough
}

// freeGain returns the most that can be sold within the exemption, without raising the tax
// or spending a loss that the year would otherwise carry forward. Exempt gains are still income,
// so they can also cost the rebate or bring a surcharge.
func (h *harvester) freeGain(p *OpenPosition) money.Decimal {
	now := h.compute(h.net)
	var due money.Decimal
	if h.slabs != nil {
		due = h.year.dueWith(h.net)
	}
	costs := func(net columns) bool {
		after := h.compute(net)
		return after == nil || after.Tax.GreaterThan(now.Tax) ||
			after.unusedLosses().LessThan(h.year.Computation.unusedLosses()) ||
			h.slabs != nil && h.year.dueWith(net).GreaterThan(due)
	}
	net := slices.Clone(h.net)
	var sold money.Decimal
	for _, g := range p.Gains() {
		if g.Section != law.LongEquity {
			break
		}
		net.add(g, 0)
		if costs(net) {
			if tooMuch, found := p.first(sold, sold.Add(g.Lot.Quantity), func(q money.Decimal) bool {
				return costs(h.selling(p, q))
			}); found {
				sold = tooMuch.Sub(p.step())
			} else {
				sold = sold.Add(g.Lot.Quantity)
			}
			break
		}
		sold = sold.Add(g.Lot.Quantity)
	}
	sold = p.whole(sold)
	net = h.selling(p, sold)
	if costs(net) || !h.compute(net).Exempt.GreaterThan(now.Exempt) {
		return money.Zero
	}
	return sold
}

func (c *Computation) unusedLosses() money.Decimal {
	total := c.CarryForward.capital()
	for _, past := range c.Earlier {
		total = total.Add(past.capital())
	}
	return total
}

// Tradable cuts a quantity to what can be sold: thousandths of an open-ended fund's units, else whole ones.
func Tradable(security *ledger.Security, quantity money.Decimal) money.Decimal {
	return quantity.Trunc(places(security))
}

func places(security *ledger.Security) uint8 {
	if security.Class.IsFund() && security.Listed != ledger.Yes {
		return 3
	}
	return 0
}

func (p *OpenPosition) whole(quantity money.Decimal) money.Decimal {
	return Tradable(p.Security, quantity)
}

func (p *OpenPosition) step() money.Decimal {
	if places(p.Security) > 0 {
		return money.Must("0.001")
	}
	return money.Int(1)
}

// first returns the least tradable quantity above from and up to to that passes a test which stays passed.
func (p *OpenPosition) first(from, to money.Decimal, passes func(money.Decimal) bool) (money.Decimal, bool) {
	from = p.whole(from)
	steps, _ := money.Scale(p.whole(to).Sub(from), money.Int(1), p.step()).Int64()
	nth := func(n int) money.Decimal { return from.Add(p.step().Mul(money.Int(int64(n + 1)))) }
	n := sort.Search(int(steps), func(n int) bool { return passes(nth(n)) })
	return nth(n), n < int(steps)
}
