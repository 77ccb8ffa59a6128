package lots_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/shared/money"
	"agent-gateway/internal/ledgertest"
)

const tenShares = "2023-01-10 BUY 10 ACME for 1000"

func TestASplitKeepsCostAndDateAndABonusIsANewLotAtNoCost(t *testing.T) {
	const unchanged = "10 ACME for 1000 on 2023-01-10"
	checkReplays(t, map[string]replayCase{
		"a split reaches what was bought before its day": {
			rows: []string{tenShares, "2024-01-10 BUY 1 ACME for 20", "2024-01-10 SPLIT ACME 5:1"},
			open: []string{"50 ACME for 1000 on 2023-01-10", "1 ACME for 20 on 2024-01-10"},
		},
		"a consolidation and its reverse lose nothing": {
			rows: []string{tenShares, "2024-01-10 SPLIT ACME 1:3", "2024-02-10 SPLIT ACME 3:1"},
			open: []string{unchanged},
		},
		"a lot that the broker restated is not split again": {
			rows: []string{tenShares + " restated_through=2024-06-01", "2024-01-10 SPLIT ACME 5:1"},
			open: []string{unchanged},
		},
		"a company allots whole shares": {
			rows: []string{tenShares, "2024-01-10 BONUS ACME 1:3"},
			open: []string{unchanged, "3 ACME for 0 on 2024-01-10"},
		},
		"a fund allots thousandths": {
			rows: []string{tenShares + " asset_class=EQUITY_FUND", "2024-01-10 BONUS ACME 1:3"},
			open: []string{unchanged, "3.333 ACME for 0 on 2024-01-10"},
		},
		"on one day the split comes first": {
			rows: []string{tenShares, "2024-01-10 BONUS ACME 1:4", "2024-01-10 SPLIT ACME 2:1"},
			open: []string{"20 ACME for 1000 on 2023-01-10", "5 ACME for 0 on 2024-01-10"},
		},
		"cash for a fraction is a sale, by the account's own row": {
			rows: []string{tenShares, "2024-01-10 SPLIT ACME 1:4", "2024-01-10 SPLIT ACME 1:4 for 250 account=main"},
			sold: []string{"0.5 of 2023-01-10: cost 200, proceeds 250"},
			open: []string{"2 ACME for 800 on 2023-01-10"},
		},
		"an action that is stated twice counts once": {
			rows: []string{
				tenShares,
				"2024-01-10 BONUS ACME 1:4 for 40 account=main",
				"2024-01-10 BONUS ACME 2:8 for 40 account=main",
			},
			sold: []string{"0.5 of 2024-01-10: cost 0, proceeds 40"},
			open: []string{unchanged, "2 ACME for 0 on 2024-01-10"},
		},
	})
}

func TestMergersAndDemergersCarryCostAndDateOver(t *testing.T) {
	checkReplays(t, map[string]replayCase{
		"a merger": {
			rows: []string{tenShares, "2024-01-10 MERGER ACME 3:2 to_symbol=BIG"},
			open: []string{"15 BIG for 1000 on 2023-01-10"},
		},
		"each of a day's demergers takes its share of the original cost": {
			rows: []string{
				tenShares,
				"2024-01-10 DEMERGER ACME 1:2 to_symbol=FIN cost_share=20",
				"2024-01-10 DEMERGER ACME 1:1 to_symbol=LABS cost_share=30",
			},
			open: []string{
				"10 ACME for 500 on 2023-01-10",
				"5 FIN for 200 on 2023-01-10",
				"10 LABS for 300 on 2023-01-10",
			},
		},
	})
}

func TestAnActionThatCannotBeAppliedIsAGap(t *testing.T) {
	for name, c := range map[string]struct{ rows, want []string }{
		"two ratios": {
			rows: []string{"2024-01-10 SPLIT ACME 1:1", "2024-01-10 SPLIT ACME 5:1"},
			want: []string{"RATIOS_DIFFER 10 ACME from 2024-01-10"},
		},
		"cash, and no fraction": {
			rows: []string{"2024-01-10 SPLIT ACME 2:1 for 50 account=main"},
			want: []string{"CASH_WITHOUT_FRACTION 20 ACME from 2024-01-10"},
		},
		"an account with no trades": {
			rows: []string{"2024-01-10 SPLIT ACME 2:1 account=second"},
			want: []string{"ACTION_IN_EMPTY_ACCOUNT 10 ACME from 2024-01-10"},
		},
		"no share of cost": {
			rows: []string{"2024-01-10 DEMERGER ACME 1:1 to_symbol=FIN"},
			want: []string{"COST_SHARE_MISSING 10 ACME from 2024-01-10", "COST_SHARE_MISSING 10 FIN from 2024-01-10"},
		},
		"a merger abroad": {
			rows: []string{"2024-01-10 MERGER ACME 1:1 to_symbol=ZEN", "2024-02-10 DECLARE ZEN currency=USD"},
			want: []string{"MERGER_INTO_FOREIGN_COMPANY 10 ACME from 2024-01-10"},
		},
		"one amount repaid to two taxpayers": {
			rows: []string{tenShares + " account=spouse", "2024-01-10 RETURN_OF_CAPITAL ACME for 100"},
			want: []string{
				"REPAYMENT_OF_SEVERAL_TAXPAYERS 10 ACME from 2024-01-10",
				"REPAYMENT_OF_SEVERAL_TAXPAYERS 10 ACME from 2024-01-10 account=spouse",
			},
		},
	} {
		assert.Equal(t, c.want, ledgertest.Gaps(replay(append([]string{tenShares}, c.rows...)...).Raised), name)
	}
}

