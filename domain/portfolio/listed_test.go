package portfolio_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"agent-gateway/domain/portfolio"
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
)

var exDate = calendar.MustDate("2022-06-01")

func acme(kind ledger.Type, day calendar.Date, quantity, amount int, details ledger.Details) ledger.Event {
	e := ledger.Event{Type: kind, Date: day, Symbol: "ACME", Quantity: money.Int(int64(quantity)), Amount: money.Int(int64(amount))}
	if kind.NeedsAccount() {
		e.Account = 1
	}
	e.SetDetails(details)
	return e
}

func inRatio(newUnits, old int) ledger.Details {
	return ledger.Details{Ratio: ledger.Ratio{New: money.Int(int64(newUnits)), Old: money.Int(int64(old))}}
}

func listing(purposes ...string) market.Data {
	data := market.Data{Coverage: []market.Coverage{{List: market.MainBoard, Span: calendar.Span{From: exDate - 500, To: exDate + 500}}}}
	for _, purpose := range purposes {
		data.Notices = append(data.Notices, market.Notice{Symbol: "ACME", List: market.MainBoard, ExDate: exDate, Purpose: purpose})
	}
	return data
}

func informed(data market.Data, events ...ledger.Event) *portfolio.Portfolio {
	events = slices.Clone(events)
	for i := range events {
		events[i].Key = fmt.Sprint(i)
	}
	accounts := []ledger.Account{{ID: 1, Name: "a"}, {ID: 2, Name: "b"}}
	return portfolio.Build(ledger.Records{Accounts: accounts, Batches: []ledger.Batch{{Events: events}}}, data, exDate+1000)
}

func openLots(l *portfolio.Portfolio) (lots []string) {
	for p := range l.Latest().Positions() {
		for _, lot := range p.Lots {
			lots = append(lots, fmt.Sprint(p.Account, ": ", lot.Quantity, " for ", lot.Cost, " on ", lot.AcquiredOn))
		}
	}
	return lots
}

func TestAListedActionAppliesOnceHoweverItWasRecorded(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		held, split, bonus := rapid.IntRange(1, 500).Draw(t, "held"), rapid.SampledFrom([]int{1, 2, 5, 10}).Draw(t, "split"), rapid.IntRange(0, 3).Draw(t, "bonus")
		recordedOn := exDate.AddDays(rapid.IntRange(0, 45).Draw(t, "late"))
		bought, later := acme(ledger.Buy, exDate-100, held, 9000, ledger.Details{}), acme(ledger.Buy, exDate, 7, 70, ledger.Details{})
		want := []string{fmt.Sprintf("1: %d for 9000 on %s", held*split, exDate-100)}
		var purposes []string
		var own []ledger.Event
		if split > 1 {
			purposes, own = append(purposes, fmt.Sprintf("Fv Splt Frm Rs 10 To Rs %d", 10/split)), append(own, acme(ledger.Split, recordedOn, 0, 0, inRatio(split, 1)))
		}
		if bonus > 0 {
			purposes, own = append(purposes, fmt.Sprintf("Bonus %d:1", bonus), fmt.Sprintf("Bonus %d:1 (Revised)", bonus)), append(own, acme(ledger.Bonus, recordedOn, 0, 0, inRatio(bonus, 1)))
			want = append(want, fmt.Sprintf("1: %d for 0 on %s", held*split*bonus, exDate))
		}
		want = append(want, "1: 7 for 70 on "+exDate.String())
		restated := acme(ledger.Buy, exDate-100, held*split, 9000, ledger.Details{RestatedThrough: exDate + 200})
		ways := map[string][]ledger.Event{
			"not at all": {bought}, "as actions": append([]ledger.Event{bought}, own...), "in part": append([]ledger.Event{bought}, own[:len(own)/2]...), "restated": {restated},
		}
		if gained := held*split*(bonus+1) - held; gained > 0 {
			ways["as one free purchase"] = []ledger.Event{bought, acme(ledger.Buy, recordedOn, gained, 0, ledger.Details{})}
		}
		if bonus > 0 {
			ways["restated, with a free purchase"] = []ledger.Event{restated, acme(ledger.Buy, recordedOn, held*split*bonus, 0, ledger.Details{})}
		}
		for way, events := range ways {
			assert.Equal(t, want, openLots(informed(listing(purposes...), append(events, later)...)), way)
		}
	})
}

