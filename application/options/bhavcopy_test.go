package options_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/options"
	"agent-gateway/domain/options/council"
	"agent-gateway/domain/shared/run"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/samples"
	"agent-gateway/internal/testdb"
)

func bhavcopyName(day string) string { return "BhavCopy_NSE_FO_0_0_0_" + day + "_F_0000.csv.zip" }

const bhavcopyHeader = "TradDt,Sgmt,Src,FinInstrmTp,TckrSymb,XpryDt,StrkPric,OptnTp,FinInstrmNm,ClsPric,UndrlygPric,SttlmPric,OpnIntrst,TtlTradgVol,NewBrdLotQty\n"

const februaryTrades = `date,type,symbol,expiry,quantity,price
2025-02-20,BUY,NIFTY25FEB22500CE,2025-02-27,75,400
2025-02-20,SELL,NIFTY25FEB22500PE,,75,30
2025-02-20,BUY,RELIANCE25FEBFUT,2025-02-27,500,1230
`

func assertFebruaryIsSettled(t *testing.T, g *gatewaytest.Gateway) {
	// NIFTY settled at 22,545.05 and RELIANCE at 1,207.10, though the call closed at 49.55 and the future at 1,206.15.
	var settled []string
	for _, row := range call[options.Activity](g, "activity", `{"from":"2025-02-27"}`).Activity {
		settled = append(settled, fmt.Sprint(row.Type, " ", row.Symbol, " ", row.Price, " ", row.RealisedPnL, " ", row.Note != ""))
	}
	assert.ElementsMatch(t, []string{
		"SETTLEMENT NIFTY25FEB22500CE 45.05 -26621.25 false", "EXPIRY NIFTY25FEB22500PE 0 2250.00 false", "SETTLEMENT RELIANCE25FEBFUT 1207.1 -11450.00 true",
	}, settled)
}

func TestTheExpiryDaysBhavcopySettlesWhatWasHeld(t *testing.T) {
	t.Parallel()
	testdb.Each(t, func(t *testing.T, location string) {
		g, file := gatewaytest.On(t, location).Offline(), samples.Path(t, "reference", bhavcopyName("20250227"))
		g.Import(februaryTrades)
		g.Run("import", "--dry-run", file)
		assert.Len(t, call[options.Performance](g, "performance", "").Unresolved, 3)
		g.Run("import", file)
		assertFebruaryIsSettled(t, g)
		assert.Contains(t, g.Run("import", file), " 0 added")
	})
}

func TestABadBhavcopyIsRefusedWithItsRowAndColumn(t *testing.T) {
	const good = "2025-02-27,FO,NSE,IDO,X,2025-02-27,100,CE,X25FEB100CE,4,105,105,10,1,10\n"
	for row, want := range map[string]string{
		strings.Replace(good, "105,105", "105,5", 1):  "row 2, column sttlmpric",
		strings.Replace(good, ",CE,", ",XX,", 1):      "row 2, column optntp",
		strings.Replace(good, ",1,10", ",1,0", 1):     "row 2, column newbrdlotqty",
		good + strings.Replace(good, ",4,", ",9,", 1): "row 3, column fininstrmnm",
		good[:50]: "row 2",
	} {
		g := gatewaytest.New(t).Offline()
		assert.Contains(t, g.Fail("import", g.File("fo.csv", bhavcopyHeader+row)), want)
	}
}

func judge(g *gatewaytest.Gateway, question string) options.Trace {
	g.T.Helper()
	id := gatewaytest.Decode[run.Run](g, "run", "options_run_council", question).ID
	return call[options.Trace](g, "decision_traces", `{"replay":true,"decision_id":"`+id+`"}`)
}

