package tax_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax"
	"agent-gateway/domain/tax/law"
	"agent-gateway/internal/taxtest"
)

type (
	row  = taxtest.Row
	rows = []taxtest.Row
)

var (
	buy   = taxtest.Buy
	sell  = taxtest.Sell
	event = taxtest.Event
)

func assess(t require.TestingT, c tax.Case, year calendar.FinancialYear) *tax.Year {
	y, err := c.Assess(year)
	require.NoError(t, err)
	return y
}

// yearOf assesses the year of the last row, under the readings.
func yearOf(t *testing.T, all rows, readings ...tax.Reading) *tax.Year {
	year := all[len(all)-1].Date.FinancialYear()
	c := taxtest.Case(all...)
	c.Profiles[year] = tax.Profile{Readings: readings}
	return assess(t, c, year)
}

// gainOf returns the only lot sold in the year of the last row.
func gainOf(t *testing.T, all rows, readings ...tax.Reading) *tax.Gain {
	t.Helper()
	gains := yearOf(t, all, readings...).Gains
	require.Len(t, gains, 1)
	return &gains[0]
}

// treatment writes a lot's term, section and rate.
func treatment(g *tax.Gain) string {
	if g.Rate == nil {
		return fmt.Sprintf("%s %s", g.Term, g.Section)
	}
	return fmt.Sprintf("%s %s %s%%", g.Term, g.Section, g.Rate)
}

func codes(gaps []*gap.Gap) (all []gap.Code) {
	for _, g := range gaps {
		all = append(all, g.Code)
	}
	return all
}

// roundTrip buys one unit of a security of its own for ten lakh, and sells it at a gain.
func roundTrip(class instrument.Class, bought, sold string, gain int64) rows {
	const cost = 1_000_000
	symbol := fmt.Sprintf("%s-%s-%s-%d", class, bought, sold, gain)
	return rows{buy(bought, 1, cost).Of(symbol).As(class), sell(sold, 1, cost+gain).Of(symbol)}
}

// The next three make a gain in September of the year, which in FY 2024-25 is after the rates rose.

func shortGain(year int, gain int64) rows {
	return roundTrip(instrument.ListedEquity, fmt.Sprint(year, "-04-10"), fmt.Sprint(year, "-09-02"), gain)
}

func longGain(year int, gain int64) rows {
	return roundTrip(instrument.EquityFund, fmt.Sprint(year-1, "-04-10"), fmt.Sprint(year, "-09-02"), gain)
}

func slabGain(year int, gain int64) rows {
	return roundTrip(instrument.DebtFund, fmt.Sprint(year, "-04-10"), fmt.Sprint(year, "-09-02"), gain)
}

func intradayGain(year int, gain int64) rows {
	return roundTrip(instrument.ListedEquity, fmt.Sprint(year, "-09-02"), fmt.Sprint(year, "-09-02"), gain)
}

func cryptoGain(year int, gain int64) rows {
	return roundTrip(instrument.VDA, fmt.Sprint(year, "-04-10"), fmt.Sprint(year, "-09-02"), gain)
}

func caseWith(trades ...rows) tax.Case { return taxtest.Case(slices.Concat(trades...)...) }

func salaried(regime law.Regime, salary int64) tax.Profile {
	return tax.Profile{Regime: regime, Age: 40, Salary: new(money.Int(salary))}
}

// derivatives gives each year's result from futures and options, with no contract left out.
func derivatives(results map[calendar.FinancialYear]int64) tax.Derivatives {
	return func(year calendar.FinancialYear) (money.Decimal, []*gap.Gap) { return money.Int(results[year]), nil }
}
