package tax_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax"
	"agent-gateway/domain/tax/law"
	"agent-gateway/domain/tax/whatif"
	"agent-gateway/internal/ledgertest"
)

const lastYear calendar.FinancialYear = 2025

var saleDay = calendar.MustDate("2026-03-20")

func drawRows(t *rapid.T) []string {
	return ledgertest.Shares(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(5, 80).Draw(t, "trades"))
}

func file(rows []string) string { return ledgertest.SharesHeader + strings.Join(rows, "") }

func caseOf(t *rapid.T, files ...string) tax.Case {
	c := ledgertest.Case(t, ledgertest.Records(t, files...))
	// Confirming every return brings carried losses into play.
	c.Profiles = tax.Profiles{}
	for year := calendar.FinancialYear(2018); year < lastYear; year++ {
		c.Profiles[year] = tax.Profile{FiledOnTime: ledger.Yes}
	}
	return c
}

// figures is all that a report says of every year, lot by lot.
func figures(t *rapid.T, c tax.Case) (lines []string) {
	for year := calendar.FinancialYear(2018); year <= lastYear; year++ {
		y := assess(t, c, year)
		require.NotNil(t, y.Computation)
		lines = append(lines, fmt.Sprint(year, y.ShortTerm, y.LongTerm, y.Speculative, y.Computation.Tax, y.Computation.CarryForward))
		for _, g := range y.Gains {
			lines = append(lines, fmt.Sprint(g.Sale.Event.Key, g.Lot.Origin.Key, g.Lot.Quantity, g.Cost, g.Proceeds, g.Section))
		}
	}
	return lines
}

func TestQuantityAndCostAreConserved(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		c := caseOf(t, file(drawRows(t)))
		var cost, proceeds money.Decimal
		units := map[string]money.Decimal{}
		for _, e := range c.Portfolio.Events {
			switch e.Type {
			case ledger.Buy:
				cost, units[e.Symbol] = cost.Add(e.Amount).Add(e.Charges), units[e.Symbol].Add(e.Quantity)
			case ledger.Sell:
				proceeds, units[e.Symbol] = proceeds.Add(e.Amount).Sub(e.Charges), units[e.Symbol].Sub(e.Quantity)
			case ledger.Bonus, ledger.Split:
				units[e.Symbol] = units[e.Symbol].Mul(money.Int(2))
			}
		}
		for _, d := range c.Snapshot.Disposals {
			require.True(t, d.Lot.Quantity.IsPos())
			cost, proceeds = cost.Sub(d.Lot.Cost), proceeds.Sub(d.Proceeds())
		}
		for p := range c.Snapshot.Positions() {
			quantity, open := p.Totals()
			cost, units[p.Security.Symbol] = cost.Sub(open), units[p.Security.Symbol].Sub(quantity)
		}
		assert.Empty(t, c.Snapshot.Gaps)
		assert.Equal(t, "0 0", fmt.Sprint(cost, proceeds))
		for symbol, left := range units {
			assert.True(t, left.IsZero(), symbol)
		}
	})
}

func TestNeitherOrderNorRepetitionOfImportsChangesAResult(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := drawRows(t)
		// Downloads cover whole days, and overlap.
		dayStart := func(at int) int {
			return slices.IndexFunc(rows, func(row string) bool { return row[:10] == rows[at][:10] })
		}
		from, to := dayStart(rapid.IntRange(0, len(rows)-1).Draw(t, "from")), dayStart(rapid.IntRange(0, len(rows)-1).Draw(t, "to"))
		from, to = min(from, to), max(from, to)
		parts := []string{file(rows[:to]), file(rows[from:]), file(rows[from:to]), file(rows[from:])}
		assert.Equal(t, figures(t, caseOf(t, file(rows))), figures(t, caseOf(t, rapid.Permutation(parts).Draw(t, "order")...)))
	})
}

func TestRemovingEvidenceGivesPartialOrTheSameFigure(t *testing.T) {
	partials := 0
	rapid.Check(t, func(t *rapid.T) {
		rows := drawRows(t)
		whole := caseOf(t, file(rows))
		at := rapid.IntRange(0, len(rows)-1).Draw(t, "row")
		switch share := strings.Split(rows[at], ",")[3]; rapid.IntRange(0, 2).Draw(t, "evidence") {
		case 0:
			rows[at] = strings.Replace(rows[at], ",yes,", ",,", 1)
		case 1:
			rows = replaceFor(rows, share, ",900,,", ",,,")
		default:
			rows = replaceFor(rows, share, "LISTED_EQUITY", "")
		}
		lacking := caseOf(t, file(rows))
		for year := calendar.FinancialYear(2018); year <= lastYear; year++ {
			if got := assess(t, lacking, year).Computation; got == nil {
				partials++
			} else if want := assess(t, whole, year); len(want.Gains) == len(assess(t, lacking, year).Gains) {
				assert.Equal(t, want.Computation.Tax.String(), got.Tax.String(), year)
			}
		}
	})
	assert.Positive(t, partials)
}

func replaceFor(rows []string, share, old, replacement string) (changed []string) {
	for _, row := range rows {
		if strings.Contains(row, ","+share+",") {
			row = strings.Replace(row, old, replacement, 1)
		}
		changed = append(changed, row)
	}
	return changed
}

