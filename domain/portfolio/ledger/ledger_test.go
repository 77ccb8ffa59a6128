package ledger_test

import (
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/fault"
	"agent-gateway/internal/ledgertest"
)

var day = calendar.MustDate

func event(row string) *ledger.Event { return new(ledgertest.Event(row)) }

func TestOverlappingFilesGiveEachEventOnce(t *testing.T) {
	const purchase = "2024-01-10 BUY 10 ACME for 1000"
	const sale = "2024-02-10 SELL 4 ACME for 480"
	records := ledgertest.Stored(ledgertest.Typed(sale, purchase), ledgertest.Typed(purchase, purchase))

	// Identical rows in one file are separate events.
	assert.Equal(t, []string{purchase, purchase, sale}, ledgertest.Rows(ledger.New(records).Events))
}

func TestOneIDInTwoAccountsIsTwoEvents(t *testing.T) {
	l := ledgertest.Ledger("2024-01-10 BUY 10 ACME id=1", "2024-01-10 BUY 10 ACME id=1 account=second")
	assert.Len(t, l.Events, 2)
}

func TestADayRunsFromActionsThroughTradesToChecks(t *testing.T) {
	inOrder := []string{
		"2024-01-09 HOLDING 1 ACME",
		"2024-01-10 SPLIT ACME 2:1",
		"2024-01-10 BONUS ACME 1:1",
		"2024-01-10 DEMERGER ACME 1:1",
		"2024-01-10 MERGER ACME 1:1",
		"2024-01-10 RETURN_OF_CAPITAL ACME",
		"2024-01-10 BUY 1 ACME",
		"2024-01-10 HOLDING 1 ACME",
	}
	backwards := slices.Clone(inOrder)
	slices.Reverse(backwards)
	assert.Equal(t, inOrder, ledgertest.Rows(ledger.New(ledgertest.Stored(ledgertest.Typed(backwards...))).Events))
}

func TestTradesGoByTheirTimeAndElseByTheFilesOrder(t *testing.T) {
	timed := ledgertest.Ledger("2024-01-10 BUY 1 ACME time=14:00", "2024-01-10 SELL 1 ACME time=10:00")
	assert.Equal(t, ledger.Sell, timed.Events[0].Type)

	untimed := ledgertest.Ledger("2024-01-10 SELL 1 ACME", "2024-01-10 BUY 1 ACME")
	assert.Equal(t, ledger.Sell, untimed.Events[0].Type)
}

func TestARangeOfDaysIncludesBothEnds(t *testing.T) {
	rows := []string{"2024-01-01 BUY 1 A", "2024-01-02 BUY 2 A", "2024-01-02 BUY 3 A", "2024-01-03 BUY 4 A"}
	l := ledgertest.Ledger(rows...)

	assert.Equal(t, rows[:3], ledgertest.Rows(l.Through(day("2024-01-02"))))
	assert.Equal(t, rows[1:3], ledgertest.Rows(l.On(day("2024-01-02"))))
	assert.Equal(t, rows[1:], ledgertest.Rows(l.During(day("2024-01-02"), day("2024-01-03"))))
	assert.Empty(t, l.During(day("2024-01-03"), day("2024-01-01")))

	days := maps.Collect(ledger.ByDay(l.Events))
	assert.Len(t, days, 3)
	quantity, _ := ledger.Totals(days[day("2024-01-02")])
	assert.Equal(t, "5", quantity.String())
}

func TestChangedEventsStayInOrderAndLeaveTheLedgerAlone(t *testing.T) {
	rows := []string{"2024-01-02 SPLIT A 2:1", "2024-01-02 BUY 1 A", "2024-01-03 BUY 2 A"}
	l := ledgertest.Ledger(rows...)
	const bonus = "2024-01-02 BONUS A 1:1"

	replaced := ledger.Replace(l.Events, map[*ledger.Event]bool{l.Events[1]: true}, []*ledger.Event{event(bonus)})
	assert.Equal(t, []string{rows[0], bonus, rows[2]}, ledgertest.Rows(l.WithEvents(replaced).Events))
	assert.Equal(t, rows, ledgertest.Rows(l.Events))

	inserted := ledger.InsertOnFirstDay(l.Events, event(bonus))
	assert.Equal(t, []string{rows[0], bonus, rows[1], rows[2]}, ledgertest.Rows(inserted))
}

func TestAccountsAndImportsAreFoundByID(t *testing.T) {
	l := ledgertest.Ledger("2024-01-10 BUY 1 ACME")
	assert.Equal(t, "second", l.Account(ledgertest.Second).Name)
	assert.Zero(t, l.Account(ledger.EveryAccount))
	assert.Equal(t, ledger.OwnLedger, l.OriginOf(l.Events[0]).Kind)
	assert.Zero(t, l.Import(9))
}

