package reconcile

import (
	"cmp"
	"fmt"
	"slices"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/corporate"
	"agent-gateway/domain/shared/money"
)

// A liquid ETF that pays its dividend in units holds its NAV at ₹1,000, and trades within a few paise of that.
var (
	liquidNAV       = money.Int(1000)
	liquidTolerance = money.Must("0.05")
)

// explainMissingTrades proposes the purchases and sales behind those of a broker's lots that lack them.
func (c lotChecker) explainMissingTrades(check *Check, lackingPurchase, lackingSale []*ledger.Event) (found finding) {
	if len(lackingPurchase) > 0 {
		earliest := slices.MinFunc(lackingPurchase, func(a, b *ledger.Event) int {
			return cmp.Compare(acquiredOn(a), acquiredOn(b))
		})
		found = finding{code: gap.StatementHasPurchase, from: acquiredOn(earliest)}
		found.units, _ = ledger.Totals(lackingPurchase)
		check.Cause = Allotment
		if isFreeLot(earliest) && !check.Security.ISIN.IsFund() {
			check.Cause = MissingBonus
		}
	} else {
		found = finding{code: gap.StatementHasSale, from: lackingSale[0].Date}
		found.units, _ = ledger.Totals(lackingSale)
		check.Cause = MissingSale
	}
	if check.Cause != MissingBonus && !c.sources.Reach(check.Account, check.Event.Segment(), found.from) {
		check.Cause = MissingPeriod
	}

	p := proposal{Check: check, holding: c.days.of(check.HoldingID), places: map[string]int{}}
	for _, lot := range lackingPurchase {
		p.addPurchase(lot)
	}
	// The day's earliest trades are netted first, so a sale of that day's purchase must come before its others.
	for _, lot := range slices.Backward(sortedByAcquisition(lackingSale)) {
		p.addSale(lot)
	}
	for i := range check.Missing {
		check.Missing[i].Charges = money.Paise(check.Missing[i].Charges)
		check.Missing[i].STT = money.Paise(check.Missing[i].STT)
	}
	slices.SortStableFunc(check.Missing, func(a, b ledger.Event) int { return cmp.Compare(a.Date, b.Date) })
	return found
}

func sortedByAcquisition(brokerLots []*ledger.Event) []*ledger.Event {
	return slices.SortedStableFunc(slices.Values(brokerLots), func(a, b *ledger.Event) int {
		return cmp.Compare(acquiredOn(a), acquiredOn(b))
	})
}

// isFreeLot is true of a broker's lot that has a date of acquisition and no cost.
func isFreeLot(lot *ledger.Event) bool {
	return lot.Details().Cost.IsZero() && !lot.Details().AcquiredOn.IsZero()
}

// proposal gathers a check's missing events. Lots that give one id make one row.
type proposal struct {
	*Check
	holding *ledgerHolding
	places  map[string]int
}

// purchaseID is the same for the lots that were bought on one day and sold on another, whichever report has them.
// Each such pair of days is a row of its own, since the broker counts in the units of the day of the sale.
func purchaseID(lot *ledger.Event) string {
	prefix := ledger.LotTradeIDPrefix
	if lot.Details().Cost.IsZero() {
		prefix = ledger.AllottedIDPrefix
	}
	return fmt.Sprintf("%s%s-%s-sold-%s", prefix, nameInID(lot), lot.Details().AcquiredOn, lot.Date)
}

// nameInID outlasts a split, which changes the ISIN that the broker prints.
func nameInID(lot *ledger.Event) string {
	if lot.ISIN == "" {
		return lot.Symbol
	}
	return lot.ISIN.Lineage()
}

// add puts a lot's units in the row with that id, and returns the row.
func (p proposal) add(id string, kind ledger.Type, date calendar.Date, units, value money.Decimal) *ledger.Event {
	at, seen := p.places[id]
	if !seen {
		at = len(p.Missing)
		p.places[id] = at
		p.Missing = append(p.Missing, p.newEvent(kind, date))
	}
	row := &p.Missing[at]
	row.Key = id
	row.Quantity = row.Quantity.Add(units)
	row.Amount = row.Amount.Add(value)
	return row
}

func (p proposal) addPurchase(lot *ledger.Event) {
	bought := lot.Details().AcquiredOn
	cost := lot.Details().Cost
	details := ledger.Details{RestatedThrough: lot.Date}
	switch {
	case lot.IsShortDelivery():
		details = ledger.Details{Acquisition: ledger.Auction}
	case !isFreeLot(lot):
	case hasListedBonusAbout(p.Security, bought):
		details.Acquisition = "BONUS"
	case p.Security.ISIN.IsFund():
		cost = valueOfDividendUnits(lot)
		if !p.holding.dividendYears[bought.FinancialYear()] {
			p.add(purchaseID(lot)+"-dividend", ledger.Dividend, bought, lot.Quantity, cost)
		}
	case p.mayLackBonusOn(bought):
		// The bonus itself is the fuller record: the broker lists only those of its shares that were sold.
		p.add("bonus-"+bought.String(), ledger.Bonus, bought, money.Zero, money.Zero)
		return
	}
	p.add(purchaseID(lot), ledger.Buy, bought, lot.Quantity, cost).SetDetails(details)
}

// mayLackBonusOn reports whether the ledger had shares to earn a bonus on a day of which no list says otherwise.
func (p proposal) mayLackBonusOn(day calendar.Date) bool {
	return p.holding.firstAcquired < day && !p.holding.hasBonusAbout(day) && !p.Security.Official.Covers(day)
}

func hasListedBonusAbout(s *ledger.Security, day calendar.Date) bool {
	isBonusIssue := func(terms corporate.Terms) bool { return terms.Kind == corporate.KindBonus }
	for _, notice := range s.Official.Notices {
		if daysOfCredit(notice.ExDate).Has(day) && slices.ContainsFunc(notice.Terms(), isBonusIssue) {
			return true
		}
	}
	return false
}

// valueOfDividendUnits is their cost as well as the dividend. It is zero if only the user can say.
func valueOfDividendUnits(lot *ledger.Event) money.Decimal {
	value := money.Paise(lot.Quantity.Mul(liquidNAV))
	rounding := lot.Quantity.Mul(liquidTolerance).Add(ledger.HalfOfTwoPlaces)
	if ledger.Within(lot.Amount, value, rounding) {
		return value
	}
	return money.Zero
}

// addSale gives the sale all of the lot's charges and STT, since the broker does not divide them between the two sides.
func (p proposal) addSale(lot *ledger.Event) {
	kind := cmp.Or(lot.Details().AppliesTo, ledger.Sell)
	id := fmt.Sprintf("%s%s-%s-%s", ledger.LotTradeIDPrefix, nameInID(lot), kind, lot.Date)
	if lot.Details().AcquiredOn == lot.Date {
		id += "-intraday"
	}
	sale := p.add(id, kind, lot.Date, lot.Quantity, lot.Amount)
	sale.Charges = sale.Charges.Add(lot.Charges)
	sale.STT = sale.STT.Add(lot.STT)
	if p.Security.ISIN.IsFund() {
		// A broker's report names an unlisted fund as one. Any other was traded on an exchange.
		sale.SetDetails(ledger.Details{Listed: cmp.Or(p.Security.Listed, ledger.Yes)})
	}
	if kind == ledger.Sell && p.Security.Class.BearsSTT() {
		// The lot is the broker's record of a trade on an exchange.
		sale.STTPaid = ledger.Yes
	}
}