func TestOnlyAnActionOnASecurityThatWasNeverBoughtIsUnapplied(t *testing.T) {
	book := replay("2020-01-10 SPLIT ACME 2:1", tenShares, "2024-01-10 SPLIT AMCE 2:1")
	assert.Equal(t, []string{"2024-01-10 SPLIT AMCE 2:1"}, ledgertest.Rows(book.UnappliedActions()))
}

func TestATrustsRepaymentLowersCostAndIsIncomePastTheIssuePrice(t *testing.T) {
	for name, c := range map[string]struct {
		issuePrice, second string
		cost, income       string
	}{
		"within the issue price":           {issuePrice: "100", second: "at 30", cost: "100", income: "0"},
		"past the issue price":             {issuePrice: "80", second: "for 300", cost: "200", income: "100"},
		"past cost, if no row has a price": {issuePrice: "0", second: "at 55", cost: "0", income: "150"},
	} {
		book := replay(
			tenShares+" issue_price="+c.issuePrice,
			"2024-01-10 RETURN_OF_CAPITAL ACME at 60",
			"2024-02-10 RETURN_OF_CAPITAL ACME "+c.second,
		)
		assert.Equal(t, []string{"10 ACME for " + c.cost + " on 2023-01-10"}, ledgertest.OpenLots(book), name)
		assert.Equal(t, c.income, book.Repayments[1].Income.String(), name)
	}
}

func TestALossAroundABonusBecomesTheCostOfTheBonusUnits(t *testing.T) {
	for name, c := range map[string]struct{ class, bought, bonus, sold, stripped string }{
		"at the ends of both windows": {"LISTED_EQUITY", "2023-03-15", "2023-06-15", "2024-03-15", "400"},
		"bought a day too early":      {"LISTED_EQUITY", "2023-03-14", "2023-06-15", "2024-03-15", "0"},
		"sold a day too late":         {"LISTED_EQUITY", "2023-03-15", "2023-06-15", "2024-03-16", "0"},
		"shares before April 2022":    {"LISTED_EQUITY", "2022-01-15", "2022-02-15", "2022-03-31", "0"},
		"funds before April 2022":     {"EQUITY_FUND", "2022-01-15", "2022-02-15", "2022-03-31", "400"},
	} {
		book := replay(
			c.bought+" BUY 10 ACME for 1000 asset_class="+c.class,
			c.bonus+" BONUS ACME 1:1",
			c.sold+" SELL 10 ACME for 600",
		)
		assert.Equal(t, c.stripped, book.Disposals[0].Stripped().String(), name)
		assert.Equal(t, []string{"10 ACME for " + c.stripped + " on " + c.bonus}, ledgertest.OpenLots(book), name)
	}
}

func TestALotRemembersAnExemptDividendOfItsFirstThreeMonths(t *testing.T) {
	book := replay(
		"2019-01-10 BUY 10 ACME for 1000",
		"2019-05-10 BUY 10 ACME for 1000",
		"2019-06-10 DIVIDEND ACME for 200",
		"2019-07-10 SPLIT ACME 2:1",
		"2020-03-10 BUY 10 ACME for 500",
		"2020-04-01 DIVIDEND ACME for 200",
	)
	open := slices.Collect(book.Positions())[0].Lots
	assert.Empty(t, open[0].Dividends(), "it was bought five months before")
	require.Len(t, open[1].Dividends(), 1)
	assert.Equal(t, "5", open[1].Dividends()[0].PerUnit.String(), "10 on each unit, halved by the split")
	assert.Empty(t, open[2].Dividends(), "dividends are taxed from April 2020")
}

func TestThe2018ValueFollowsALotThroughActions(t *testing.T) {
	const bought = "2017-01-10 BUY 10 ACME for 1000"
	for name, c := range map[string]struct{ rows, want []string }{
		"a split before 2018": {[]string{bought, "2017-06-01 SPLIT ACME 2:1"}, []string{"4000 as ACME"}},
		"a split after":       {[]string{bought, "2019-06-01 SPLIT ACME 2:1"}, []string{"2000 as ACME"}},
		"a merger before":     {[]string{bought, "2017-06-01 MERGER ACME 1:2 to_symbol=BIG"}, []string{"1000 as BIG"}},
		"a demerger after": {
			[]string{bought, "2019-06-01 DEMERGER ACME 1:2 to_symbol=FIN cost_share=20"},
			[]string{"1600 as ACME", "400 as ACME, reorganised"},
		},
		"a split before it was transferred in": {
			[]string{"2019-06-01 SPLIT ACME 2:1", "2020-01-10 TRANSFER_IN 20 ACME for 1000 acquired_on=2017-01-10"},
			[]string{"2000 as ACME"},
		},
	} {
		var values []string
		for p := range replay(c.rows...).Positions() {
			lot := p.Lots[0]
			value := fmt.Sprint(lot.Value2018(money.Int(200)), " as ", lot.Security2018().Symbol)
			if lot.Reorganised() {
				value += ", reorganised"
			}
			values = append(values, value)
		}
		assert.Equal(t, c.want, values, name)
	}
}