func TestTheEleventhOfSeptember(t *testing.T) {
	t.Parallel()
	g := gatewaytest.New(t).Offline()
	g.Run("import", samples.Path(t, "reference", bhavcopyName("20250911")))
	const day = `"as_of":"2025-09-11"`

	t.Run("is too old to judge today", func(t *testing.T) {
		assert.Contains(t, judge(g, `{"underlying":"NIFTY"}`).Decision.Summary, "pass as_of 2025-09-11")
	})
	t.Run("gives a decision that later data cannot change", func(t *testing.T) {
		const question = `{"underlying":"NIFTY","legs":[{"side":"sell","kind":"pe","strike":24700},{"side":"buy","kind":"put","strike":"24400"}],` + day + `}`
		first := judge(g, question)
		// They closed at 46.45 and 18.80, and each is dealt 1% worse: 75 × (300 - 45.99 + 18.99).
		assert.Equal(t, "BULL_PUT_SPREAD (sell 75 NIFTY 23 Sep 2025 24700 PE at 45.99, buy 75 NIFTY 23 Sep 2025 24400 PE at 18.99). "+
			"The most that can then be lost at expiry is INR 20,475.00, before charges.", first.Decision.Summary)
		assert.True(t, first.Replay.Identical)
		for _, step := range first.Steps {
			assert.True(t, step.Rule != "" && step.Result != "" && !step.At.IsZero(), step)
		}

		g.Run("import", g.File("crash.csv", bhavcopyHeader+`2025-09-12,FO,NSE,IDO,NIFTY,2025-09-23,24700,PE,NIFTY2592324700PE,700,24000,700,7500,100,75
2025-09-12,FO,NSE,IDO,NIFTY,2025-09-23,24400,PE,NIFTY2592324400PE,500,24000,500,7500,100,75
2025-09-23,FO,NSE,IDO,NIFTY,2025-09-23,24700,PE,NIFTY2592324700PE,1,24600,24600,7500,100,75
2025-09-23,FO,NSE,IDO,NIFTY,2025-09-23,24400,PE,NIFTY2592324400PE,1,24600,24600,7500,100,75
`), g.File("index.csv", "Index Name,Index Date,Closing Index Value\nNifty 50,12-09-2025,24000\nNifty 50,15-09-2025,23000\n"))
		g.Import("date,type,symbol,quantity,price\n2025-09-12,SELL,NIFTY2592324400PE,750,450\n")
		second := judge(g, question)
		assert.Equal(t, first.Decision.Snapshot, second.Decision.Snapshot)
		assert.Equal(t, first.Decision.Summary, second.Decision.Summary)
		assert.Equal(t, first, call[options.Trace](g, "decision_traces", `{"replay":true,"decision_id":"`+first.Decision.ID+`"}`))

		battle := call[options.Battle](g, "decision_battle", "")
		assert.Equal(t, options.Sample{Settled: 1, Unscored: 2, Backdated: 1, TooSmall: true}, battle.Sample)
		// Entered the next day for 693 - 505, and settled at 100.
		assert.Equal(t, "6600.00", battle.Rounds[2].Results["COUNCIL"].String())
		assert.Equal(t, "337500.00", battle.Rounds[2].Results["INVESTOR"].String())
	})
	t.Run("has no history, so the Council proposes nothing itself", func(t *testing.T) {
		trace := judge(g, `{"underlying":"nifty",`+day+`}`)
		assert.Equal(t, "edge", trace.Decision.BlockedBy)
		assert.Contains(t, trace.Decision.Summary, "Only 1 of the last 21 daily closes")
		assert.True(t, trace.Replay.Identical)
	})
	t.Run("marks and caps the open book", func(t *testing.T) {
		g.Import(`date,type,symbol,quantity,price
2025-09-10,SELL,NIFTY25SEP25300CE,75,110
2025-09-10,SELL,NIFTY25SEP24700PE,75,90
2025-09-01,BUY,RELIANCE,600,1350
2025-09-10,SELL,RELIANCE25SEP1400CE,500,17
2025-09-10,SELL,RELIANCE25OCT1400CE,500,30
`)
		open := call[options.Positions](g, "positions", `{"move_pct":-4,"days_ahead":19,`+day+`}`)
		require.Len(t, open.Positions, 3)
		strangle := open.Positions[0]
		assert.Equal(t, "SHORT_STRANGLE 176.25 [24500 25500]", fmt.Sprint(strangle.Strategy, " ", strangle.UnrealisedPnL, " ", strangle.Breakevens))
		assert.Equal(t, "2025-09-11T15:30:00+05:30", strangle.Legs[0].MarkAsOf)
		assert.Positive(t, strangle.Greeks.Theta)
		assert.Equal(t, "-37104.00", strangle.Scenario.PnL.String(), "at expiry at 24,005.28: 15,000 - 75 × 694.72")
		assert.Equal(t, "COVERED_CALL", string(open.Positions[1].Strategy))
		assert.True(t, open.Positions[2].UnlimitedLoss, "only 100 shares are left to cover it")

		trace := judge(g, `{`+day+`}`)
		assert.Equal(t, council.Adjust, trace.Decision.Verdict)
		assert.True(t, trace.Replay.Identical)

		g.Import("date,type,symbol,price\n2025-09-11,PRICE,RELIANCE25SEP1400CE,5000\n")
		impossible := call[options.Positions](g, "positions", `{`+day+`}`).Positions[1]
		assert.Nil(t, impossible.Legs[0].Volatility)
		assert.Nil(t, impossible.Greeks)
	})
}
