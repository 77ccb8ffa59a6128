package returns

import (
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

func flowsOf(text string) (flows []Flow) {
	for pair := range strings.FieldsSeq(text) {
		day, amount, _ := strings.Cut(pair, ":")
		flows = append(flows, Flow{calendar.MustDate(day), money.Must(amount)})
	}
	return flows
}

// The rates are pyxirr 0.10.8's.
func TestXIRRAgreesWithPyxirr(t *testing.T) {
	for flows, want := range map[string]float64{
		"2020-01-01:-10000 2020-03-01:5750 2020-10-30:4250 2021-02-15:3250": 0.6342972615260243,
		"2021-10-18:-250000 2022-01-10:-100000 2023-06-30:1200":             -0.9704268735588207,
		"2024-06-03:-50000 2024-06-10:41000":                                -0.9999679367148666,
		"2024-06-03:-50000 2024-06-20:-1000 2024-07-01:90000":               1770.3228935050158,
		"2020-01-01:-100 2021-01-01:230 2022-01-01:-132":                    0.1033979277006211,
	} {
		got, err := XIRR(flowsOf(flows))
		require.NoError(t, err, flows)
		assert.InEpsilon(t, want, got, 1e-8, flows)
	}
}

// pyxirr has no answer for these either.
func TestFlowsWithoutARateSayWhy(t *testing.T) {
	for flows, want := range map[string]error{
		"":                               ErrOneDay,
		"2024-01-01:-100 2024-01-01:110": ErrOneDay,
		"2024-01-01:-100 2025-01-01:0":   ErrOneWay,
		"2024-01-01:-100 2025-01-01:50 2026-01-01:-100": ErrNoRate,
	} {
		_, err := XIRR(flowsOf(flows))
		assert.ErrorIs(t, err, want, flows)
	}
}

func TestXIRRFindsTheRateThatMadeTheFlows(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rate, day, worth := rapid.Float64Range(-0.999, 20).Draw(t, "rate"), calendar.MustDate("2010-01-01"), 0.0
		var flows []Flow
		for range rapid.IntRange(1, 40).Draw(t, "payments") {
			paid, gap := rapid.Int64Range(1000, 1e7).Draw(t, "paid"), rapid.IntRange(1, 90).Draw(t, "gap")
			flows = append(flows, Flow{day, money.Int(-paid)})
			day, worth = day.AddDays(gap), (worth+float64(paid))*math.Pow(1+rate, float64(gap)/365)
		}
		got, err := XIRR(append(flows, Flow{day, money.FromFloat(worth)}))
		require.NoError(t, err)
		require.InDelta(t, rate, got, 1e-7)
	})
}
