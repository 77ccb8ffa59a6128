//go:build e2e || bench

// Package quantlib asks QuantLib, from Python, for the answers that our option pricing is checked and timed against.
package quantlib

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"agent-gateway/domain/options/pricing"
	"agent-gateway/internal/samples"
	"agent-gateway/internal/venv"
)

// Case is an option with its volatility or its price.
type Case struct {
	pricing.Model
	Given float64
}

// Reply has an Answer for each Case. Seconds leaves out starting Python, and reading and writing.
type Reply struct {
	Seconds float64
	Answers []Answer
}

// Answer is QuantLib's. Figures are the price, then the Greeks in their order. Implied is nil if it finds none.
type Answer struct {
	Figures []float64
	Implied *float64
}

// Ask gives the cases to QuantLib. given is "volatility" or "price".
func Ask(t testing.TB, given string, cases []Case) (reply Reply) {
	t.Helper()
	rows := make([][]any, len(cases))
	for i, c := range cases {
		rows[i] = []any{c.Call, c.Spot, c.Strike, c.Years, c.Rate, c.Yield, c.Given}
	}
	input, err := json.Marshal(rows)
	require.NoError(t, err)
	oracle := exec.CommandContext(t.Context(), venv.Python(t, "quantlib"),
		filepath.Join(samples.ModuleRoot(t), "e2e", "quantlib", "oracle.py"), given)
	oracle.Stdin = bytes.NewReader(input)
	oracle.Stderr = t.Output()
	output, err := oracle.Output()
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(output, &reply))
	require.Len(t, reply.Answers, len(cases))
	return reply
}
