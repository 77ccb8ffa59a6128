package corporate_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/shared/corporate"
)

func parsed(purpose string) string {
	var words []string
	for _, terms := range corporate.ParsePurpose(purpose) {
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
		kinds := map[corporate.Kind]bool{}
		for _, terms := range corporate.ParsePurpose(purpose) {
			require.False(t, kinds[terms.Kind], "each kind comes once")
			require.Equal(t, terms.Stated(), terms.New.IsPos(), "a ratio has both its sides or neither")
			kinds[terms.Kind] = true
		}
		require.Equal(t, parsed(purpose), parsed("  "+strings.ReplaceAll(purpose, " ", "\t ")), "spacing never matters")
	})
}
