package battle

import (
	"iter"
	"slices"

	"agent-gateway/domain/options/book"
	"agent-gateway/domain/options/chains"
	"agent-gateway/domain/options/strategies"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// entryChain returns the first chain of the days after a decision that prices every leg, or nil.
func (a Aftermath) entryChain(decidedOn calendar.Date, legs strategies.Legs) *chains.Chain {
	soonAfter := func(c *chains.Chain) bool { return c.Day() <= decidedOn.AddDays(chains.FreshDays) }
	return firstThatPrices(a.Earliest, legs, soonAfter)
}

// exit is the one day on which every entrant's trade ends.
type exit struct {
	published chains.Expiries
	day       calendar.Date
	settled   bool
	// chain prices the contracts that have not settled by then. It may be nil.
	chain *chains.Chain
}

// exit is at the expiry once every leg has settled. Until then it is at the latest chain that prices them all.
func (a Aftermath) exit(expiry calendar.Date, legs strategies.Legs, entry *chains.Chain) (exit, bool) {
	unsettled := func(leg strategies.Leg) bool { return a.Published.Final(leg.Contract) == nil }
	if !slices.ContainsFunc(legs, unsettled) {
		nearExpiry := func(c *chains.Chain) bool { return c.Day() >= expiry.AddDays(-chains.FreshDays) }
		chain := firstThatPrices(a.Latest, nil, nearExpiry)
		return exit{published: a.Published, day: expiry, settled: true, chain: chain}, true
	}
	afterEntry := func(c *chains.Chain) bool { return c.ObservedAt.After(entry.ObservedAt) }
	chain := firstThatPrices(a.Latest, legs, afterEntry)
	if chain == nil {
		return exit{}, false
	}
	return exit{published: a.Published, day: chain.Day(), chain: chain}, true
}

// price is what closing that holding fetches: its settlement, or else the far side of the spread.
func (x exit) price(listing *book.Listing, held money.Decimal) (price money.Decimal, known bool) {
	settlement, settled := listing.Settles(x.published)
	if settled && listing.Expiry <= x.day {
		return settlement.Price, true
	}
	quote := x.chain.Quote(listing.Contract)
	return quote.Dealt(held.IsNeg()), quote.IsLive()
}

// firstThatPrices gives up, with nil, at the first chain that is not inTime.
func firstThatPrices(
	candidates iter.Seq[*chains.Chain], legs strategies.Legs, inTime func(*chains.Chain) bool,
) *chains.Chain {
	for chain := range candidates {
		if !inTime(chain) {
			break
		}
		unpriced := func(leg strategies.Leg) bool { return !chain.Quote(leg.Contract).IsLive() }
		if !slices.ContainsFunc(legs, unpriced) {
			return chain
		}
	}
	return nil
}
