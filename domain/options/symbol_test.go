package options_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/options"
	"agent-gateway/domain/shared/calendar"
)

func TestSymbolsOfEachExchangeAreRead(t *testing.T) {
	for text, want := range map[string]string{
		"NIFTY25SEPFUT":               "NIFTY FUT",
		"INOXWIND25SEP147.85PE":       "INOXWIND 147.85 PE",
		"360ONE25OCT1100CE":           "360ONE 1100 CE",
		"NIFTYNXT5025SEP68000PE":      "NIFTYNXT50 68000 PE",
		"m&m25sep3600ce":              "M&M 3600 CE",
		"BAJAJ-AUTO25SEPFUT":          "BAJAJ-AUTO FUT",
		"NIFTY20O2212350CE":           "NIFTY 22 Oct 2020 12350 CE",
		"NIFTY2560524750PE":           "NIFTY 5 Jun 2025 24750 PE",
		"SENSEX2591181500CE":          "SENSEX 11 Sep 2025 81500 CE",
		"SENSEX502591126000CE":        "SENSEX50 11 Sep 2025 26000 CE",
		"CRUDEOILM25SEP5500PE":        "CRUDEOILM 5500 PE",
		"USDINR25912FUT":              "USDINR 12 Sep 2025 FUT",
		"OPT LTM 28 Jul 2026 4400 CE": "LTM 28 Jul 2026 4400 CE",
		"FUT LTM 28 Jul 2026":         "LTM 28 Jul 2026 FUT",
	} {
		symbol, ok := options.ParseSymbol(text, 0)
		assert.True(t, ok, text)
		assert.Equal(t, want, symbol.String())
	}
	for _, text := range []string{"", "RELIANCE", "ACE", "BAJFINANCE", "FUTURE", "X25SEP0.0CE", "?2560524750PE", "NIFTY25SEP", "NIFTY2523124000CE", "NIFTY 31 Feb 2025 FUT", "FUTURE RETAIL 1 JAN 2025"} {
		_, ok := options.ParseSymbol(text, 0)
		assert.False(t, ok, text)
	}
}

func TestUnderlyingsAreReadAsPeopleTypeThem(t *testing.T) {
	for text, want := range map[string]string{"Bank Nifty": "BANKNIFTY", "nifty 50": "NIFTY", "reliance.ns": "RELIANCE", "NASDAQ:aapl": "US:AAPL"} {
		assert.Equal(t, want, options.UnderlyingOf(text))
	}
}

func FuzzAContractsNameReadsBackAsItself(f *testing.F) {
	for _, text := range []string{"NIFTY20O2212350CE", "M&M25SEP3600.5PE", "GOLD25DECFUT", "X 1 Jan 2025 0.5 CE"} {
		f.Add(text)
	}
	expiry := calendar.MustDate("2025-09-30")
	f.Fuzz(func(t *testing.T, text string) {
		if symbol, ok := options.ParseSymbol(text, expiry); ok {
			again, ok := options.ParseSymbol(symbol.String(), 0)
			require.True(t, ok)
			require.True(t, symbol.Contract == again.Contract, "%s, then %s", symbol, again)
		}
	})
}
