package tax_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
	"agent-gateway/internal/taxtest"
)

var today = calendar.MustDate("2025-10-03")

func TestOpenLotsAreAssessedAsIfSoldAtTheLatestPrice(t *testing.T) {
	open := taxtest.Case(
		buy("2024-04-01", 1, 100).Of("UNPRICED"),
		buy("2024-04-01", 10, 100), buy("2025-06-02", 10, 120), taxtest.Price("2025-10-01", 150),
		buy("2024-04-01", 10, 100).In(taxtest.SpousesAccount),
	).Open(today)
	require.Len(t, open, 2)
	assert.Nil(t, open[1].Quote)

	var lots []string
	for _, g := range open[0].Gains() {
		lots = append(lots, fmt.Sprint(treatment(g), " ", g.Amount(), " long from ", g.LongFrom()))
	}
	want := []string{"LONG 112A 12.5% 500 long from 2025-04-02", "SHORT 111A 20% 300 long from 2026-06-03"}
	assert.Equal(t, want, lots)

	var gains []string
	for g := range open[0].GainsOnSelling(money.Int(14)) {
		gains = append(gains, g.Amount().String())
	}
	assert.Equal(t, []string{"500", "120"}, gains, "all of the first lot, and four of the second")
}

func TestELSSUnitsAreLockedInForThreeYears(t *testing.T) {
	elss := func(day string) row {
		return buy(day, 1, 100).As(instrument.EquityFund).With(ledger.Details{ELSS: true})
	}
	open := taxtest.Case(elss("2022-10-02"), elss("2022-10-03"), buy("2025-04-01", 1, 100).Of("SHARE")).Open(today)
	assert.Zero(t, open[0].Gain(0).LockedUntil())
	assert.Equal(t, today, open[0].Gain(1).LockedUntil())
	assert.Zero(t, open[1].Gain(0).LockedUntil())
}

func TestAnOpenLotHasTheGapsThatItsSaleWould(t *testing.T) {
	c := taxtest.Case(
		buy("2024-04-01", 1, 100).WithSTT(ledger.Unknown),
		buy("2025-06-02", 1, 100).WithSTT(ledger.Unknown),
	)
	position := c.Open(today)[0]
	assert.True(t, c.HasGap(position.Gain(0)))
	assert.False(t, c.HasGap(position.Gain(1)), "a short-term lot needs no STT on its purchase")
}

func TestAProjectionAddsGainsWithoutChangingTheYear(t *testing.T) {
	c := caseWith(shortGain(2025, 10_000), rows{buy("2025-06-02", 1, 1000), taxtest.Price("2025-10-01", 6000)})
	_, known := assess(t, c, 2025).Projection().TotalTax()
	assert.False(t, known)

	c.Profiles[2025] = salaried(law.NewRegime, 2_000_000)
	y := assess(t, c, 2025)
	before := y.Projection()
	after := before.Clone()
	after.Add(c.Open(today)[0].Gain(0))
	assert.Equal(t, "3000", after.Computation().Tax.String())
	total, _ := after.TotalTax()
	assert.Equal(t, "203000", total.String(), "with 2 lakh on the salary")
	assert.Equal(t, "2000", before.Computation().Tax.String())
	assert.Equal(t, "2000", c.Reassess(y).Computation.Tax.String())
}
