package stats_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"agent-gateway/domain/research/stats"
)

func TestHalvesRoundToEven(t *testing.T) {
	rounded := []float64{stats.Round(2.675), stats.Round(2.665), stats.Round(1.015)}
	assert.Equal(t, []float64{2.68, 2.66, 1.02}, rounded)
}
