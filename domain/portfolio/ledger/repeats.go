package ledger

import (
	"cmp"
	"slices"
	"strings"

	"agent-gateway/domain/shared/money"
)

// standInPrefix starts the id of a row that a reconciliation proposes.
// It gives way to the broker's own record of that day.
const standInPrefix = "check-"

// claim is what one source says was bought, sold or received in one holding on one day.
type claim struct {
	claimant
	events []*Event
	rank   int
}

type claimant struct {
	holding
	kind   Type
	format string
	// name tells apart a registrar's statements from before and after a scheme was renamed.
	name    string
	standIn bool
}

// withinAccounts finds, among one day's events, those that two sources state for the same account.
func (o *overlaps) withinAccounts(day []*Event) {
	if !slices.ContainsFunc(day, func(e *Event) bool { return e.Import != day[0].Import }) {
		return
	}
	var claims []*claim
	known := map[claimant]*claim{}
	for _, e := range day {
		if e.Security == nil || e.Type != Buy && e.Type != Dividend && !e.Type.IsSale() {
			continue
		}
		who := claimant{
			holding: e.holding(),
			kind:    e.Type,
			format:  o.Import(e.Import).Format,
			standIn: strings.HasPrefix(e.Key, IDPrefix+standInPrefix),
		}
		if makerOf(who.format) == registrar {
			who.name = e.Symbol
		}
		if known[who] == nil {
			known[who] = &claim{claimant: who}
			claims = append(claims, known[who])
		}
		known[who].events = append(known[who].events, e)
	}
	for _, c := range claims {
		c.rank = c.evidence()
	}
	slices.SortStableFunc(claims, func(a, b *claim) int {
		if a.rank != b.rank {
			return b.rank - a.rank
		}
		return cmp.Or(strings.Compare(a.format, b.format), strings.Compare(a.name, b.name))
	})
	// Claims about one security come first, since a match of figures alone is weaker.
	settleAlike(o, claims, true, func(c *claim) *Security { return c.security })
	claims = slices.DeleteFunc(claims, func(c *claim) bool { return len(o.standing(c.events)) == 0 })
	settleAlike(o, claims, false, func(c *claim) string { return totalOf(c.events).quantity.String() })
}

// settleAlike holds each claim against the better ones that are alike in one respect.
func settleAlike[K comparable](o *overlaps, claims []*claim, sameSecurity bool, respect func(*claim) K) {
	alike := map[K][]*claim{}
	for _, lesser := range claims {
		key := respect(lesser)
		for _, better := range alike[key] {
			if (better.security == lesser.security) == sameSecurity && better.mayRepeat(lesser) {
				o.settle(better, lesser)
			}
		}
		alike[key] = append(alike[key], lesser)
	}
}

// evidence ranks a claim by what it adds to a tax working.
func (c *claim) evidence() (rank int) {
	for _, has := range []func(*Event) bool{
		func(*Event) bool { return !c.standIn },
		func(e *Event) bool { return e.Charges.IsPos() },
		func(e *Event) bool { return e.STT.IsPos() || e.Given().TaxWithheld.IsPos() },
		func(e *Event) bool { return e.ISIN != "" },
		func(e *Event) bool { return e.Time != 0 },
	} {
		rank *= 2
		if slices.ContainsFunc(c.events, has) {
			rank++
		}
	}
	return rank
}

func (c *claim) mayRepeat(other *claim) bool {
	if c.account != other.account || c.kind != other.kind {
		return false
	}
	one := makerOf(c.format)
	another := makerOf(other.format)
	if c.security != other.security {
		// One maker's files may spell a name differently, or give it in one and an ISIN in the other.
		return one == another && c.format != other.format && (c.security.ISIN == "" || other.security.ISIN == "") &&
			!c.security.Derivative && !other.security.Derivative
	}
	// Two brokers never report the same trade, even if the user keeps them in one account.
	return one == another && one != byHand ||
		one != another && (one == byHand || one == mapped || another == byHand || another == mapped)
}

// settle compares the day's totals, since one file may have a row for each fill and another for each order or day.
func (o *overlaps) settle(better, lesser *claim) {
	mine := o.standing(better.events)
	theirs := o.standing(lesser.events)
	if len(mine) == 0 || len(theirs) == 0 {
		return
	}
	// A maker's files each tell the whole day as far as they go, so the greater contains the other.
	whole := better.security == lesser.security &&
		(lesser.standIn || makerOf(better.format) == makerOf(lesser.format) && makerOf(better.format) != mapped)
	a := totalOf(mine)
	b := totalOf(theirs)
	switch {
	case a.agrees(b):
		o.replace(mine, theirs)
	case whole && (lesser.standIn || !b.amount.GreaterThan(a.amount.Add(a.room(b)))):
		o.replace(mine, theirs)
	default:
		mine, theirs = o.pair(mine, theirs)
		if whole && len(mine) > 0 && len(theirs) > 0 {
			o.replace(theirs, mine)
		}
	}
}

// pair matches single rows, and returns those that are left on each side.
func (o *overlaps) pair(mine, theirs []*Event) (myRest, theirRest []*Event) {
	unused := map[string][]*Event{}
	used := map[*Event]bool{}
	for _, e := range mine {
		unused[e.Quantity.String()] = append(unused[e.Quantity.String()], e)
	}
	for _, e := range theirs {
		alike := unused[e.Quantity.String()]
		if at := slices.IndexFunc(alike, func(other *Event) bool {
			return totalOf([]*Event{e}).agrees(totalOf([]*Event{other}))
		}); at >= 0 {
			o.replace(alike[at:at+1], []*Event{e})
			used[alike[at]] = true
			unused[e.Quantity.String()] = slices.Delete(alike, at, at+1)
		}
	}
	return slices.DeleteFunc(mine, func(e *Event) bool { return used[e] }), o.standing(theirs)
}

func (o *overlaps) standing(events []*Event) []*Event {
	return slices.DeleteFunc(slices.Clone(events), func(e *Event) bool { return o.dropped[e] })
}

type total struct {
	quantity, amount money.Decimal
	income           bool
}

func totalOf(events []*Event) (t total) {
	for _, e := range events {
		t.quantity = t.quantity.Add(e.Quantity)
		t.amount = t.amount.Add(e.Amount)
		t.income = e.Type == Dividend
	}
	return t
}

var halfPaisa = money.Must("0.005")

// room allows for an average price rounded to the paisa, and an amount to the rupee.
func (t total) room(other total) money.Decimal {
	return money.Int(1).Add(money.Min(t.quantity, other.quantity).Mul(halfPaisa))
}

func (t total) agrees(other total) bool {
	return (t.income || t.quantity.Equal(other.quantity)) && within(t.amount, other.amount, t.room(other))
}

func within(a, b, room money.Decimal) bool { return !a.Sub(b).Abs().GreaterThan(room) }
