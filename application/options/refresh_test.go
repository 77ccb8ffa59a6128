package options_test

import (
	"fmt"
	"net/http"
	"path"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/options"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/samples"
)

func TestRefreshFetchesAnUnresolvedExpirysBhavcopyOnce(t *testing.T) {
	t.Parallel()
	file := samples.Read(t, "reference", bhavcopyName("20250227"))
	var downloads atomic.Int32
	g := gatewaytest.New(t).Providers(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/content/fo/"+bhavcopyName("20250227") {
			http.NotFound(w, r)
			return
		}
		downloads.Add(1)
		_, _ = w.Write(file)
	}))
	g.Import(februaryTrades)
	g.Try("refresh")
	g.Try("refresh")
	assertFebruaryIsSettled(t, g)
	assert.EqualValues(t, 1, downloads.Load())
}

func TestRefreshMarksOpenPositionsAndFollowsWhatTheCouncilWasAsked(t *testing.T) {
	t.Parallel()
	now := time.Now().In(calendar.India).Add(-time.Minute)
	expiry := now.AddDate(0, 0, 10)
	// The recorded chain, moved to today.
	chain := strings.NewReplacer("20-May-2026 14:34:55", now.Format("02-Jan-2006 15:04:05"), "26-05-2026", expiry.Format("02-01-2006")).
		Replace(string(samples.Read(t, "providers", "nse", "option_chain_v3_RELIANCE.json")))
	g := gatewaytest.New(t).Providers(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch path.Base(r.URL.Path) + " " + r.URL.Query().Get("symbol") {
		case "option-chain-contract-info RELIANCE":
			fmt.Fprintf(w, `{"expiryDates":[%q]}`, expiry.Format("02-Jan-2006"))
		case "option-chain-contract-info NOSUCH":
			fmt.Fprint(w, `{}`)
		case "option-chain-v3 RELIANCE":
			fmt.Fprint(w, chain)
		default:
			http.NotFound(w, r)
		}
	}))
	g.Import(fmt.Sprintf("date,type,symbol,quantity,price\n%s,SELL,RELIANCE %s 1100 PE,500,1\n", now.Format(time.DateOnly), expiry.Format("2 Jan 2006")))
	assert.Nil(t, call[options.Positions](g, "positions", "").Totals.UnrealisedPnL)
	assert.Equal(t, "chain_fresh", judge(g, `{"underlying":"NOSUCH"}`).Decision.BlockedBy)

	printed, _, _ := g.Try("refresh")
	assert.Contains(t, printed, "1 new; none listed on NOSUCH")
	leg := call[options.Positions](g, "positions", "").Positions[0].Legs[0]
	require.NotNil(t, leg.Mark)
	assert.Equal(t, "0.225 MID NSE 387.50", fmt.Sprint(leg.Mark, " ", leg.MarkBasis, " ", leg.MarkSource, " ", leg.UnrealisedPnL))
}
