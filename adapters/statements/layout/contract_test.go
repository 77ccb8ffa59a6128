package layout_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/adapters/statements/layout"
	"agent-gateway/domain/portfolio/ledger"
)

// The symbols are NSE's own for these contracts.
func TestASpelledContractGetsTheExchangesSymbol(t *testing.T) {
	for name, symbol := range map[string]string{
		"FUT NIFTY 30 Sep 2025":                 "NIFTY25SEPFUT",
		"OPT ICICIBANK 25 Jun 2020 440 CE":      "ICICIBANK20JUN440CE",
		"OPTSTK INOXWIND 30SEP2025 147.85 PE":   "INOXWIND25SEP147.85PE",
		"OPTIDX NIFTY Oct 22 2020 12350.00 CE":  "NIFTY20O2212350CE",
		"OPT NIFTY 24 Apr 2025 24000 CE":        "NIFTY25APR24000CE",
		"OPTIDX NIFTY Apr 30 2025 24000 CE(BT)": "NIFTY2543024000CE",
	} {
		contract, ok := layout.ContractNamed(strings.ToUpper(name))
		require.True(t, ok, name)
		var e ledger.Event
		contract.Mark(&e)
		assert.Equal(t, symbol, e.Symbol)
	}
	for _, name := range []string{"OPTIEMUS INFRACOM", "OPT NIFTY 31 FEB 2025 100 CE", "OPT NIFTY 27 FEB 2025"} {
		_, ok := layout.ContractNamed(name)
		assert.False(t, ok, name)
	}
}
