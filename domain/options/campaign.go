package options

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// together is how far apart two fills may be, in seconds, and still be one decision.
// Fills with no time are together all day.
const together calendar.TimeOfDay = 15 * 60

// mostLegs bounds a campaign, so that a day of untimed fills costs no more than any other.
const mostLegs = 16

// Campaign is the holds on one underlying that an account opened together. It wins or loses as a whole.
type Campaign struct {
	Holds    []*Hold
	Strategy Strategy
	// Net is the profit of its trades so far, after charges.
	Net money.Decimal
}

// Ended is the day that its last leg closed, or zero if one is open.
func (c *Campaign) Ended() (day calendar.Date) {
	for _, h := range c.Holds {
		if h.IsOpen() {
			return 0
		}
		day = max(day, h.Until.Date)
	}
	return day
}

func (m Moment) isNear(other Moment) bool {
	return m.Date == other.Date && max(m.Time-other.Time, other.Time-m.Time) <= together
}

// admits requires every leg to be still open, or a scalper's successive trades would pass for a spread.
func (c *Campaign) admits(h *Hold) bool {
	return c != nil && len(c.Holds) < mostLegs && c.Holds[0].From.isNear(h.From) &&
		!slices.ContainsFunc(c.Holds, func(leg *Hold) bool { return !leg.IsOpen() })
}

type exposure struct {
	account    ledger.AccountID
	underlying string
}

// enlist is called as the hold opens.
func enlist(h *Hold, latest map[exposure]*Campaign) {
	key := exposure{h.Account, h.Underlying}
	if !latest[key].admits(h) {
		latest[key] = &Campaign{}
	}
	h.Campaign = latest[key]
	h.Campaign.Holds = append(h.Campaign.Holds, h)
}

// sumUpCampaigns names each by its legs at their largest.
func (b *Book) sumUpCampaigns() {
	var legs Legs
	for _, first := range b.Holds {
		if c := first.Campaign; c.Strategy == "" {
			legs = legs[:0]
			for _, h := range c.Holds {
				legs = append(legs, Leg{Contract: h.Contract, Quantity: h.signed(h.Peak)})
			}
			c.Strategy = legs.Strategy()
		}
	}
	for i := range b.Trades {
		t := &b.Trades[i]
		t.Campaign.Net = t.Campaign.Net.Add(t.Profit()).Sub(t.Charges)
	}
}

// Roll is one hold closed and another like it opened, at another strike or expiry.
type Roll struct{ From, To *Hold }

// Rolls finds them, in order of opening. Changing strike within the day of opening is day trading, not a roll.
func (b *Book) Rolls() (rolls []Roll) {
	type stance struct {
		exposure
		kind  Kind
		short bool
		day   calendar.Date
	}
	closed := map[stance][]*Hold{}
	for _, h := range b.Holds {
		if !h.IsOpen() && h.Settlement == nil && h.From.Date < h.Until.Date {
			key := stance{exposure{h.Account, h.Underlying}, h.Kind, h.Short, h.Until.Date}
			closed[key] = append(closed[key], h)
		}
	}
	for _, h := range b.Holds {
		key := stance{exposure{h.Account, h.Underlying}, h.Kind, h.Short, h.From.Date}
		if at := slices.IndexFunc(closed[key], func(old *Hold) bool {
			return old.Listing != h.Listing && old.Until.isNear(h.From)
		}); at >= 0 {
			rolls = append(rolls, Roll{closed[key][at], h})
			closed[key] = slices.Delete(closed[key], at, at+1)
		}
	}
	return rolls
}