// recorded returns the year after the user has made the sales and imported them.
func recorded(t *rapid.T, c tax.Case, rows []string, sales ...*ledger.Event) *tax.Year {
	var made []string
	for i, s := range sales {
		made = append(made, fmt.Sprintf("%s,SELL,%s,%s,,%s,%s,,yes,,,new%d\n", s.Date, c.Portfolio.Account(s.Account).Name, s.Symbol, s.Quantity, s.Price, i))
	}
	return assess(t, caseOf(t, file(append(slices.Clone(rows), made...))), lastYear)
}

func TestASimulatedSaleChangesTheTaxByWhatItPromised(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rows := drawRows(t)
		c := caseOf(t, file(rows))
		before := assess(t, c, lastYear)
		for _, p := range c.Open(saleDay) {
			held, _ := p.Totals()
			most, _ := held.Int64()
			sale := tax.SupposedSale(p.Account, p.Security, saleDay, money.Int(rapid.Int64Range(1, most).Draw(t, "quantity")), p.Quote.Price)
			assert.Equal(t, recorded(t, c, rows, sale).Computation.Tax.Sub(before.Computation.Tax).String(), whatif.Suppose(c, before, sale).ExtraTax().String())
		}
	})
}

func TestASaleSupposedOnAnyDayGivesTheLotsThatRecordingItWould(t *testing.T) {
	lots := func(y *tax.Year) (lines []string) {
		for _, g := range y.Gains {
			lines = append(lines, fmt.Sprint(g.Sale.Event.Date, g.Lot.Origin.Key, g.Lot.Quantity, g.Cost, g.Proceeds, g.Section))
		}
		// A supposed sale is replayed within its year, so only that year's rows can gain a gap.
		ownGaps := slices.DeleteFunc(slices.Clone(y.Gaps), func(g *gap.Gap) bool {
			return g.Event == nil || g.Event.Date.FinancialYear() != y.Year
		})
		return append(lines, fmt.Sprint(len(ownGaps), y.ShortTerm, y.LongTerm, y.Speculative))
	}
	rapid.Check(t, func(t *rapid.T) {
		rows := drawRows(t)
		c := caseOf(t, file(rows)).WithCachedTotals()
		untouched := figures(t, c)
		near := calendar.MustDate(rapid.SampledFrom(rows).Draw(t, "row")[:10])
		day := max(law.FirstYear.Start(), near.AddDays(rapid.IntRange(-1, 1).Draw(t, "shift")))
		for _, p := range c.Open(day) {
			held, _ := p.Totals()
			sale := tax.SupposedSale(p.Account, p.Security, day, held, money.Int(500))
			made := fmt.Sprintf("%s,SELL,%s,%s,,%s,500,,yes,,,new\n", day, c.Portfolio.Account(p.Account).Name, sale.Symbol, held)
			want := assess(t, caseOf(t, file(append(slices.Clone(rows), made))), day.FinancialYear())
			assert.Equal(t, lots(want), lots(whatif.Suppose(c, assess(t, c, day.FinancialYear()), sale).After))
		}
		assert.Equal(t, untouched, figures(t, c), "supposing changes nothing that requests share")
	})
}

func TestAHarvestSavesWhatItPromisedAndNeverCosts(t *testing.T) {
	purposes := map[whatif.Purpose]int{}
	rapid.Check(t, func(t *rapid.T) {
		rows := drawRows(t)
		c := caseOf(t, file(rows))
		before := assess(t, c, lastYear)
		plan := whatif.Harvest(c, before, saleDay)
		var sales []*ledger.Event
		for _, planned := range plan.Sales {
			sales = append(sales, planned.Sale)
			purposes[planned.Purpose]++
			assert.Equal(t, planned.Sale.Quantity.Trunc(0).String(), planned.Sale.Quantity.String(), "whole shares")
		}
		after := recorded(t, c, rows, sales...)
		assert.Equal(t, fmt.Sprint(plan.After.Computation.Tax, plan.After.Computation.Exempt), fmt.Sprint(after.Computation.Tax, after.Computation.Exempt))
		assert.False(t, after.Computation.Tax.GreaterThan(before.Computation.Tax))
		assert.True(t, after.Speculative.Equal(before.Speculative))
	})
	assert.Positive(t, purposes[whatif.OffsetGains])
	assert.Positive(t, purposes[whatif.UseExemption])
}

func TestEveryRupeeOfGainIsSetOffExemptOrTaxed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		y := assess(t, caseOf(t, file(drawRows(t))), calendar.FinancialYear(rapid.IntRange(2018, 2025).Draw(t, "year")))
		c := y.Computation
		left := y.ShortTerm.Add(y.LongTerm).Add(c.CarryForward.ShortTerm).Add(c.CarryForward.LongTerm).Sub(c.Exempt).Sub(c.Taxable)
		for _, column := range c.Columns {
			left = left.Sub(column.BroughtForward)
			banded := column.Taxable.Add(column.Exempt)
			for _, cell := range column.ByBand() {
				assert.False(t, cell.IsNeg())
				banded = banded.Sub(cell)
			}
			assert.True(t, banded.IsZero())
		}
		assert.True(t, left.IsZero(), left)
	})
}
