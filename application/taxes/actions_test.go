package taxes_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/internal/gatewaytest"
)

func TestRowsThatMeetGiveTheFiguresWorkedByHand(t *testing.T) {
	const usd = " asset_class=FOREIGN_EQUITY currency=USD"
	for name, c := range map[string]struct {
		rows       []string
		year, want string
	}{
		"thirds come back whole": {
			[]string{"2020-04-01 BUY 100 10", "2021-04-01 SPLIT ratio=1:3", "2022-04-01 SPLIT ratio=3:1", "2024-09-02 SELL 100 20"}, "2024-25", "0.00 1000.00",
		},
		// Half a share cost 500 and fetched 700.
		"an account's cash for a fraction, after the row for all": {
			[]string{"2020-04-01 BUY 5 500 account=a", "2024-09-02 MERGER ratio=1:2 to_symbol=NEW", "2024-09-02 MERGER ratio=1:2 to_symbol=NEW account=a amount=700 stt_paid=yes"},
			"2024-25", "0.00 200.00",
		},
		"a split accounts for the new ISIN in the next account too": {
			[]string{"2020-04-01 BUY 1 100 account=a isin=INEZ00001011", "2021-04-01 SPLIT ratio=10:1", "2022-04-01 TRANSFER 10 account=a to_account=b", "2024-09-02 SELL 10 20 account=b isin=INEZ00001029"},
			"2024-25", "0.00 100.00",
		},
		// 100 shares now were 10 in 2018, worth 5,000.
		"units brought in after a split share the 2018 value": {
			[]string{"2020-04-01 SPLIT ratio=10:1", "2022-04-01 TRANSFER_IN 100 10 acquired_on=2015-04-01 fmv_2018=500 stt_paid=yes asset_class=LISTED_EQUITY", "2024-09-02 SELL 100 80"},
			"2024-25", "0.00 3000.00",
		},
		"a bonus recorded as a purchase strips the loss": {
			[]string{"2024-05-02 BUY 100 100 asset_class=EQUITY_FUND", "2024-06-03 BUY 100 0 asset_class=EQUITY_FUND acquisition=BONUS", "2024-09-02 SELL 100 50"}, "2024-25", "0.00 0.00",
		},
		// The loss of 200 is ignored up to the dividend of 50.
		"a split does not multiply a stripped dividend": {
			[]string{"2019-05-02 BUY 10 100", "2019-06-03 DIVIDEND amount=50", "2019-06-10 SPLIT ratio=2:1", "2019-07-01 SELL 20 40"}, "2019-20", "-150.00 0.00",
		},
		"a foreign dividend was never exempt, so it strips nothing": {
			[]string{"2019-05-02 BUY 10 100 fx_rate=70" + usd, "2019-06-03 DIVIDEND amount=50 fx_rate=70", "2019-07-01 SELL 10 80 fx_rate=70"}, "2019-20", "-14000.00 0.00",
		},
		"a sale to cover, listed above its vest": {
			[]string{"2024-09-02 SELL 5 199 fx_rate=80" + usd, "2024-09-02 BUY 15 200 fx_rate=80 acquisition=ESOP" + usd}, "2024-25", "-400.00 0.00",
		},
		"a foreign purchase sold for rupees": {
			[]string{"2020-04-01 BUY 10 100 fx_rate=75" + usd, "2024-09-02 SELL 10 16000 currency=INR"}, "2024-25", "0.00 85000.00",
		},
		"a dividend in rupees leaves the shares in dollars": {
			[]string{"2020-04-01 BUY 10 100 fx_rate=75" + usd, "2021-04-01 DIVIDEND amount=900 currency=INR", "2022-04-01 SPLIT ratio=2:1", "2024-09-02 SELL 20 100 fx_rate=80"}, "2024-25", "0.00 85000.00",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := lots(with(t, c.rows...), c.year)
			assert.Equal(t, "COMPLETE "+c.want, shown(r.Status, r.STCG, r.LTCG), r.Unresolved)
		})
	}
}

func TestARowThatCannotBeAppliedMakesTheYearPartial(t *testing.T) {
	const bought, sold = "2020-04-01 BUY 10 100 account=a", "2024-09-02 SELL 5 200 account=a"
	for fix, rows := range map[string][]string{
		"names an account that has no trades": {bought, "2021-04-01 SPLIT ratio=2:1 account=mistyped", sold},
		"both 2:1 and 5:1":                    {bought, "2021-04-01 SPLIT ratio=2:1", "2021-04-01 SPLIT ratio=5:1", sold},
		"leaves no fraction":                  {bought, "2024-09-02 MERGER ratio=1:1 to_symbol=NEW account=a amount=5000"},
		"several taxpayers":                   {bought, "2020-04-01 BUY 10 100 account=b taxpayer=wife", "2021-04-01 RETURN_OF_CAPITAL amount=50", sold},
		"47(vii)":                             {bought + " asset_class=FOREIGN_EQUITY currency=USD", "2024-09-02 MERGER ratio=1:1 to_symbol=NEW"},
	} {
		t.Run(fix, func(t *testing.T) {
			t.Parallel()
			r := lots(with(t, rows...), "2024-25")
			require.Equal(t, []string{"CORPORATE_ACTION_UNRESOLVED"}, reasons(r))
			assert.Contains(t, r.Unresolved[0].Fix, fix)
			assert.Contains(t, r.Unresolved[0].Fix, "imports undo 1")
		})
	}
}

