package council

import (
	"iter"
	"slices"

	"agent-gateway/domain/options"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// The entrants that are not members.
const (
	TheCouncil = "COUNCIL"
	Investor   = "INVESTOR"
	Nothing    = "DO_NOTHING"
)

// entrants lists everyone who is scored.
func (b *Battle) entrants() []string {
	entrants := []string{TheCouncil}
	for _, member := range Members {
		entrants = append(entrants, string(member))
	}
	if slices.ContainsFunc(b.Rounds, func(r Round) bool { return len(r.Decision.Votes) > len(Members) }) {
		entrants = append(entrants, string(Model))
	}
	return append(entrants, Investor, Nothing)
}

// Aftermath is what was observed of an underlying after a decision, up to its motion's expiry.
type Aftermath struct {
	// Earliest yields the chains oldest first, and Latest newest first.
	Earliest, Latest iter.Seq[*options.Chain]
	Published        options.Expiries
	// Fills are the investor's on that underlying, oldest first.
	Fills []options.Fill
}

// Round is one decision, scored for every entrant or for none.
type Round struct {
	Decision *Decision
	// Unscored says why there are no Results.
	Unscored        string
	Entered, Exited calendar.Date
	// Settled is false while the results are only marks.
	Settled bool
	// Results has the profit before charges of each entrant who traded.
	Results map[string]money.Decimal
}

// Battle scores decisions, which must come oldest first.
type Battle struct {
	Rounds []Round
	// credited keeps one of the investor's fills from counting under two decisions.
	credited map[options.Fill]bool
	asked    map[question]bool
}

type question struct {
	underlying, motion string
	day                calendar.Date
}

// Score adds a round. Nobody can deal at the prices that they decided on, so every entrant enters on the next chain.
func (b *Battle) Score(d *Decision, after Aftermath) {
	if b.asked == nil {
		b.asked = map[question]bool{}
		b.credited = map[options.Fill]bool{}
	}
	round := Round{Decision: d}
	round.Unscored = b.play(&round, after)
	if round.Unscored != "" {
		round = Round{Decision: d, Unscored: round.Unscored}
	}
	b.Rounds = append(b.Rounds, round)
}

func (b *Battle) play(round *Round, after Aftermath) (unscored string) {
	d := round.Decision
	day := calendar.Today(round.Decision.AsOf)
	if d.Motion() == nil {
		return "Nothing was put to the vote."
	}
	asked := question{d.Underlying, d.Motion().Name + d.Motion().Expiry.String(), day}
	if b.asked[asked] {
		return "It repeats an earlier decision of that day, and would inflate the sample."
	}
	b.asked[asked] = true

	choices, all := d.choices()
	entry := firstThatMarks(after.Earliest, all, func(c *options.Chain) bool {
		return c.Day() <= day.AddDays(options.FreshDays)
	})
	if entry == nil {
		return "No chain in the following days prices its legs. Run refresh, or import the next day's F&O bhavcopy."
	}
	exit := exit{published: after.Published, day: d.Motion().Expiry}
	round.Settled = !slices.ContainsFunc(all, func(leg options.Leg) bool {
		return after.Published.Final(leg.Contract) == nil
	})
	if round.Settled {
		exit.chain = firstThatMarks(after.Latest, nil, func(c *options.Chain) bool {
			return c.Day() >= exit.day.AddDays(-options.FreshDays)
		})
	} else if exit.chain = firstThatMarks(after.Latest, all, func(c *options.Chain) bool {
		return c.ObservedAt.After(entry.ObservedAt)
	}); exit.chain != nil {
		exit.day = exit.chain.Day()
	} else {
		return "No price has been observed since entry."
	}
	round.Entered = entry.Day()
	round.Exited = exit.day
	round.Results = map[string]money.Decimal{}
	for entrant, legs := range choices {
		for _, leg := range legs {
			price, _ := exit.price(&options.Listing{Symbol: options.Symbol{Contract: leg.Contract}}, leg.Quantity)
			round.Results[entrant] = round.Results[entrant].Add(
				leg.Quantity.Mul(price.Sub(entry.Quote(leg.Contract).Dealt(leg.Quantity.IsPos()))))
		}
	}
	return b.scoreInvestor(round, after.Fills, exit)
}

// choices are the legs of each entrant who would trade, and all of them together.
func (d *Decision) choices() (choices map[string]options.Legs, all options.Legs) {
	choices = map[string]options.Legs{}
	all = slices.Clone(d.Motion().Legs)
	if d.Advised != nil {
		choices[TheCouncil] = d.Advised.Legs
	}
	for _, v := range d.Votes {
		choices[string(v.Member)] = v.Alone
		all = append(all, v.Alone...)
	}
	return choices, all
}

func firstThatMarks(
	chains iter.Seq[*options.Chain], legs options.Legs, inTime func(*options.Chain) bool,
) *options.Chain {
	for chain := range chains {
		if !inTime(chain) {
			break
		}
		if !slices.ContainsFunc(legs, func(leg options.Leg) bool { return !chain.Quote(leg.Contract).IsLive() }) {
			return chain
		}
	}
	return nil
}

// exit is the one day on which every entrant's trade ends.
type exit struct {
	published options.Expiries
	day       calendar.Date
	chain     *options.Chain
}

// price is what closing that holding fetches: its settlement, or else the far side of the spread.
func (x exit) price(listing *options.Listing, held money.Decimal) (price money.Decimal, known bool) {
	s, settled := listing.Settles(x.published)
	if settled && listing.Expiry <= x.day {
		return s.Price, true
	}
	q := x.chain.Quote(listing.Contract)
	return q.Dealt(held.IsNeg()), q.IsLive()
}

// scoreInvestor takes the contracts that they traded in the days after the decision, at their own prices and size,
// through to the exit.
func (b *Battle) scoreInvestor(round *Round, fills []options.Fill, exit exit) (unscored string) {
	asOf := round.Decision.AsOf
	lastDay := calendar.Today(asOf).AddDays(options.FreshDays)
	first, _ := slices.BinarySearchFunc(fills, calendar.Today(asOf), func(f options.Fill, day calendar.Date) int {
		return int(f.Date - day)
	})
	holdings := map[*options.Listing]money.Decimal{}
	var cash money.Decimal
	var counted []options.Fill
	for _, f := range fills[first:] {
		if f.Date > exit.day {
			break
		}
		_, followed := holdings[f.Listing]
		if b.credited[f] || !f.At().Instant().After(asOf) || f.Date > lastDay && !followed {
			continue
		}
		quantity, amount := f.Signed()
		holdings[f.Listing] = holdings[f.Listing].Add(quantity)
		cash = cash.Sub(amount)
		counted = append(counted, f)
	}
	for listing, held := range holdings {
		price, known := exit.price(listing, held)
		if !known && !held.IsZero() {
			return "A contract that the investor traded has no price on " + exit.day.String() +
				". Import that day's F&O bhavcopy."
		}
		cash = cash.Add(held.Mul(price))
	}
	for _, f := range counted {
		b.credited[f] = true
		round.Results[Investor] = cash
	}
	return ""
}
