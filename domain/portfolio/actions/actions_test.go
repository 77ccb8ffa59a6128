package actions_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"agent-gateway/domain/portfolio"
	"agent-gateway/domain/portfolio/actions"
	"agent-gateway/domain/portfolio/holdings"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/portfolio/lots"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/market"
	"agent-gateway/internal/ledgertest"
)

var (
	day    = calendar.MustDate
	exDate = day("2022-06-01")
	today  = day("2025-02-25")
)

const (
	bought     = "2022-02-21 BUY 10 ACME for 900"
	boughtLot  = "10 ACME for 900 on 2022-02-21"
	oneForOne  = "2022-06-01 Bonus 1:1"
	fiveForOne = "2022-06-01 Split Rs 10 To Rs 2"
)

func apply(data market.Data, rows ...string) *actions.Result {
	return new(actions.Apply(ledgertest.Identified(data, ledgertest.Typed(rows...)), today))
}

func openLots(r *actions.Result) []string { return ledgertest.OpenLots(lots.Replay(r.Ledger)) }

func holdingOn(date calendar.Date, data market.Data, rows ...string) holdings.Holding {
	p := portfolio.Build(ledgertest.Stored(ledgertest.Typed(rows...)), data, today)
	return p.AsOf(date).Holdings(ledger.Selection{ledgertest.Main: true}, date)[0]
}

func TestAListedActionAppliesOnceHoweverItWasRecorded(t *testing.T) {
	ledgertest.Check(t, func(t *rapid.T) {
		held := rapid.IntRange(1, 500).Draw(t, "held")
		split := rapid.SampledFrom([]int{1, 2, 5, 10}).Draw(t, "split")
		bonus := rapid.IntRange(0, 3).Draw(t, "bonus")
		recordedOn := exDate.AddDays(rapid.IntRange(0, 45).Draw(t, "late"))
		bonusShares := held * split * bonus

		var notices, own []string
		want := []string{fmt.Sprintf("%d ACME for 9000 on 2022-02-21", held*split)}
		if split > 1 {
			notices = append(notices, fmt.Sprintf("2022-06-01 Fv Splt Frm Rs 10 To Rs %d", 10/split))
			own = append(own, fmt.Sprintf("%s SPLIT ACME %d:1", recordedOn, split))
		}
		if bonus > 0 {
			notice := fmt.Sprintf("2022-06-01 Bonus %d:1", bonus)
			notices = append(notices, notice, notice+" (Revised)")
			own = append(own, fmt.Sprintf("%s BONUS ACME %d:1", recordedOn, bonus))
			want = append(want, fmt.Sprintf("%d ACME for 0 on 2022-06-01", bonusShares))
		}
		want = append(want, "7 ACME for 70 on 2022-06-01")

		purchase := fmt.Sprintf("2022-02-21 BUY %d ACME for 9000", held)
		restated := fmt.Sprintf("2022-02-21 BUY %d ACME for 9000 restated_through=2022-12-18", held*split)
		free := func(shares int) string { return fmt.Sprintf("%s BUY %d ACME", recordedOn, shares) }
		ways := map[string][]string{
			"not at all": {purchase},
			"as actions": append([]string{purchase}, own...),
			"in part":    append([]string{purchase}, own[:len(own)/2]...),
			"restated":   {restated},
		}
		gained := held*split + bonusShares - held
		if gained > 0 {
			ways["as one free purchase"] = []string{purchase, free(gained)}
		}
		if bonus > 0 {
			ways["restated, with a free purchase"] = []string{restated, free(bonusShares)}
		}
		for way, rows := range ways {
			result := apply(ledgertest.Notices(notices...), append(rows, "2022-06-01 BUY 7 ACME for 70")...)
			assert.Equal(t, want, openLots(result), way)
		}
	})
}

func TestTheUsersOwnWordOnAnAction(t *testing.T) {
	const listedLot = "10 ACME for 0 on 2022-06-01"
	for name, c := range map[string]struct {
		own  string
		want []string
	}{
		"another ratio":         {"2022-06-02 BONUS ACME 2:1", []string{boughtLot, "20 ACME for 0 on 2022-06-01"}},
		"months late":           {"2022-12-18 BONUS ACME 1:1", []string{boughtLot, listedLot}},
		"as a split":            {"2022-06-01 SPLIT ACME 2:1", []string{"20 ACME for 900 on 2022-02-21"}},
		"another count, bought": {"2022-06-04 BUY 12 ACME", []string{boughtLot, "12 ACME for 0 on 2022-06-04"}},
		"dismissed":             {"2022-06-01 DECLARE ACME applies_to=BONUS", []string{boughtLot}},
		"past the list's end": {
			"2024-01-22 BONUS ACME 1:1", []string{boughtLot, listedLot, "20 ACME for 0 on 2024-01-22"},
		},
		"a gift is not it": {
			"2022-06-04 BUY 10 ACME acquisition=GIFT", []string{boughtLot, listedLot, "10 ACME for 0 on 2022-06-04"},
		},
	} {
		assert.Equal(t, c.want, openLots(apply(ledgertest.Notices(oneForOne), bought, c.own)), name)
	}
}

func TestOneAccountsRecordLeavesTheOtherToTheList(t *testing.T) {
	result := apply(ledgertest.Notices(fiveForOne),
		"2022-05-23 BUY 10 ACME for 900",
		"2022-05-23 BUY 3 ACME for 270 account=second",
		"2022-06-02 SPLIT ACME 5:1 account=main",
	)
	want := []string{"50 ACME for 900 on 2022-05-23", "15 ACME for 270 on 2022-05-23 account=second"}
	assert.Equal(t, want, openLots(result))
}

