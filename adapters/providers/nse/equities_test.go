package nse_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/providers/nse"
	"agent-gateway/adapters/shared/upstream"
	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/internal/replay"
	"agent-gateway/internal/replay/madeup"
)

const equities = "SYMBOL,NAME OF COMPANY, SERIES, ISIN NUMBER\nTOTAL,Made Up Limited,EQ,INE000A01011\nP&Q,Pumps Limited,BE,INE000B01019\n"

func TestTheWholeListOfEquities(t *testing.T) {
	assert.Len(t, replay.Saved(t, nse.SavedFiles{}, madeup.File(t, "nse", "EQUITY_L.csv")).List, 4)
}

func TestAResavedListIsTheSame(t *testing.T) {
	clean := replay.Saved(t, nse.SavedFiles{}, []byte(equities))
	assert.Len(t, clean.List, 2)
	resaved := "\ufeffSecurities available for trading\r\n\r\n" + strings.NewReplacer(",", ";", "\n", "\r\n", "INE", "ine").Replace(equities) + "Total;2;;\r\n"
	assert.Equal(t, clean, replay.Saved(t, nse.SavedFiles{}, []byte(resaved)))

	_, _, err := nse.SavedFiles{}.ReadSaved([]byte(equities+"BAD,Bad Limited,EQ,INE1\n"), replay.Now)
	assert.ErrorContains(t, err, "row 4, column isin_number")
}

func TestIdentify(t *testing.T) {
	f := start(t)
	identify := func(client *nse.Client, symbol string, isin instrument.ISIN) {
		said, err := client.Identify(t.Context(), symbol)
		require.NoError(t, err)
		assert.Equal(t, isin, said.ISIN)
	}
	identify(f.client, "KAVERI", "INEZ11Z01010")
	identify(f.client, "R&R", "INEZ35Z01019")
	assert.Equal(t, 1, f.Requests(""))

	identify(f.client, "NEWLEAF", "INEZ36Z01017")
	_, err := f.client.Identify(t.Context(), "Kaveri Pumps")
	assert.Equal(t, acquisition.UnknownSymbol, replay.Code(err))

	f.Answer("EQUITY_L", http.StatusForbidden, "Access Denied")
	identify(nse.New(upstream.Settings{BaseURL: f.URL}, &replay.Gate{}), "GHATBANK", "INEZ31Z01018")
}
