package tax

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
)

// doubts finds which of the ledger's doubts can alter one year's sales.
type doubts struct {
	all       []*ledger.Doubt
	byHolding map[holding][]reach
	counted   map[*ledger.Doubt]bool
}

// reach is a doubt, and the day from which it touches a holding's sales.
type reach struct {
	*ledger.Doubt
	from calendar.Date
}

func (c Case) doubts(year calendar.FinancialYear) doubts {
	d := doubts{byHolding: map[holding][]reach{}, counted: map[*ledger.Doubt]bool{}}
	start := year.Start()
	end := year.End()
	for i := range c.Book.Doubts {
		doubt := &c.Book.Doubts[i]
		if !c.Accounts[doubt.Account] || doubt.Date > end {
			continue
		}
		d.all = append(d.all, doubt)
		isSale := doubt.Kind == ledger.Unmatched || doubt.Kind == ledger.ISINChanged || doubt.Sold
		if isSale && doubt.Date >= start {
			d.counted[doubt] = true
		} else {
			key := holding{doubt.Account, doubt.Security}
			d.byHolding[key] = append(d.byHolding[key], reach{doubt, doubt.Date})
		}
	}
	d.follow(c.Book.Passages)
	d.countChecks(year)
	return d
}

// follow carries doubts along with the units, into another account or security.
func (d doubts) follow(passages []ledger.Passage) {
	for _, passage := range passages {
		to := holding{passage.To.Account, passage.To.Security}
		for _, doubt := range d.byHolding[holding{passage.From.Account, passage.From.Security}] {
			if doubt.from <= passage.Date &&
				!slices.ContainsFunc(d.byHolding[to], func(known reach) bool {
					return known.Event == doubt.Event && known.Kind == doubt.Kind
				}) {
				d.byHolding[to] = append(d.byHolding[to], reach{doubt.Doubt, passage.Date})
			}
		}
	}
}

// touch counts the doubts that reach the gain. Even an earlier year's unmatched sale does:
// more units that the ledger never saw may still stand at the head of the queue.
func (d doubts) touch(g *Gain) {
	if len(d.byHolding) == 0 || g.Intraday {
		return
	}
	sale := g.Sale.Event
	key := holding{sale.Account, sale.Security}
	waiting := d.byHolding[key]
	if len(waiting) == 0 {
		return
	}
	still := waiting[:0]
	for _, doubt := range waiting {
		if sale.Date >= doubt.from && (doubt.Kind != ledger.ActionUnresolved || g.Lot.AcquiredOn < doubt.Date) {
			d.counted[doubt.Doubt] = true
		} else {
			still = append(still, doubt)
		}
	}
	d.byHolding[key] = still
}

var doubtReasons = map[ledger.DoubtKind]Reason{
	ledger.Unmatched: UnmatchedSell, ledger.ISINChanged: CorporateActionUnresolved,
	ledger.HistoryIncomplete: HistoryIncomplete, ledger.ActionUnresolved: CorporateActionUnresolved,
}

func (d doubts) noteIn(gaps gapSet) {
	for _, doubt := range d.all {
		if !d.counted[doubt] {
			continue
		}
		if gap := gaps.note(doubtReasons[doubt.Kind], doubt.Account, doubt.Security, doubt.Event, doubt.Quantity); gap.Doubt == nil {
			gap.Doubt = doubt
		}
	}
}