func TestAnActionOnSomethingNeverHeldIsPointedOut(t *testing.T) {
	r := lots(with(t, "2020-04-01 BUY 10 100", "2021-04-01 SPLIT ratio=2:1 symbol=AMCE", "2021-05-03 BONUS ratio=1:1"), "2024-25")
	assert.Contains(t, strings.Join(r.Notes.Sentences(), "\n"), ": SPLIT of AMCE on 2021-04-01.")
}

func TestADoubtFollowsTheUnits(t *testing.T) {
	const bought, demerged = "2020-04-01 BUY 10 100 account=a", "2021-04-01 DEMERGER ratio=1:1 to_symbol=CHILD"
	for name, moves := range map[string][]string{
		"to another account": {"2022-04-01 TRANSFER 10 account=a to_account=b", "2024-09-02 SELL 10 200 account=b"},
		"through a merger":   {"2022-04-01 MERGER ratio=1:1 to_symbol=NEW", "2023-04-03 TRANSFER 10 symbol=NEW account=a to_account=b", "2024-09-02 SELL 10 200 symbol=NEW account=b"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := with(t, append([]string{bought, demerged}, moves...)...)
			require.Equal(t, []string{"CORPORATE_ACTION_UNRESOLVED"}, reasons(lots(g, "2024-25")))
			g.Import(fillIn(g.Run("report", "gaps", "--fy", "2024-25", "--format", "csv"), "25"))
			r := lots(g, "2024-25")
			assert.Equal(t, "COMPLETE 1250.00", shown(r.Status, r.LTCG))
		})
	}
}

func TestAMergerRowOverrulesAFundsSwitch(t *testing.T) {
	const old, merged = " symbol=OLD asset_class=EQUITY_FUND account=folio", " symbol=NEW asset_class=EQUITY_FUND account=folio"
	g := with(t, "2020-04-01 BUY 100 10"+old, "2024-06-03 SELL 100 30"+old, "2024-06-04 BUY 59.997 amount=2999.85 charges=0.15"+merged,
		"2024-06-04 BUY 10 50"+merged, "2024-09-02 SELL 59.997 amount=3600"+merged)
	r := lots(g, "2024-25")
	assert.Equal(t, "600.00 2000.00", shown(r.STCG, r.LTCG))
	g.Import(book("2024-06-03 MERGER symbol=OLD to_symbol=NEW ratio=3:5"))
	r = lots(g, "2024-25")
	assert.Equal(t, []string{"LONG 112A 12.5 2600.00"}, treatments(r), "the statement's units stand, not the rounded ratio's")
	assert.Equal(t, "COMPLETE 1", shown(r.Status, r.OpenLotsTotal))
}

func TestRatiosThatLeaveNothingAreRefused(t *testing.T) {
	g := gatewaytest.New(t)
	file := g.File("ledger.csv", book("2016-04-01 BUY 1 100", "2019-04-01 SPLIT ratio=0.000000001:999999999"))
	assert.Contains(t, g.Fail("import", file), "a count of units that no real holding has")
}

func TestARowWhoseColumnsWouldBeMisreadIsRefused(t *testing.T) {
	g := with(t, "2020-04-01 BUY 10 100")
	for row, want := range map[string]string{
		"2020-04-02 BUY 10 100 asset_class=FOREIGN_EQUITY fx_rate=75": "column currency",
		"2019-06-03 DIVIDEND amount=5 symbol=- actions_checked=yes":   "column actions_checked",
	} {
		assert.Contains(t, g.Fail("import", g.File("bad.csv", book(row))), want)
	}
}

func TestBonusSharesOnATradebooksLotAreUncheckedToo(t *testing.T) {
	g := with(t, "2021-04-01 BONUS ratio=1:1")
	g.Import("symbol,isin,trade_date,exchange,segment,series,trade_type,auction,quantity,price,trade_id,order_id,order_execution_time\n" +
		"ACME,INEZ00001011,2020-04-01,NSE,EQ,EQ,buy,false,10,100,1,1,2020-04-01T10:00:00\n" +
		"ACME,INEZ00001011,2022-04-01,NSE,EQ,EQ,sell,false,10,100,2,2,2022-04-01T10:00:00\n" +
		"ACME,INEZ00001011,2024-09-02,NSE,EQ,EQ,sell,false,10,100,3,3,2024-09-02T10:00:00\n")
	assert.Equal(t, []string{"CORPORATE_ACTIONS_UNCHECKED"}, reasons(lots(g, "2024-25")))
}

func TestALossIsStrippedAfterItsUnitsHaveMoved(t *testing.T) {
	for name, rows := range map[string][]string{
		"to another account": {"2023-06-20 TRANSFER 2000 to_account=other", "2023-07-03 SELL 1000 50 account=other"},
		"by a merger":        {"2023-06-20 MERGER ratio=1:1 to_symbol=BIG", "2023-07-03 SELL 1000 50 symbol=BIG"},
	} {
		r := lots(with(t, append([]string{"2023-05-02 BUY 1000 100", "2023-06-15 BONUS ratio=1:1"}, rows...)...), "2023-24")
		assert.Equal(t, "0.00 BONUS_STRIPPING 50000.00", shown(r.STCG, r.Lots[0].Flag, r.OpenLots[0].Cost), name)
	}
}
