package money_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"agent-gateway/domain/shared/money"
)

func TestAmountsShowTwoPlacesInIndianGroups(t *testing.T) {
	for value, want := range map[string]string{
		"0": "0.00", "-0.004": "0.00", "0.005": "0.01", "-0.005": "-0.01", "999.9": "999.90", "1000": "1,000.00",
		"125000": "1,25,000.00", "-12345678.5": "-1,23,45,678.50",
	} {
		assert.Equal(t, want, money.Rounded(money.Must(value)).Indian(), value)
	}
}

func TestSharesOfWhatIsLeftAddUpToTheAmount(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		left := money.Int(rapid.Int64Range(0, 1e12).Draw(t, "paise")).Mul(money.Must("0.01"))
		parts := rapid.SliceOfN(rapid.Int64Range(1, 1e6), 1, 20).Draw(t, "parts")
		var whole int64
		for _, part := range parts {
			whole += part
		}
		for _, part := range parts {
			left = left.Sub(money.Share(left, money.Int(part), money.Int(whole)))
			whole -= part
			assert.False(t, left.IsNeg())
		}
		assert.True(t, left.IsZero())
	})
}

func TestIndianKeepsANumbersOwnPlaces(t *testing.T) {
	for value, want := range map[string]string{"0": "0", "999": "999", "-1000": "-1,000", "-0.125": "-0.125", "12345678.0625": "1,23,45,678.0625"} {
		assert.Equal(t, want, money.Indian(money.Must(value)))
	}
}

func TestFloatIsTheNearest(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d := money.Must(rapid.StringMatching(`-?[0-9]{1,22}(\.[0-9]{1,19})?`).Draw(t, "number"))
		assert.Equal(t, fmt.Sprint(d.InexactFloat64()), fmt.Sprint(money.Float(d)))
	})
}
