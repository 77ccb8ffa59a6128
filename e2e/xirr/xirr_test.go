//go:build e2e

// Package xirr checks XIRR against pyxirr.
package xirr

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/portfolio/returns"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/internal/venv"
)

const casesOfEachKind = 2000

// investor pays in on random days, sometimes sells a part, and ends with what the rest has grown to.
func investor(r *rand.Rand, yearly, selling float64) (flows []returns.Flow) {
	day, worth, longest := calendar.MustDate("2010-01-01"), 0.0, 1+r.IntN(200)
	add := func(amount float64) {
		flows = append(flows, returns.Flow{Date: day, Amount: money.Paise(money.FromFloat(amount))})
	}
	for range 1 + r.IntN(40) {
		amount := -math.Pow(10, 3+3*r.Float64())
		if worth > 0 && r.Float64() < selling {
			amount = worth * r.Float64()
		}
		add(amount)
		gap := 1 + r.IntN(longest)
		day, worth = day.AddDays(gap), (worth-amount)*math.Pow(1+yearly*(0.5+r.Float64()/2), float64(gap)/365)
	}
	add(worth)
	return flows
}

var kinds = map[string]func(*rand.Rand) []returns.Flow{
	"saving":    func(r *rand.Rand) []returns.Flow { return investor(r, r.Float64()*0.9-0.3, 0) },
	"trading":   func(r *rand.Rand) []returns.Flow { return investor(r, r.Float64()*2-0.5, 0.4) },
	"deep loss": func(r *rand.Rand) []returns.Flow { return investor(r, -0.8-0.199*r.Float64(), 0.1) },
	"sudden crash": func(r *rand.Rand) []returns.Flow {
		flows := investor(r, 0, 0)
		last := &flows[len(flows)-1]
		last.Amount = money.Paise(last.Amount.Mul(money.FromFloat(math.Pow(10, -0.3-2.5*r.Float64()))))
		return flows
	},
	"total loss": func(r *rand.Rand) []returns.Flow {
		flows := investor(r, 0, 0)
		flows[len(flows)-1].Amount = money.Zero
		return flows
	},
	"no solution": func(r *rand.Rand) []returns.Flow {
		// The middle flow is less than both of the others, which outweigh it at any rate.
		flows := investor(r, 0, 0)[:1]
		paid, day := flows[0].Amount, flows[0].Date.AddDays(1+r.IntN(900))
		return append(flows, returns.Flow{Date: day, Amount: money.Paise(paid.Mul(money.FromFloat(-r.Float64())))}, returns.Flow{Date: day.AddDays(1 + r.IntN(900)), Amount: paid})
	},
}

// closingValue carries each flow to the last day at the rate.
func closingValue(flows []returns.Flow, rate float64) (value float64) {
	for _, flow := range flows {
		value += flow.Amount.InexactFloat64() * math.Pow(max(1+rate, 0), float64(flows[len(flows)-1].Date-flow.Date)/365)
	}
	return value
}

func TestXIRREqualsPyxirrs(t *testing.T) {
	python := venv.Python(t, "xirr")
	for name, draw := range kinds {
		t.Run(name, func(t *testing.T) {
			r, cases := rand.New(rand.NewPCG(2027, uint64(len(name)))), make([][]returns.Flow, casesOfEachKind)
			for i := range cases {
				cases[i] = draw(r)
			}
			input, err := json.Marshal(cases)
			require.NoError(t, err)
			oracle := exec.CommandContext(t.Context(), python, "oracle.py")
			oracle.Stdin, oracle.Stderr = bytes.NewReader(input), t.Output()
			output, err := oracle.Output()
			require.NoError(t, err)
			var rates []*float64
			require.NoError(t, json.Unmarshal(output, &rates))
			require.Len(t, rates, len(cases))
			counts := map[string]int{}
			for i, flows := range cases {
				got, err := returns.XIRR(flows)
				switch want := rates[i]; {
				case want == nil && err == nil:
					// pyxirr gives up on some near-total losses that do have a rate.
					counts["only ours"]++
					assert.Less(t, got, -0.8, "case %d: %v", i, flows)
					assert.True(t, closingValue(flows, got-1e-9) > 0 && closingValue(flows, got+1e-9) < 0, "case %d: %v is no root of %v", i, got, flows)
				case want == nil:
					counts["both null"]++
				case assert.NoError(t, err, "case %d: pyxirr has %v for %v", i, *want, flows):
					counts["equal"]++
					assert.InDelta(t, *want, got, 1e-7*max(1, *want), "case %d: %v", i, flows)
				}
			}
			t.Log(counts)
		})
	}
}
