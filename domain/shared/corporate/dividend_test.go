package corporate_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/shared/corporate"
)

func TestADividendIsReadOnlyWhereItsAmountIsPlain(t *testing.T) {
	for purpose, want := range map[string]string{
		"Interim Dividend - Re 0.50 Per Share":                              "0.5",
		"Annual General Meeting/Dividend Rs  4/- Per Share":                 "4",
		"Special Dividend - Rs 3 Per Share /Dividend - Rs 11 Per Share":     "14",
		"Dividend Rs 9 Per Share Including Special Dividend Rs 2 Per Share": "0",
		"Bonus 1:1/Dividend - Rs 5 Per Share":                               "0",
		"Dividend 25%":                                                      "0",
		"Distribution - Rs 5.3 Per Unit":                                    "0",
	} {
		assert.Equal(t, want, corporate.DividendPerShare(purpose).String(), purpose)
	}
}
