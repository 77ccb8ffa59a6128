package tax

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
)

// Losses are positive amounts. Business is the loss on futures and options.
type Losses struct {
	ShortTerm   money.Decimal `json:"short_term,omitzero"`
	LongTerm    money.Decimal `json:"long_term,omitzero"`
	Speculative money.Decimal `json:"speculative,omitzero"`
	Business    money.Decimal `json:"business,omitzero"`
}

func (l Losses) capital() money.Decimal  { return l.ShortTerm.Add(l.LongTerm) }
func (l Losses) business() money.Decimal { return l.Speculative.Add(l.Business) }

// IsZero reports whether there is no loss of any kind.
func (l Losses) IsZero() bool { return l.capital().Add(l.business()).IsZero() }

// PastLoss is what is left of one year's losses.
type PastLoss struct {
	Year calendar.FinancialYear
	Losses
}

// Stock is earlier years' losses, oldest first, which is the order that they are used in.
type Stock []PastLoss

// in drops what has lapsed by the year, or is spent.
func (s Stock) in(year calendar.FinancialYear) (alive Stock) {
	for _, past := range s {
		if year-past.Year > law.SpeculativeLossYears {
			past.Speculative = money.Zero
		}
		if year-past.Year <= law.LossYears && !past.IsZero() {
			alive = append(alive, past)
		}
	}
	return alive
}

// carried is what earlier years hand on.
type carried struct {
	// confirmed holds the losses of returns filed on time. ifConfirmed adds those not yet confirmed.
	confirmed, ifConfirmed Stock
	// capitalLostIn and businessLostIn name an unresolved year that leaves confirmed losses of that kind unknown.
	capitalLostIn, businessLostIn calendar.FinancialYear
	// olderAtStake says that capitalLostIn may have used up older losses.
	olderAtStake bool
}

// carriedInto works through the years before this one, since each may use or add losses.
func (c Case) carriedInto(year calendar.FinancialYear) (state carried) {
	for earlier := c.firstYear(year); earlier < year; earlier++ {
		profile := c.Profiles[earlier]
		var own, ownIfConfirmed Losses
		if earlier >= law.FirstYear {
			own, ownIfConfirmed = state.passThrough(c.totalsOf(earlier))
		}
		if profile.Losses != nil {
			own = *profile.Losses
			ownIfConfirmed = *profile.Losses
		}
		if profile.FiledOnTime == ledger.Yes {
			state.confirmed = append(state.confirmed, PastLoss{earlier, own})
		}
		if profile.FiledOnTime != ledger.No {
			state.ifConfirmed = append(state.ifConfirmed, PastLoss{earlier, ownIfConfirmed})
		}
		state.confirmed = state.confirmed.in(earlier + 1)
		state.ifConfirmed = state.ifConfirmed.in(earlier + 1)
	}
	for _, lost := range []*calendar.FinancialYear{&state.capitalLostIn, &state.businessLostIn} {
		if year-*lost > law.LossYears {
			*lost = 0
		}
	}
	return state
}

func (c Case) firstYear(year calendar.FinancialYear) calendar.FinancialYear {
	first := year
	if len(c.Portfolio.Events) > 0 {
		first = min(first, max(law.FirstYear, c.Portfolio.Events[0].Date.FinancialYear()))
	}
	for profiled := range c.Profiles {
		first = min(first, profiled)
	}
	return first
}

// passThrough spends both stocks on an earlier year, and returns that year's own losses under each.
func (state *carried) passThrough(y *Year) (own, ownIfConfirmed Losses) {
	claims := y.profile.FiledOnTime == ledger.Yes && y.profile.Losses == nil
	holds := func(kind func(Losses) money.Decimal) bool {
		return slices.ContainsFunc(state.confirmed, func(past PastLoss) bool { return kind(past.Losses).IsPos() })
	}
	if len(y.Gaps) > 0 && (claims || holds(Losses.capital)) {
		state.capitalLostIn = y.Year
		state.olderAtStake = holds(Losses.capital)
	}
	// How much of a business loss is left depends on the year's other income (section 71).
	unknown := len(y.Income.Gaps) > 0 || len(y.Gaps) > 0 || len(y.profile.Lacks(y.Year)) > 0
	if unknown && claims && y.Income.Derivatives.IsNeg() ||
		y.Income.DerivativesUnresolved > 0 && (claims || holds(Losses.business)) {
		state.businessLostIn = y.Year
	}
	own, state.confirmed = y.spend(state.confirmed)
	ownIfConfirmed, state.ifConfirmed = y.spend(state.ifConfirmed)
	if len(y.Gaps) > 0 {
		ownIfConfirmed = Losses{}
	}
	return own, ownIfConfirmed
}

// spend returns the year's own losses and what it leaves of the stock. Neither depends on the slab rate.
func (y *Year) spend(stock Stock) (own Losses, left Stock) {
	heads := y.setOffHeads(stock)
	gains := y.computeAfter(heads, &slabs{schedule: y.schedule(), income: heads.normal})
	own = gains.CarryForward
	own.Speculative = heads.carried.Speculative
	own.Business = heads.carried.Business
	return own, gains.Earlier
}
