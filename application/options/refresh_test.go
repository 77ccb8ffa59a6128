package options_test

import (
	"fmt"
	"net/http"
	"path"
	"regexp"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/application/options"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/replay/madeup"
)

func TestRefreshFetchesAnUnresolvedExpirysBhavcopyOnce(t *testing.T) {
	t.Parallel()
	assertRefreshSettles(t, zipped(t, februaryExpiry), februarySettlements)
}

func assertRefreshSettles(t *testing.T, file []byte, want []string) {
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
	assertFebruaryIsSettled(t, g, want)
	assert.EqualValues(t, 1, downloads.Load())
}

func TestRefreshMarksOpenPositionsAndFollowsWhatTheCouncilWasAsked(t *testing.T) {
	t.Parallel()
	chain := madeup.File(t, "nse", "option_chain_v3_KAVERI.json")
	// It is bid at 10 and offered at 10.30, so the loss is 800 × (10.15 - 1).
	assert.Equal(t, "10.15 MID NSE -7320.00", markAfterRefresh(t, chain, "KAVERI", "480 PE,800,1"))
}

// markAfterRefresh sells an option, given as "strike kind,quantity,price", and refreshes from a saved chain of NSE's.
func markAfterRefresh(t *testing.T, savedChain []byte, underlying, sold string) string {
	now := time.Now().In(calendar.India).Add(-time.Minute)
	expiry := now.AddDate(0, 0, 10)
	// The chain is moved to today.
	chain := regexp.MustCompile(`\d\d-May-2026 [\d:]+`).ReplaceAllString(string(savedChain), now.Format("02-Jan-2006 15:04:05"))
	chain = regexp.MustCompile(`\d\d-\d\d-2026`).ReplaceAllString(chain, expiry.Format("02-01-2006"))
	g := gatewaytest.New(t).Providers(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		switch path.Base(r.URL.Path) + " " + r.URL.Query().Get("symbol") {
		case "option-chain-contract-info " + underlying:
			fmt.Fprintf(w, `{"expiryDates":[%q]}`, expiry.Format("02-Jan-2006"))
		case "option-chain-contract-info NOSUCH":
			fmt.Fprint(w, `{}`)
		case "option-chain-v3 " + underlying:
			fmt.Fprint(w, chain)
		default:
			http.NotFound(w, r)
		}
	}))
	g.Import(fmt.Sprintf("date,type,symbol,quantity,price\n%s,SELL,%s %s %s\n", now.Format(time.DateOnly), underlying, expiry.Format("2 Jan 2006"), sold))
	assert.Nil(t, call[options.Positions](g, "positions", "").Totals.UnrealisedPnL)
	assert.Equal(t, "chain_fresh", judge(g, `{"underlying":"NOSUCH"}`).Decision.BlockedBy)

	printed, _, _ := g.Try("refresh")
	assert.Contains(t, printed, "1 new; none listed on NOSUCH")
	leg := call[options.Positions](g, "positions", "").Positions[0].Legs[0]
	require.NotNil(t, leg.Mark)
	return fmt.Sprint(leg.Mark, " ", leg.MarkBasis, " ", leg.MarkSource, " ", leg.UnrealisedPnL)
}
