package tax_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/market"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax"
	"agent-gateway/domain/tax/law"
	"agent-gateway/internal/taxtest"
)

func TestASaleOnTheAnniversaryIsShortUnlessReadOtherwise(t *testing.T) {
	for _, c := range []struct {
		bought, sold        string
		unsettled           tax.Reading
		byDefault, ifChosen tax.Term
	}{
		{"2023-09-02", "2024-09-01", "", tax.Short, tax.Short},
		{"2023-09-02", "2024-09-02", tax.AnniversaryIsLong, tax.Short, tax.Long},
		{"2023-09-02", "2024-09-03", "", tax.Long, tax.Long},
		{"2024-02-29", "2025-02-27", "", tax.Short, tax.Short},
		{"2024-02-29", "2025-02-28", tax.LeapDayIsLong, tax.Short, tax.Long},
		{"2024-02-29", "2025-03-01", "", tax.Long, tax.Long},
	} {
		trades := rows{buy(c.bought, 1, 100), sell(c.sold, 1, 900)}
		g := gainOf(t, trades)
		assert.Equal(t, c.unsettled, g.Unsettled, c.sold)
		assert.Equal(t, c.byDefault, g.Term, c.sold)
		assert.Equal(t, c.ifChosen, gainOf(t, trades, tax.AnniversaryIsLong, tax.LeapDayIsLong).Term, c.sold)
	}
}

func TestThe2018ValueCarriesThroughAMergerUnlessReadOtherwise(t *testing.T) {
	trades := rows{
		buy("2016-04-01", 10, 100).With(worthIn2018(300)),
		event(ledger.Merger, "2021-06-01", 0, 0).With(ledger.Details{Ratio: taxtest.Ratio(1, 2), ToSymbol: "BIG"}),
		sell("2024-09-02", 5, 900).Of("BIG").As(instrument.ListedEquity),
	}
	g := gainOf(t, trades)
	assert.Equal(t, tax.FMVEndsAtMerger, g.Unsettled)
	assert.Equal(t, "3000", g.Cost.String())
	assert.Equal(t, "1000", gainOf(t, trades, tax.FMVEndsAtMerger).Cost.String())
}

func inDollars(rate int64) ledger.Details {
	return ledger.Details{Currency: "USD", FXRate: money.Int(rate)}
}

func TestEachLegOfAForeignSaleConvertsAtItsOwnRateUnlessReadOtherwise(t *testing.T) {
	trades := rows{
		buy("2022-07-01", 10, 100).As(instrument.ForeignEquity).With(inDollars(75)),
		sell("2024-07-07", 10, 200).With(inDollars(83)),
	}
	assert.Equal(t, "91000", gainOf(t, trades).Amount().String(), "2000 × 83 - 1000 × 75")
	assert.Equal(t, "83000", gainOf(t, trades, tax.ConvertGainOnce).Amount().String(), "1000 × 83")
}

func TestAForeignSaleTakesTheRatesAtTheEndOfTheMonthsBefore(t *testing.T) {
	rates := market.Data{Rates: []market.Rate{
		taxtest.DollarRate("2022-06-30", 70), taxtest.DollarRate("2022-07-15", 71),
		taxtest.DollarRate("2024-08-31", 80), taxtest.DollarRate("2024-09-10", 81),
	}}
	dollars := ledger.Details{Currency: "USD"}
	c := taxtest.CaseWith(rates,
		buy("2022-07-15", 1, 100).As(instrument.ForeignEquity).With(dollars), sell("2024-09-10", 1, 200).With(dollars))
	assert.Equal(t, "9000", assess(t, c, 2024).LongTerm.String(), "200 × 80 - 100 × 70")
}

func TestAlternativesTurnEachReadingThatTouchesTheYear(t *testing.T) {
	c := caseWith(roundTrip(instrument.ListedEquity, "2023-09-02", "2024-09-02", 100_000))
	others := c.Alternatives(assess(t, c, 2024))
	require.Len(t, others, 1)
	assert.Equal(t, tax.AnniversaryIsLong, others[0].Reading)
	assert.True(t, others[0].Chosen)
	assert.Equal(t, "0", others[0].Year.Computation.Tax.String(), "within the exemption")

	c.Profiles[2024] = tax.Profile{Readings: tax.Readings{tax.AnniversaryIsLong}}
	others = c.Alternatives(assess(t, c, 2024))
	require.Len(t, others, 1)
	assert.False(t, others[0].Chosen)
	assert.Equal(t, "20000", others[0].Year.Computation.Tax.String())
	assert.Equal(t, "a sale on the anniversary is short-term", others[0].Reading.Meaning(false))
	assert.Equal(t, "a sale on the anniversary is long-term", others[0].Reading.Meaning(true))
}

func TestAReadingOfTheRebateIsShownOnlyIfItChangesTheTax(t *testing.T) {
	c := caseWith(shortGain(2024, 100_000))
	c.Profiles[2024] = salaried(law.NewRegime, 300_000)
	y := assess(t, c, 2024)
	others := c.Alternatives(y)
	require.Len(t, others, 1)
	assert.Equal(t, tax.RebateCoversGains, others[0].Reading)
	assert.Equal(t, "0", others[0].Year.Liability.Total.String())
	assert.Equal(t, "20800", y.Liability.Total.String(), "20% and cess, untouched by the alternative")

	c.Profiles[2024] = salaried(law.NewRegime, 3_000_000)
	assert.Empty(t, c.Alternatives(assess(t, c, 2024)))
}
