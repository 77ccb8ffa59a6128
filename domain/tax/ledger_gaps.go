package tax

import (
	"slices"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/calendar"
)

// ledgerGaps finds which of the gaps that the portfolio's stages raised can alter one year's sales.
type ledgerGaps struct {
	// all are the taxpayer's, through the year's end.
	all []*gap.Gap
	// counted are those found to alter the year. The others wait, by holding, for a sale that they touch.
	counted map[*gap.Gap]bool
	waiting map[ledger.HoldingID][]waitingGap
}

// waitingGap is a gap, and the day from which it touches a holding's sales.
type waitingGap struct {
	*gap.Gap
	from calendar.Date
}

func (c Case) ledgerGapsOf(year calendar.FinancialYear) ledgerGaps {
	lg := ledgerGaps{counted: map[*gap.Gap]bool{}, waiting: map[ledger.HoldingID][]waitingGap{}}
	start := year.Start()
	end := year.End()
	for _, g := range c.Snapshot.Gaps {
		if !c.Accounts[g.Account] || g.Date > end {
			continue
		}
		lg.all = append(lg.all, g)
		if g.IsSale() && g.Date >= start {
			lg.counted[g] = true
		} else {
			lg.waiting[g.HoldingID()] = append(lg.waiting[g.HoldingID()], waitingGap{Gap: g, from: g.Date})
		}
	}
	lg.followUnits(c.Snapshot.Movements)
	lg.countStatements(year)
	return lg
}

// followUnits carries gaps along with the units, into another account or security.
func (lg ledgerGaps) followUnits(movements []lots.Movement) {
	for _, movement := range movements {
		to := movement.To.HoldingID()
		for _, g := range lg.waiting[movement.From.HoldingID()] {
			alreadyThere := slices.ContainsFunc(lg.waiting[to], func(other waitingGap) bool {
				return other.Event == g.Event && other.Code.Reason() == g.Code.Reason()
			})
			if g.from <= movement.Date && !alreadyThere {
				lg.waiting[to] = append(lg.waiting[to], waitingGap{Gap: g.Gap, from: movement.Date})
			}
		}
	}
}

// countStatements counts statements' gaps about those of the year's sales that took no lot, and so have no Gain:
// a sale that only the broker reports, and one that found none of the units that a balance shows.
func (lg ledgerGaps) countStatements(year calendar.FinancialYear) {
	lastUnmatched := map[ledger.HoldingID]calendar.Date{}
	for g := range lg.counted {
		if g.Code == gap.SaleWithoutPurchase {
			lastUnmatched[g.HoldingID()] = max(lastUnmatched[g.HoldingID()], g.Date)
		}
	}
	for _, g := range lg.all {
		if g.Statement == nil {
			continue
		}
		brokerSoldThisYear := g.Event.Type == ledger.BrokerLot && g.Event.Date.FinancialYear() == year
		if brokerSoldThisYear || lastUnmatched[g.HoldingID()] > g.Event.Date {
			lg.counted[g] = true
		}
	}
}

// countTouching counts the gaps that touch the gain. Even an earlier year's unmatched sale does:
// more units that the ledger never saw may still stand at the head of the queue.
func (lg ledgerGaps) countTouching(g *Gain) {
	if len(lg.waiting) == 0 || g.Intraday {
		return
	}
	sale := g.Sale.Event
	waiting := lg.waiting[sale.HoldingID()]
	if len(waiting) == 0 {
		return
	}
	stillWaiting := waiting[:0]
	for _, w := range waiting {
		acquiredAfterAction := w.IsAboutAction() && g.Lot.AcquiredOn >= w.Date
		if sale.Date >= w.from && !acquiredAfterAction {
			lg.counted[w.Gap] = true
		} else {
			stillWaiting = append(stillWaiting, w)
		}
	}
	lg.waiting[sale.HoldingID()] = stillWaiting
}

// addTo puts the counted gaps among the year's own.
func (lg ledgerGaps) addTo(groups gapGroups) {
	for _, g := range lg.all {
		if lg.counted[g] {
			groups.add(*g)
		}
	}
	// Asking for a purchase both for a sale and for a statement would have the user add the same units twice.
	for id, sale := range groups {
		statement := groups[groupID{HoldingID: id.HoldingID, reason: gap.HistoryIncomplete}]
		if sale.Code != gap.SaleWithoutPurchase || statement == nil || statement.Statement == nil {
			continue
		}
		if statement.Event.Type == ledger.BrokerLot || statement.Event.Date < sale.Date {
			sale.Code = gap.SaleAwaitsStatement
			sale.DependsOn = []*gap.Gap{statement}
		}
	}
}