func TestTheRowBehindTheSaleOfAFractionIsItsAction(t *testing.T) {
	l := ledgertest.Ledger("2024-01-10 BONUS ACME 1:2 for 50 account=main", "2024-01-10 SELL 1 ACME for 100")
	fraction := *l.Events[0]
	fraction.Type = ledger.Sell

	assert.Same(t, l.Events[0], l.RowOf(&fraction))
	assert.Same(t, l.Events[1], l.RowOf(l.Events[1]))
	assert.Nil(t, l.RowOf(event("2024-01-10 SELL 1 ACME")), "a supposed sale has no row")
}

func TestASecondStatementFillsBlanksAndOverrulesNothing(t *testing.T) {
	const held = "2024-01-10 BUY 10 ACME for 1000 stt_paid=yes id=1"
	for name, c := range map[string]struct {
		stated       string
		change       ledger.Change
		disagreement string
	}{
		"the same":       {stated: held, change: ledger.Known},
		"less":           {stated: "2024-01-10 BUY 10 ACME id=1", change: ledger.Known},
		"with charges":   {stated: held + " charges=5", change: ledger.Amended},
		"with a note":    {stated: held + " note=SIP", change: ledger.Amended},
		"another id":     {stated: "2024-01-10 BUY 10 ACME id=2", change: ledger.Added},
		"another amount": {"2024-01-10 BUY 10 ACME for 900 id=1", ledger.Known, "amount is 900 here but 1000 there"},
		"another answer": {held + " stt_paid=no", ledger.Known, "stt_paid is no here but yes there"},
	} {
		t.Run(name, func(t *testing.T) {
			index := ledger.NewIndex(ledgertest.Stored(ledgertest.Typed(held)))
			first := index.Find(ledgertest.Main, "id:1")
			stated := &ledgertest.Stored(ledgertest.Typed(c.stated)).Batches[0].Events[0]

			change, disagreement := index.Add(stated)

			assert.Equal(t, c.change, change)
			assert.Equal(t, c.disagreement == "", first.Agrees(stated))
			if c.disagreement != "" {
				assert.EqualError(t, disagreement, c.disagreement)
			}
			kept := index.Find(ledgertest.Main, "id:1")
			assert.Equal(t, "1000", kept.Amount.String())
			assert.Equal(t, c.change == ledger.Amended, kept != first, "only an amendment makes a new event")
			assert.Nil(t, index.Find(ledgertest.Second, "id:1"))
		})
	}
}

func TestABrokersTradeIsTheSameUnderTheISINAfterASplit(t *testing.T) {
	before := ledgertest.Tradebook("zerodha", "2024-01-10 BUY 10 ACME INEZ01Z01011 exchange=NSE id=1")
	after := ledgertest.Tradebook("zerodha", "2024-01-10 BUY 10 ACME INEZ01Z01029 exchange=NSE id=1")
	for _, records := range []ledger.Records{ledgertest.Stored(before, after), ledgertest.Stored(after, before)} {
		events := ledger.New(records).Events
		require.Len(t, events, 1)
		assert.EqualValues(t, "INEZ01Z01029", events[0].ISIN)
	}
}

func TestSelectingAccounts(t *testing.T) {
	l := ledgertest.Ledger()
	assert.Equal(t, []string{"self", "spouse"}, l.Taxpayers())
	for name, c := range map[string]struct {
		taxpayer, account string
		want              []ledger.AccountID
		refusal           string
	}{
		"blanks match all":       {want: []ledger.AccountID{1, 2, 3, 4}},
		"a taxpayer in any case": {taxpayer: "SPOUSE", want: []ledger.AccountID{ledgertest.Spouse}},
		"an account":             {account: "Second", want: []ledger.AccountID{ledgertest.Second}},
		"a client id":            {account: "ab1234", want: []ledger.AccountID{ledgertest.MainWithClientID}},
		"an unknown taxpayer":    {taxpayer: "son", refusal: "the taxpayers are: self, spouse"},
		"another's account":      {taxpayer: "spouse", account: "main", refusal: "the accounts are: spouse"},
	} {
		selection, err := l.Select(c.taxpayer, c.account)
		assert.Equal(t, c.want, slices.Sorted(maps.Keys(selection)), name)
		if c.refusal != "" {
			assert.ErrorContains(t, err, c.refusal, name)
		}
	}
}

func TestASecurityIsFoundByItsWholeNameAndElseByPartOfIt(t *testing.T) {
	l := ledgertest.Ledger("2024-01-10 BUY 1 ACME INEZ01Z01011", "2024-01-10 BUY 1 ACMEFIN")
	for asked, want := range map[string]string{" acme ": "ACME", "INEZ01Z01011": "ACME", "fin": "ACMEFIN"} {
		found, err := l.Find(asked)
		require.NoError(t, err)
		assert.Equal(t, want, found.Name())
	}
	_, err := l.Find("acm")
	assert.ErrorContains(t, err, "any of: ACME INEZ01Z01011, ACMEFIN")
	_, err = l.Find("zenith")
	assert.True(t, fault.Is(err, fault.NotFound))
}