func TestUnitsThatOnlyAStatementShowsAreSplitToo(t *testing.T) {
	holding := holdingOn(exDate, ledgertest.Notices(fiveForOne), "2022-05-23 HOLDING 10 ACME")
	assert.Equal(t, "50", holding.Quantity.String())
}

func TestAnActionWithoutTermsIsAGapUntilEnteredOrDismissed(t *testing.T) {
	demerger := ledgertest.Notices("2022-06-01 Demerger")
	result := apply(demerger, bought)
	require.Equal(t, []string{"ACTION_TERMS_MISSING 10 ACME from 2022-06-01"}, ledgertest.Gaps(result.Gaps))
	assert.Equal(t, ledger.Demerger, result.Gaps[0].Event.Type)

	for row, wantGaps := range map[string]int{
		"2022-07-01 DEMERGER ACME 1:1 to_symbol=ACMEFIN cost_share=5": 0,
		"2022-06-01 DECLARE ACME applies_to=DEMERGER":                 0,
		"2022-05-31 SELL 10 ACME for 950":                             0,
		"2022-06-10 DECLARE ACME actions_checked=yes":                 1,
	} {
		assert.Len(t, apply(demerger, bought, row).Gaps, wantGaps, row)
	}
}

func TestTwoRatiosAreNoTermsAndStopLaterPrices(t *testing.T) {
	result := apply(ledgertest.Notices(oneForOne, "2022-06-01 Bonus 1:2 (Revised)"), bought)
	assert.Len(t, result.Gaps, 1)
	assert.Equal(t, exDate, result.Units[0].PricesStopOn)
}

func TestYahoosSplitCountsOnlyWhereNSEIsSilent(t *testing.T) {
	for name, c := range map[string]struct {
		nse, yahoo string
		wantGaps   int
	}{
		"on a day that NSE's list covers": {oneForOne, "2023-03-01", 0},
		"near one of NSE's actions":       {"2024-06-01 Bonus 1:1", "2024-06-05", 0},
		"alone":                           {oneForOne, "2024-06-05", 1},
	} {
		data := ledgertest.Notices(c.nse)
		data.Notices = append(data.Notices, market.Notice{Symbol: "NSE:ACME", List: market.Yahoo, ExDate: day(c.yahoo)})
		assert.Len(t, apply(data, bought).Gaps, c.wantGaps, name)
	}
}

func TestANewISINOnDaysThatNoListCoversStopsLaterPrices(t *testing.T) {
	for name, c := range map[string]struct {
		rows []string
		want calendar.Date
	}{
		"from the list's end":   {[]string{bought + " INEZ01Z01011"}, day("2024-01-01")},
		"for a bare symbol too": {[]string{bought}, day("2024-01-01")},
		"unless a split tells":  {[]string{bought + " INEZ01Z01011", "2024-03-01 SPLIT ACME 5:1"}, 0},
		"or the user confirms":  {[]string{bought, "2025-02-25 DECLARE actions_checked=yes"}, 0},
	} {
		data := ledgertest.Notices()
		data.Listings = []market.Listing{
			{ISIN: "INEZ01Z01011", Symbol: "ACME", SeenOn: day("2023-01-01")},
			{ISIN: "INEZ01Z01029", Symbol: "ACME", SeenOn: day("2025-01-01")},
		}
		assert.Equal(t, c.want, apply(data, c.rows...).Units[0].PricesStopOn, name)
	}
}

func TestEachActionOnAHoldingIsShownOnceWithItsOutcome(t *testing.T) {
	data := ledgertest.Notices(
		"2021-06-01 Bonus 1:1",
		oneForOne,
		"2022-09-01 Dividend - Rs 5 Per Share",
		"2023-01-02 Split Rs 10 To Rs 5",
		"2023-06-01 Demerger",
		"2023-12-01 Bonus 1:2",
		"2025-03-10 Dividend - Rs 6 Per Share",
	)
	result := apply(data,
		bought,
		"2023-01-02 SPLIT ACME 2:1",
		"2023-01-02 SPLIT ACME 2:1 account=main",
		"2023-12-01 DECLARE ACME applies_to=BONUS",
		"2024-06-01 DEMERGER ACME 1:1 to_symbol=FIN",
		"2025-04-01 BONUS ACME 1:1",
	)
	var shown []string
	for _, a := range result.OnHoldings(today) {
		shown = append(shown, fmt.Sprint(a.ExDate, " ", a.Kind, " on ", a.Units, " from ", a.Source, ": ", a.Outcome))
		assert.Equal(t, a.Outcome == actions.Unresolved, a.Gap != nil)
	}
	assert.ElementsMatch(t, []string{
		"2022-06-01 BONUS on 10 from NSE: APPLIED",
		"2023-01-02 SPLIT on 20 from ledger: APPLIED",
		"2023-06-01 DEMERGER on 40 from NSE: UNRESOLVED",
		"2023-12-01 BONUS on 40 from NSE: DISMISSED",
		"2024-06-01 DEMERGER on 40 from ledger: UNRESOLVED",
		"2025-03-10 DIVIDEND on 40 from NSE: UPCOMING",
		"2025-04-01 BONUS on 40 from ledger: UPCOMING",
	}, shown)
}
