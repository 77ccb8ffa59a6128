package returns

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"agent-gateway/domain/portfolio"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

const incomplete = "A purchase or corporate action is missing. The tax_lots report and portfolio_get_connections say " +
	"what to add."

// close values the lines at both ends of the period, and settles which are left out.
func (t *tracer) close(closing *portfolio.Snapshot, accounts ledger.Selection) (lines []*Line) {
	t.value(closing, accounts)
	leftOut := map[place]string{}
	for _, line := range t.order {
		line.Holding = t.holding(line.Security)
		active := t.open(line)
		if active && accounts[line.Account] {
			lines = append(lines, line)
			whole := place{line.Account, line.Holding}
			leftOut[whole] = cmp.Or(leftOut[whole], line.LeftOut)
		}
	}
	// Leaving out one side of an unpriced transfer leaves out the other, which may have transfers of its own.
	for settled := false; !settled; {
		settled = true
		for _, line := range lines {
			whole := place{line.Account, line.Holding}
			for _, transfer := range line.unpricedTransfers {
				other := transfer.other.Account
				if leftOut[whole] == "" && (!accounts[other] || leftOut[place{other, line.Holding}] != "") {
					leftOut[whole] = transfer.fix()
					settled = false
				}
			}
		}
	}
	for _, line := range lines {
		line.LeftOut = leftOut[place{line.Account, line.Holding}]
	}
	return lines
}

func (tr transfer) fix() string {
	return fmt.Sprintf("No price for the transfer on %s. %s", tr.date, FixPrices)
}

// value takes the closing values from the holdings, so that every report gives the same.
func (t *tracer) value(closing *portfolio.Snapshot, accounts ledger.Selection) {
	held := map[*Line]float64{}
	for _, stake := range Stakes(t.ledger, closing, accounts, t.period.To) {
		line := t.line(stake.Account, stake.Security)
		held[line] += money.Float(stake.Quantity)
		if stake.Value == nil {
			line.LeftOut = "No current price or exchange rate. " + fixPrice(line.Security)
		} else {
			line.value = line.value.Add(*stake.Value)
			line.pricedOn = stake.PricedOn
		}
	}
	for _, line := range t.order {
		everHeld := slices.ContainsFunc(line.moves, func(m move) bool { return m.held > 0 || m.bought > 0 })
		if !everHeld || math.Abs(line.held()-held[line]) > 1e-6*max(1, held[line]) {
			line.LeftOut = incomplete
		}
	}
	for _, g := range closing.Gaps {
		// How a demerger divides cost is a matter for tax alone.
		aboutCost := g.IsAboutAction() && g.Event.Type == ledger.Demerger && !g.Event.Details().Ratio.IsZero()
		line := t.lines[place{g.Account, g.Security}]
		if line != nil && !aboutCost {
			line.LeftOut = incomplete
		}
	}
}

// open replaces the moves before the period with one purchase, at the market, of what they left.
// It reports whether the line has anything in the period.
func (t *tracer) open(line *Line) bool {
	before := 0
	for before < len(line.moves) && line.moves[before].date < t.period.From {
		before++
	}
	if before > 0 && line.moves[before-1].held > 0 {
		before--
		opening := move{date: t.period.From - 1}
		reason := line.LeftOut
		opening.exchange(line.moves[before].held, t.atMarket(line, opening.date, line.moves[before].held), false)
		line.moves[before] = opening
		line.LeftOut = cmp.Or(reason, line.LeftOut)
	}
	line.moves = line.moves[before:]
	return slices.ContainsFunc(line.moves, func(m move) bool { return m.held > 0 || m.cash != nil }) ||
		line.value.IsPos()
}
