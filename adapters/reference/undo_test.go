package reference_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/store"
	"agent-gateway/application/portfolio/importing"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/source"
	"agent-gateway/internal/gatewaytest"
	"agent-gateway/internal/testdb"
	"agent-gateway/ports"
)

const (
	acmeBought = "date,type,symbol,isin,quantity,price\n2023-01-04,BUY,ACME,INEZ01Z01011,10,50\n"
	acmeBonus  = "ACME,EQ,Bonus 1:1,10-Jan-2023,-\n"
	equities   = "SYMBOL,NAME OF COMPANY,SERIES,DATE OF LISTING,ISIN NUMBER\nACME,Acme Limited,EQ,06-OCT-2008,INEZ01Z01011\n"
)

// wholeList is the main board's from 1 to 25 January 2023, with any more rows.
func wholeList(more string) string {
	var list strings.Builder
	for day := 1; day <= 25; day++ {
		purpose := []string{"Annual General Meeting", "Dividend - Rs 2 Per Share"}[day%2]
		fmt.Fprintf(&list, "CO%d,EQ,%s,%02d-Jan-2023,-\n", day, purpose, day)
	}
	return actionsHeader + list.String() + more
}

func undo(g *gatewaytest.Gateway, outcome importing.Outcome) {
	g.Run("imports", "undo", fmt.Sprint(outcome.Import))
}

func opened(t *testing.T, location string) *store.Store {
	s, closeStore, err := store.Open(t.Context(), store.Location(location))
	require.NoError(t, err)
	t.Cleanup(closeStore)
	return s
}

func TestAReferenceImportIsListedAndItsUndoReachesARunningServer(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		g := gatewaytest.On(t, location).Offline()
		g.Import(acmeBought)
		s := g.Serve()
		token := s.Token("local")
		list := imported(g, "list.csv", actionsHeader+acmeBonus)
		assert.Equal(t, list.Import, imported(g, "again.csv", actionsHeader+acmeBonus).SameAs)
		assert.Contains(t, s.REST(token, "portfolio_get_holdings", "{}").Body, `"quantity":"20"`)

		history := gatewaytest.Decode[[]importing.Past](g, "imports", "list", "--json")
		require.Len(t, history, 2)
		assert.Equal(t, list.Import, history[1].ID)
		assert.True(t, history[1].Shared)

		undo(g, list)
		assert.Contains(t, s.REST(token, "portfolio_get_holdings", "{}").Body, `"quantity":"10"`)
		assert.NotContains(t, g.Run("imports", "list"), "list.csv")
		assert.Contains(t, g.Fail("imports", "undo", fmt.Sprint(list.Import)), "no import")
	})
}

func TestImportsCanBeUndoneInAnyOrder(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		g := gatewaytest.On(t, location)
		g.Import(acmeBought)
		priced := func(price string) importing.Outcome {
			return imported(g, "closes.csv", strings.Replace(closes, "101,100", "101,"+price, 1))
		}
		first := priced("97")
		second := priced("98")
		third := priced("99")
		undo(g, second)
		assert.Contains(t, holdings(g)[0], "at 99")
		undo(g, third)
		assert.Contains(t, holdings(g)[0], "at 97")
		undo(g, first)
		assert.Contains(t, holdings(g)[0], "at null")
	})
}

func TestAWholeListReplacesTheRowsOfItsDays(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		g := gatewaytest.On(t, location)
		g.Import(acmeBought)
		imported(g, "wrong.csv", actionsHeader+acmeBonus+"ACME,EQ,Bonus 1:2,10-Mar-2023,-\n")
		assert.Contains(t, holdings(g)[0], " 30 at")

		first := imported(g, "whole.csv", wholeList(""))
		assert.Equal(t, 1, first.Amended)
		assert.Contains(t, holdings(g)[0], " 15 at", "March is not one of its days")
		second := imported(g, "whole.csv", wholeList("CO1,EQ,Annual General Meeting,02-Jan-2023,-\n"))
		undo(g, first)
		assert.Contains(t, holdings(g)[0], " 15 at")
		undo(g, second)
		assert.Contains(t, holdings(g)[0], " 30 at")
		covered, err := opened(t, location).Covered(t.Context(), market.MainBoard, "")
		require.NoError(t, err)
		assert.Empty(t, covered)
	})
}

func TestAWholeListSparesWhatTheExchangeNoLongerLists(t *testing.T) {
	g := gatewaytest.New(t)
	imported(g, "EQUITY_L.csv", equities)
	imported(g, "old.csv", actionsHeader+acmeBonus+"GONE,EQ,Bonus 1:1,10-Jan-2023,-\n")
	g.Import(acmeBought + "2023-01-04,BUY,GONE,,10,50\n")
	imported(g, "whole.csv", wholeList(""))
	assert.ElementsMatch(t, []string{"ACME INEZ01Z01011 LISTED_EQUITY 10 at null", "GONE null null 20 at null"}, holdings(g))
}

func TestAnUndoLeavesWhatWasDownloadedBeforeOrSince(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		g := gatewaytest.On(t, location)
		g.Import(acmeBought)
		s := opened(t, location)
		download := func(day, from, to string) calendar.Span {
			days := calendar.Span{From: calendar.MustDate(from), To: calendar.MustDate(to)}
			_, err := s.KeepReference(t.Context(), market.Data{
				Notices:  []market.Notice{{Symbol: "ACME", List: market.MainBoard, ExDate: calendar.MustDate(day), Purpose: "Bonus 1:1"}},
				Coverage: []market.Coverage{{List: market.MainBoard, Span: days}},
			}, false)
			require.NoError(t, err)
			return days
		}
		before := download("2023-01-06", "2023-01-05", "2023-01-07")
		list := imported(g, "whole.csv", wholeList(acmeBonus+"ACME,EQ,Bonus 1:2,20-Jan-2023,-\n"))
		since := download("2023-01-10", "2023-01-09", "2023-01-11")
		assert.Contains(t, holdings(g)[0], " 30 at")

		undo(g, list)
		assert.Contains(t, holdings(g)[0], " 40 at")
		covered, err := s.Covered(t.Context(), market.MainBoard, "")
		require.NoError(t, err)
		assert.Equal(t, []calendar.Span{before, since}, covered)
	})
}

func TestTheListOfEquitiesCanBeUndone(t *testing.T) {
	testdb.Each(t, func(t *testing.T, location string) {
		g := gatewaytest.On(t, location)
		first := imported(g, "EQUITY_L.csv", equities)
		second := imported(g, "EQUITY_L.csv", equities+"ZEST,Zest Limited,EQ,06-OCT-2008,INEZ02Z01019\n")
		undo(g, first)
		listed := func() []instrument.Instrument {
			found, err := opened(t, location).Instruments(t.Context(), ports.EveryInstrument, "")
			require.NoError(t, err)
			return found
		}
		require.Len(t, listed(), 2)
		assert.Equal(t, "ACME", listed()[0].Mappings[source.NSE].Symbol)
		undo(g, second)
		assert.Empty(t, listed())
	})
}
