package market_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
)

func parsed(purpose string) string {
	var words []string
	for _, terms := range market.ParsePurpose(purpose) {
		if words = append(words, string(terms.Kind)); terms.Stated() {
			words = append(words, fmt.Sprintf("%s:%s", terms.New, terms.Old))
		}
	}
	return strings.Join(words, " ")
}

var purposes = map[string]string{
	" Bonus 1: 2":                   "BONUS 1:2",
	"BONUS- 3:1 (Revised)":          "BONUS 3:1",
	"Bonus 1:1/Dividend- Rs 5":      "BONUS 1:1 DIVIDEND",
	"Bonus – 3:2":                   "BONUS 3:2",
	"Bonus":                         "BONUS",
	"Bonus 0:1":                     "BONUS",
	"Bonus 1:2:3":                   "BONUS",
	"Bonus 1:1 / Bonus 1:2":         "BONUS",
	"Bonus Ncrps 4:1":               "BONUS_OF_OTHER_SECURITIES",
	"Fv Splt Frm Rs 10 To Re 1":     "SPLIT 10:1",
	"Fv Split Rs.10 To Rs.2.50":     "SPLIT 10:2.5",
	"Split From Rs 1,000 To Rs 100": "SPLIT",
	"Split From Rs 100 To Rs 1,000": "SPLIT",
	"Interim Div - Rs 3/- Per Share + Face Value Split (Sub-Division) - From Rs10/- Per Share To Re 1/- Per Share": "SPLIT 10:1 DIVIDEND",
	"Bonus 2:1/Face Value Split (Sub-Division) - From Rs 10 /- Per Share To Rs 2/- Per Share":                      "SPLIT 10:2 BONUS 2:1",
	"Consolidation Of Equity Shares From Re 1 Per Share To Rs 10 Per Share":                                        "SPLIT 1:10",
	"Capital Reduction Rs 10 To Rs 4 / Consolidation Rs 4 To Rs.10":                                                "CAPITAL_REDUCTION",
	"Scheme Of Arrangement In The Nature Of Demerger":                                                              "DEMERGER",
	"Scheme Of Amalgamation":                              "MERGER",
	"Sheme Of Arrangement":                                "SCHEME_OF_ARRANGEMENT",
	"Dividend - Rs 2 Per Share Pursuant To Scheme":        "DIVIDEND",
	"Distribution - Interest Rs 2/Return Of Capital Re 1": "RETURN_OF_CAPITAL DIVIDEND",
	"Rights 1:15 @ Premium Rs 1247":                       "RIGHTS",
	"Buy Back":                                            "BUYBACK",
	"Annual General Meeting":                              "",
}

func TestPurposes(t *testing.T) {
	for purpose, want := range purposes {
		assert.Equal(t, want, parsed(purpose), purpose)
	}
}

func FuzzParsePurpose(f *testing.F) {
	for purpose := range purposes {
		f.Add(purpose)
	}
	f.Fuzz(func(t *testing.T, purpose string) {
		kinds := map[market.Kind]bool{}
		for _, terms := range market.ParsePurpose(purpose) {
			require.False(t, kinds[terms.Kind], "each kind comes once")
			require.Equal(t, terms.Stated(), terms.New.IsPos(), "a ratio has both its sides or neither")
			kinds[terms.Kind] = true
		}
		require.Equal(t, parsed(purpose), parsed("  "+strings.ReplaceAll(purpose, " ", "\t ")), "spacing never matters")
	})
}

func TestACategorySettlesAClassOnlyWhereItsLimitsDo(t *testing.T) {
	for category, want := range map[string]instrument.Class{
		"Equity Scheme - Large & Mid Cap Fund":                           instrument.EquityFund,
		"Equity Schemes - ELSS- Tax Saver Fund":                          instrument.EquityFund,
		"Hybrid Scheme - Arbitrage Fund":                                 instrument.EquityFund,
		"Hybrid Scheme - Balanced Hybrid Fund":                           instrument.HybridFund,
		"Hybrid Schemes - Conservative Hybrid Fund":                      instrument.DebtFund,
		"Income/Debt Oriented Schemes - Fixed Term Plan":                 instrument.DebtFund,
		"Other Scheme - Gold ETF":                                        instrument.LowEquityFund,
		"Other Scheme - FoF Overseas":                                    instrument.LowEquityFund,
		"Equity Scheme - Sectoral/ Thematic":                             instrument.Unclassified,
		"Exchange Traded Funds (ETFs) - Equity ETF":                      instrument.Unclassified,
		"Index Funds - Equity Funds":                                     instrument.Unclassified,
		"Hybrid Scheme - Dynamic Asset Allocation or Balanced Advantage": instrument.Unclassified,
		"Other Scheme - FoF Domestic":                                    instrument.Unclassified,
		"Income":                                                         instrument.Unclassified,
		"Growth":                                                         instrument.Unclassified,
	} {
		assert.Equal(t, want, market.ClassOfCategory("Open Ended Schemes("+category+")"), category)
	}
}
