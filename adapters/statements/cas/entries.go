package cas

import (
	"slices"
	"strings"

	"agent-gateway/adapters/statements/layout"
	"agent-gateway/domain/shared/money"
)

// Balances are printed to three places and some units to four.
var unitRounding = money.Must("0.002")

func near(a, b money.Decimal) bool { return !a.Sub(b).Abs().GreaterThan(unitRounding) }

// interpret checks a scheme's entries, classifies them, joins taxes to their entries and cancels reversals.
func (d *document) interpret(s *scheme) error {
	if err := d.checkBalances(s); err != nil {
		return err
	}
	for _, e := range s.entries {
		e.kind = e.classify()
		if e.isMispriced() {
			return d.invalid(e.row, "the amount %s is far from %s units at %s; import the file as it was downloaded",
				e.amount, e.units, e.nav)
		}
	}
	for i, e := range s.entries {
		switch e.kind {
		case stampDuty, stt, tds:
			s.attachLevy(i)
		case reversal:
			s.reverse(i)
		}
	}
	return nil
}

// isMispriced catches an amount that was lost or misread, which the running balance cannot.
func (e *entry) isMispriced() bool {
	traded := e.kind == purchase || e.kind == redemption || e.kind == reinvestment ||
		e.kind == movement && saysTrade.MatchString(strings.ToLower(e.description))
	return traded && layout.FarFrom(e.amount.Abs(), e.units.Abs(), e.nav)
}

// checkBalances follows the running balance, the statement's own proof that no row was lost or misread.
func (d *document) checkBalances(s *scheme) error {
	var held money.Decimal
	if s.opening != nil {
		held = *s.opening
	}
	for _, e := range s.entries {
		e.held = held
		switch {
		case e.balance == nil || near(held.Add(e.units), *e.balance):
		case near(held.Sub(e.units), *e.balance):
			// KFintech prints some reversals with the sign of the row that they undo.
			e.units = e.units.Neg()
			e.amount = e.amount.Neg()
		default:
			return d.invalid(e.row,
				"in %s on %s, %s units and %s more do not make the printed balance of %s. "+
					"A row is missing or was misread; request the statement again",
				s.name, e.date, held, e.units, *e.balance)
		}
		held = held.Add(e.units)
		if e.balance != nil {
			held = *e.balance
		}
	}
	if s.closing != nil && !near(held, *s.closing) {
		return d.invalid(s.row,
			"the rows of %s come to %s units, but its closing balance is %s. A row is missing or was misread; "+
				"request the detailed statement again", s.name, held, *s.closing)
	}
	return nil
}

// usualRates, in percent, tell which of a day's entries a levy belongs to.
var usualRates = map[kind]money.Decimal{stampDuty: money.Must("0.005"), stt: money.Must("0.001"), tds: money.Int(10)}

// attachLevy moves the tax in the row at this place onto the entry that bore it.
func (s *scheme) attachLevy(at int) {
	tax := s.entries[at]
	var bearer *entry
	var smallestMiss money.Decimal
	for _, e := range s.sameDay(at) {
		_, has := e.levies[tax.kind]
		if has || !e.bears(tax) {
			continue
		}
		usual := money.Paise(money.Percent(e.amount.Abs(), usualRates[tax.kind]))
		miss := usual.Sub(tax.amount.Abs()).Abs()
		if bearer == nil || miss.LessThan(smallestMiss) {
			bearer = e
			smallestMiss = miss
		}
	}
	if bearer == nil {
		tax.leftOut = "a tax with no transaction on its date"
		return
	}
	bearer.charge(tax.kind, tax.amount)
}

func (e *entry) charge(levy kind, amount money.Decimal) {
	if e.levies == nil {
		e.levies = map[kind]money.Decimal{}
	}
	e.levies[levy] = money.Paise(amount.Abs())
}

// sameDay returns the neighbouring entries of one date. No real day has more than a few.
func (s *scheme) sameDay(at int) []*entry {
	const reach = 100
	from := at
	to := at + 1
	for from > max(0, at-reach) && s.entries[from-1].date == s.entries[at].date {
		from--
	}
	for to < min(len(s.entries), at+reach) && s.entries[to].date == s.entries[at].date {
		to++
	}
	return s.entries[from:to]
}

func (e *entry) bears(tax *entry) bool {
	switch {
	case e.kind == reversal:
		return tax.amount.IsNeg()
	case tax.kind == stampDuty:
		return tax.amount.IsPos() && (e.kind == purchase || e.kind == reinvestment || e.kind == mergerIn)
	case tax.kind == stt:
		return e.kind == redemption || e.kind == mergerOut
	}
	return e.kind == redemption || e.kind == payout || e.kind == reinvestment
}

// reverse cancels the entry that the reversal at this place undoes: neither ever happened.
func (s *scheme) reverse(at int) {
	const reach = 1000
	undoing := s.entries[at]
	undoing.leftOut = "the reversal of a transaction that is not in the statement"
	undone := func(e *entry) bool {
		return e.units.Equal(undoing.units.Neg()) &&
			(!e.units.IsZero() || e.kind == payout && e.amount.Abs().Equal(undoing.amount.Abs()))
	}
	// Within a day, the reversal may be printed first.
	candidates := slices.Concat(s.sameDay(at), s.entries[max(0, at-reach):at])
	for _, e := range slices.Backward(candidates) {
		if e.leftOut == "" && e.kind != reversal && undone(e) {
			e.leftOut = "a transaction that was reversed, or its reversal"
			e.cancelled = true
			undoing.leftOut = e.leftOut
			undoing.cancelled = true
			return
		}
	}
}