func TestTheUsersOwnWordOnAnAction(t *testing.T) {
	bought := acme(ledger.Buy, exDate-100, 10, 900, ledger.Details{})
	original := "1: 10 for 900 on 2022-02-21"
	for name, c := range map[string]struct {
		own  ledger.Event
		want []string
	}{
		"another ratio":         {acme(ledger.Bonus, exDate+1, 0, 0, inRatio(2, 1)), []string{original, "1: 20 for 0 on 2022-06-01"}},
		"months late":           {acme(ledger.Bonus, exDate+200, 0, 0, inRatio(1, 1)), []string{original, "1: 10 for 0 on 2022-06-01"}},
		"past the list's end":   {acme(ledger.Bonus, exDate+600, 0, 0, inRatio(1, 1)), []string{original, "1: 10 for 0 on 2022-06-01", "1: 20 for 0 on 2024-01-22"}},
		"as a split":            {acme(ledger.Split, exDate, 0, 0, inRatio(2, 1)), []string{"1: 20 for 900 on 2022-02-21"}},
		"another count, bought": {acme(ledger.Buy, exDate+3, 12, 0, ledger.Details{}), []string{original, "1: 12 for 0 on 2022-06-04"}},
		"a gift is not it":      {acme(ledger.Buy, exDate+3, 10, 0, ledger.Details{Acquisition: "GIFT"}), []string{original, "1: 10 for 0 on 2022-06-01", "1: 10 for 0 on 2022-06-04"}},
		"dismissed":             {acme(ledger.Declare, exDate, 0, 0, ledger.Details{AppliesTo: ledger.Bonus}), []string{original}},
	} {
		assert.Equal(t, c.want, openLots(informed(listing("Bonus 1:1"), bought, c.own)), name)
	}
}

func TestOneAccountsRecordLeavesTheOtherToTheList(t *testing.T) {
	first, second, own := acme(ledger.Buy, exDate-9, 10, 900, ledger.Details{}), acme(ledger.Buy, exDate-9, 3, 270, ledger.Details{}), acme(ledger.Split, exDate+1, 0, 0, inRatio(5, 1))
	second.Account, own.Account = 2, 1
	assert.Equal(t, []string{"1: 50 for 900 on 2022-05-23", "2: 15 for 270 on 2022-05-23"}, openLots(informed(listing("Split Rs 10 To Rs 2"), first, second, own)))
}

func TestABonusOnRestatedLotsIsNotSplitAgain(t *testing.T) {
	data := listing("Bonus 1:1")
	data.Notices = append(data.Notices, market.Notice{Symbol: "ACME", List: market.MainBoard, ExDate: exDate + 300, Purpose: "Split Rs 10 To Rs 2"})
	data.History = map[market.Subject]func() market.Series{"NSE:ACME": func() market.Series { return market.Series{{Date: exDate + 1, Price: money.Int(45)}} }}
	l := informed(data, acme(ledger.Buy, exDate-9, 50, 900, ledger.Details{RestatedThrough: exDate + 400}))
	assert.Equal(t, []string{"1: 50 for 900 on 2022-05-23", "1: 50 for 0 on 2022-06-01"}, openLots(l))
	assert.Nil(t, l.AsOf(exDate+1).Holdings(ledger.Selection{1: true}, exDate+1)[0].Quote, "that day's price is of five of these units")
}

func TestUnitsThatOnlyAStatementShowsAreSplitToo(t *testing.T) {
	l := informed(listing("Split Rs 10 To Rs 2"), acme(ledger.Balance, exDate-9, 10, 0, ledger.Details{}))
	assert.Equal(t, "50", l.AsOf(exDate).Holdings(ledger.Selection{1: true}, exDate)[0].Quantity.String())
}

func TestAnActionWithoutTermsIsADoubtUntilEnteredOrDismissed(t *testing.T) {
	bought := acme(ledger.Buy, exDate-100, 10, 900, ledger.Details{})
	doubts := func(data market.Data, more ...ledger.Event) []*gap.Gap {
		return informed(data, append(more, bought)...).Latest().Gaps
	}
	raised := doubts(listing("Demerger"))
	require.Len(t, raised, 1)
	assert.Equal(t, gap.ActionTermsMissing, raised[0].Code)
	assert.Equal(t, ledger.Demerger, raised[0].Event.Type)
	assert.Empty(t, informed(listing("Demerger"), bought).AsOf(exDate-1).Gaps)

	terms := inRatio(1, 1)
	terms.ToSymbol, terms.CostShare, terms.CostShareGiven = "ACMEFIN", money.Int(5), true
	assert.Empty(t, doubts(listing("Demerger"), acme(ledger.Demerger, exDate+30, 0, 0, terms)))
	assert.Empty(t, doubts(listing("Demerger"), acme(ledger.Declare, exDate, 0, 0, ledger.Details{AppliesTo: ledger.Demerger})))
	assert.Empty(t, doubts(listing("Demerger"), acme(ledger.Sell, exDate-1, 10, 950, ledger.Details{})))
	assert.Len(t, doubts(listing("Demerger"), acme(ledger.Declare, exDate+9, 0, 0, ledger.Details{ActionsChecked: true})), 1, "a general word does not dismiss it")
	assert.Len(t, doubts(listing("Bonus 1:1", "Bonus 1:2 (Revised)")), 1, "two ratios are no terms")
}
