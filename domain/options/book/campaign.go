package book

import (
	"slices"

	"agent-gateway/domain/options/strategies"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// together is how far apart two fills may be, in seconds, and still be one decision.
// Fills with no time are together all day.
const together calendar.TimeOfDay = 15 * 60

// mostLegs bounds a campaign, since a busy day of fills with no time would otherwise be one huge one.
const mostLegs = 16

// Campaign is the holdings on one underlying that an account opened together. It wins or loses as a whole.
type Campaign struct {
	Holdings []*Holding
	Strategy strategies.Strategy
	// Net is the profit of its trades so far, after charges.
	Net money.Decimal
}

// Ended is the day that its last leg closed, or zero if one is open.
func (c *Campaign) Ended() (day calendar.Date) {
	for _, h := range c.Holdings {
		if h.IsOpen() {
			return 0
		}
		day = max(day, h.Until.Date)
	}
	return day
}

// admits requires every leg to be still open, or a scalper's successive trades would pass for a spread.
func (c *Campaign) admits(h *Holding) bool {
	return c != nil && len(c.Holdings) < mostLegs && c.Holdings[0].From.isNear(h.From) &&
		!slices.ContainsFunc(c.Holdings, func(leg *Holding) bool { return !leg.IsOpen() })
}

type exposure struct {
	account    ledger.AccountID
	underlying string
}

// joinCampaign puts a holding that has just opened in the latest campaign, or else in a new one.
func (m *matcher) joinCampaign(h *Holding) {
	key := exposure{h.Account, h.Underlying}
	if !m.campaigns[key].admits(h) {
		m.campaigns[key] = &Campaign{}
	}
	h.Campaign = m.campaigns[key]
	h.Campaign.Holdings = append(h.Campaign.Holdings, h)
}

// sumUpCampaigns names each campaign's strategy, from its legs at their largest, and adds up its profit.
func (b *Book) sumUpCampaigns() {
	var legs strategies.Legs
	for _, first := range b.Holdings {
		if c := first.Campaign; c.Strategy == "" {
			legs = legs[:0]
			for _, h := range c.Holdings {
				legs = append(legs, strategies.Leg{Contract: h.Contract, Quantity: h.signed(h.Peak)})
			}
			c.Strategy = legs.Strategy()
		}
	}
	for i := range b.Trades {
		t := &b.Trades[i]
		t.Campaign.Net = t.Campaign.Net.Add(t.Profit()).Sub(t.Charges)
	}
}
