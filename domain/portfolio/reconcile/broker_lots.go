package reconcile

import (
	"cmp"
	"fmt"
	"slices"

	"agent-gateway/domain/portfolio/coverage"
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// One source counts a fund's stamp duty as cost, and another does not.
var stampDutyPercent = money.Must("0.005")

// lotChecker holds a broker's own matching of sales with purchases against the ledger's.
type lotChecker struct {
	*Result
	sources coverage.Sources
	days    ledgerDays
	splits  map[*ledger.Security][]*ledger.Event
}

// checkBrokerLots compares a holding and a financial year at a time.
// Brokers pair one day's fills in their own way, which moves gain between lots but leaves the total alone.
func (r *Result) checkBrokerLots(l *ledger.Ledger, book *lots.Book, sources coverage.Sources) {
	groups := brokerLotsByHoldingAndYear(l)
	if len(groups) == 0 {
		return
	}
	c := lotChecker{Result: r, sources: sources, days: ledgerDaysOf(l, book), splits: splitsBySecurity(l)}
	for _, brokerLots := range groups {
		r.Checks = append(r.Checks, c.checkYear(brokerLots))
	}
}

func brokerLotsByHoldingAndYear(l *ledger.Ledger) (groups [][]*ledger.Event) {
	type holdingYear struct {
		ledger.HoldingID
		year calendar.FinancialYear
	}
	places := map[holdingYear]int{}
	for _, e := range l.Events {
		if e.Type != ledger.BrokerLot || !e.HasLots() {
			continue
		}
		id := holdingYear{HoldingID: e.HoldingID(), year: e.Date.FinancialYear()}
		at, seen := places[id]
		if !seen {
			at = len(groups)
			places[id] = at
			groups = append(groups, nil)
		}
		groups[at] = append(groups[at], e)
	}
	return groups
}

// checkYear takes one holding's lots of one year, in date order.
func (c lotChecker) checkYear(brokerLots []*ledger.Event) Check {
	h := brokerLots[0].HoldingID()
	check := Check{HoldingID: h, Event: brokerLots[0], Date: brokerLots[len(brokerLots)-1].Date}
	var lackingSale, lackingPurchase []*ledger.Event
	for date, soldThatDay := range ledger.ByDay(brokerLots) {
		day := c.days.on(h, date)
		check.Replayed = check.Replayed.Add(day.matched)
		check.ReplayedGain = check.ReplayedGain.Add(day.gain)
		for _, lot := range soldThatDay {
			check.Stated = check.Stated.Add(lot.Quantity)
			check.StatedGain = check.StatedGain.Add(lot.Amount.Sub(lot.Details().Cost))
			if day.sold.IsZero() {
				lackingSale = append(lackingSale, lot)
			}
			if !c.days.on(h, lot.Details().AcquiredOn).acquired {
				lackingPurchase = append(lackingPurchase, lot)
			}
		}
	}

	gainTolerance := one
	if h.Security.Listed == ledger.No {
		_, value := ledger.Totals(brokerLots)
		gainTolerance = gainTolerance.Add(money.Percent(value, stampDutyPercent))
	}
	sameUnits := ledger.Within(check.Stated, check.Replayed, ledger.SmallestFundUnit)
	if !sameUnits || !ledger.Within(check.StatedGain, check.ReplayedGain, gainTolerance) {
		c.explain(&check, lackingPurchase, lackingSale)
	}
	return check
}

// explain names the likeliest cause, proposes the missing events, and raises a gap if units are lacking.
func (c lotChecker) explain(check *Check, lackingPurchase, lackingSale []*ledger.Event) {
	var code gap.Code
	var units money.Decimal
	from := check.Event.Date
	switch {
	case len(lackingPurchase) > 0:
		earliest := slices.MinFunc(lackingPurchase, func(a, b *ledger.Event) int {
			return cmp.Compare(a.Details().AcquiredOn, b.Details().AcquiredOn)
		})
		code = gap.StatementHasPurchase
		from = earliest.Details().AcquiredOn
		units, _ = ledger.Totals(lackingPurchase)
		check.Cause = Allotment
		if isBonusLot(earliest) {
			check.Cause = MissingBonus
		}
	case len(lackingSale) > 0:
		code = gap.StatementHasSale
		from = lackingSale[0].Date
		units, _ = ledger.Totals(lackingSale)
		check.Cause = MissingSale
	case check.Stated.GreaterThan(check.Replayed):
		// Every one of the broker's days is in the ledger, so the units must have multiplied.
		code = gap.StatementSellsMore
		units = check.Stated.Sub(check.Replayed)
		check.Cause = MissingSplit
		check.Missing = []ledger.Event{check.newEvent(ledger.Split, 0)}
	default:
		check.Cause = OtherCost
		return
	}

	lacksTrade := check.Cause == Allotment || check.Cause == MissingSale
	if lacksTrade && !c.sources.Reach(check.Account, check.Event.Segment(), from) {
		check.Cause = MissingPeriod
	}
	for _, lot := range lackingPurchase {
		check.proposePurchase(lot, c.splits[check.Security])
	}
	for _, lot := range lackingSale {
		check.proposeTrade(cmp.Or(lot.Details().AppliesTo, ledger.Sell), lot.Date, lot.Quantity, lot.Amount)
	}
	slices.SortStableFunc(check.Missing, func(a, b ledger.Event) int { return cmp.Compare(a.Date, b.Date) })
	c.raise(code, check, from, units)
}

// isBonusLot is true of a broker's lot that has a date of acquisition and no cost.
func isBonusLot(lot *ledger.Event) bool {
	return lot.Details().Cost.IsZero() && !lot.Details().AcquiredOn.IsZero()
}

// proposePurchase adds the purchase behind a broker's lot, in the units of its own day: the broker counts after splits.
func (c *Check) proposePurchase(lot *ledger.Event, splits []*ledger.Event) {
	acquiredOn := lot.Details().AcquiredOn
	if isBonusLot(lot) {
		if c.findMissing(ledger.Bonus, acquiredOn) == nil {
			c.Missing = append(c.Missing, c.newEvent(ledger.Bonus, acquiredOn))
		}
		return
	}
	quantity := lot.Quantity
	for _, split := range splits {
		ratio := split.Details().Ratio
		if acquiredOn < split.Date && split.Date <= lot.Date && ratio.New.IsPos() {
			quantity = ratio.Inverse().Of(quantity)
		}
	}
	c.proposeTrade(ledger.Buy, acquiredOn, quantity, lot.Details().Cost)
}

// proposeTrade adds units to the one proposed trade of that type and day.
func (c *Check) proposeTrade(kind ledger.Type, date calendar.Date, quantity, amount money.Decimal) {
	trade := c.findMissing(kind, date)
	if trade == nil {
		c.Missing = append(c.Missing, c.newEvent(kind, date))
		trade = &c.Missing[len(c.Missing)-1]
		name := cmp.Or(string(c.Security.ISIN), c.Security.Symbol)
		trade.Key = fmt.Sprintf("%s%s-%s-%s-%s", ledger.ProposedIDPrefix, c.Date, name, kind, date)
	}
	trade.Quantity = trade.Quantity.Add(quantity)
	trade.Amount = trade.Amount.Add(amount)
}

func (c *Check) findMissing(kind ledger.Type, date calendar.Date) *ledger.Event {
	for i := range c.Missing {
		if c.Missing[i].Type == kind && c.Missing[i].Date == date {
			return &c.Missing[i]
		}
	}
	return nil
}
