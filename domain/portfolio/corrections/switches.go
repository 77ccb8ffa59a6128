package corrections

import (
	"slices"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/money"
)

// A registrar may date the units received some days after those given up.
const longestSwitchDays = 5

// A switch loses a rupee to rounding, and a little to STT and stamp duty.
var switchCostPercent = money.Must("0.01")

// fundSwitch is the sales of one scheme, and the purchases of another that received their value.
type fundSwitch struct{ out, in []*ledger.Event }

// replaceSwitchesWithMergers lets a MERGER row overrule a statement that shows a scheme merger as a sale
// and a purchase. A merger is no sale (section 47(xviii) and (xix)), and leaves nothing that could be sold that day.
func replaceSwitchesWithMergers(l *ledger.Ledger) *ledger.Ledger {
	var added []*ledger.Event
	removed := map[*ledger.Event]bool{}
	for _, merger := range l.Events {
		if merger.Type != ledger.Merger || !mayBeFund(merger.Security) {
			continue
		}
		for _, account := range l.Accounts {
			if !merger.AppliesIn(account.ID) {
				continue
			}
			shown, found := findSwitch(l, merger, account.ID, removed)
			if !found {
				continue
			}
			added = append(added, shown.asMerger(*merger, account.ID))
			for _, trade := range slices.Concat(shown.out, shown.in) {
				removed[trade] = true
			}
			// A row for every account stays, for the accounts that show no switch.
			removed[merger] = merger.Account != ledger.EveryAccount
		}
	}
	if len(added) == 0 {
		return l
	}
	return l.WithEvents(ledger.Replace(l.Events, removed, added))
}

func mayBeFund(s *ledger.Security) bool {
	return s.Class.IsFund() || s.ISIN.IsFund() || s.Listed == ledger.No
}

// asMerger takes the ratio from the statement's own units, so that its balances agree. An announced one is rounded.
func (s fundSwitch) asMerger(merger ledger.Event, account ledger.AccountID) *ledger.Event {
	details := *merger.Details()
	details.Ratio.New, _ = ledger.Totals(s.in)
	details.Ratio.Old, _ = ledger.Totals(s.out)
	merger.SetDetails(details)
	merger.Account = account
	return &merger
}

// findSwitch looks for the account's sales of the merged scheme on the merger's day, and purchases of the same value.
func findSwitch(
	l *ledger.Ledger, merger *ledger.Event, account ledger.AccountID, taken map[*ledger.Event]bool,
) (fundSwitch, bool) {
	trades := func(events []*ledger.Event, kind ledger.Type, security *ledger.Security) []*ledger.Event {
		return slices.DeleteFunc(slices.Clone(events), func(e *ledger.Event) bool {
			return e.Type != kind || e.Security != security || e.Account != account || taken[e]
		})
	}
	out := trades(l.On(merger.Date), ledger.Sell, merger.Security)
	if len(out) == 0 {
		return fundSwitch{}, false
	}
	_, value := ledger.Totals(out)
	tolerance := money.Percent(value, switchCostPercent).Add(money.Int(1))
	receivedValue := func(in []*ledger.Event) bool {
		_, amount := ledger.Totals(in)
		return len(in) > 0 && amount.Sub(value).Abs().LessThan(tolerance)
	}

	for day := merger.Date; day <= merger.Date+longestSwitchDays; day++ {
		// A registrar may print a row for each lot, so try the day's purchases together.
		bought := trades(l.On(day), ledger.Buy, merger.Target)
		if receivedValue(bought) {
			return fundSwitch{out: out, in: bought}, true
		}
		// An instalment may fall on the same day, so try each alone.
		for one := range slices.Chunk(bought, 1) {
			if receivedValue(one) {
				return fundSwitch{out: out, in: one}, true
			}
		}
	}
	return fundSwitch{}, false
}
