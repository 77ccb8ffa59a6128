package tax_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/ledger"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/instrument"
	"agent-gateway/domain/shared/money"
	"agent-gateway/domain/tax/law"
	"agent-gateway/internal/taxtest"
)

func TestEachThingThatALotLacksHasItsCode(t *testing.T) {
	bought := buy("2020-04-01", 10, 100)
	old := buy("2016-04-01", 10, 100)
	sold := sell("2024-09-02", 10, 200)
	nameOnly := ledger.Details{NameOnly: true}
	declared := func(day string, value int64) row { return event(ledger.Declare, day, 0, 0).With(worthIn2018(value)) }
	for want, trades := range map[gap.Code]rows{
		gap.SaleSTTUnknown:     {bought, sold.WithSTT(ledger.Unknown)},
		gap.PurchaseSTTUnknown: {bought.WithSTT(ledger.Unknown), sold},
		gap.ClassUnknown:       {bought.As("Mutual Fund"), sold},
		gap.ClassesDiffer:      {bought, sold.As(instrument.DebtFund)},
		gap.NameUnmatched:      {bought.As("").With(nameOnly), sold.With(nameOnly)},
		gap.ListingUnknown:     {buy("2023-06-01", 10, 100).As(instrument.HybridFund), sold},
		gap.SubscriberUnknown:  {old.As(instrument.SGB), event(ledger.Redemption, "2026-04-01", 10, 200)},
		gap.Value2018Missing:   {old, sold},
		gap.Values2018Differ:   {old, declared("2024-04-01", 150), declared("2024-04-02", 160), sold},
		gap.DaysUnchecked:      {bought.FromTradebook(), sold},
		gap.SlabIncomeUnknown:  slabGain(2024, 1000),
		gap.TradeRateMissing: {
			bought.As(instrument.ForeignEquity).With(ledger.Details{Currency: "USD"}), sold.With(inDollars(80)),
		},
	} {
		y := yearOf(t, trades)
		assert.Equal(t, []gap.Code{want}, codes(y.Gaps))
		assert.Nil(t, y.Computation, want)
		assert.Nil(t, y.Liability, want)
	}
}

func TestAHoldingsGapsOfOneReasonAreOne(t *testing.T) {
	y := yearOf(t, rows{
		buy("2024-04-01", 3, 100), buy("2024-04-02", 7, 100),
		sell("2024-09-02", 4, 200).WithSTT(ledger.Unknown), sell("2024-10-01", 5, 200).WithSTT(ledger.Unknown),
	})
	require.Len(t, y.Gaps, 1)
	assert.Len(t, y.Gaps[0].Rows, 2, "each sale once, though the first took two lots")
	assert.Equal(t, "9", y.Gaps[0].Total.String())
	assert.Equal(t, "900", y.ShortTerm.String(), "the gains are given all the same")
}

func TestGapsComeInTheOrderToFixThem(t *testing.T) {
	c := caseWith(slabGain(2024, 1000), rows{
		buy("2024-04-01", 1, 100), sell("2024-09-02", 1, 200).WithSTT(ledger.Unknown),
		sell("2024-10-01", 1, 200).Of("ZED"),
	})
	gaps := assess(t, c, 2024).Gaps
	require.Equal(t, []gap.Code{gap.SaleWithoutPurchase, gap.SaleSTTUnknown, gap.SlabIncomeUnknown}, codes(gaps))
	assert.Equal(t, []gap.Code{gap.ProfileIncomplete}, codes(gaps[2].DependsOn))
}

func TestAMissingRateNamesEachTradeThatLacksIt(t *testing.T) {
	dollars := ledger.Details{Currency: "USD"}
	y := yearOf(t, rows{
		buy("2020-04-01", 10, 100).As(instrument.ForeignEquity).With(dollars),
		sell("2024-09-02", 10, 200).With(dollars),
	})
	require.Len(t, y.Gaps, 1)
	assert.Len(t, y.Gaps[0].Rows, 2)
	assert.Equal(t, "10", y.Gaps[0].Total.String())
	assert.Equal(t, "0", y.LongTerm.String(), "dollars are not added to rupees")
}

func TestOnlyTheDaysThatNobodyVouchedForAreUnchecked(t *testing.T) {
	checkedThrough := func(day string) []*gap.Gap {
		declared := event(ledger.Declare, day, 0, 0).With(ledger.Details{ActionsChecked: true})
		c := taxtest.Case(buy("2020-04-01", 1, 100).FromTradebook(), declared, sell("2024-09-02", 1, 200))
		return assess(t, c, 2024).Gaps
	}
	gaps := checkedThrough("2023-12-31")
	require.Len(t, gaps, 1)
	assert.Equal(t, "2024-01-01", gaps[0].Days.From.String())
	assert.Equal(t, "2024-09-02", gaps[0].Days.To.String())
	assert.Empty(t, checkedThrough("2024-09-02"))
}

func TestWhichOfTheLedgersGapsCountInAYear(t *testing.T) {
	trades := rows{buy("2023-06-01", 10, 100), sell("2024-09-02", 5, 200)}
	unmatched := []gap.Code{gap.SaleWithoutPurchase}
	demerger := func(day string) row {
		return event(ledger.Demerger, day, 0, 0).With(ledger.Details{Ratio: taxtest.Ratio(1, 1), ToSymbol: "NEW"})
	}
	balance := func(day string) row { return event(ledger.Balance, day, 50, 0) }
	for name, c := range map[string]struct {
		more rows
		want []gap.Code
	}{
		"an unmatched sale in the year":    {rows{sell("2024-05-02", 1, 100).Of("OTHER")}, unmatched},
		"but not the spouse's":             {rows{sell("2024-05-02", 1, 100).In(taxtest.SpousesAccount)}, nil},
		"nor another share's, before":      {rows{sell("2023-05-02", 1, 100).Of("OTHER")}, nil},
		"nor another share's, after":       {rows{sell("2025-05-02", 1, 100).Of("OTHER")}, nil},
		"an earlier one of the same share": {rows{sell("2023-05-02", 1, 100)}, unmatched},
		"but not in another account":       {rows{sell("2023-05-02", 1, 100).In(taxtest.SecondAccount)}, nil},
		"unless units came from there": {
			rows{
				sell("2023-05-02", 1, 100).In(taxtest.SecondAccount),
				buy("2023-05-03", 1, 100).In(taxtest.SecondAccount),
				event(ledger.Transfer, "2023-05-04", 1, 0).In(taxtest.SecondAccount).
					With(ledger.Details{ToAccount: taxtest.FirstAccount}),
			},
			unmatched,
		},
		"a demerger without terms": {rows{demerger("2024-01-02")}, []gap.Code{gap.CostShareMissing}},
		"but not after the sale":   {rows{demerger("2024-10-01")}, nil},
		"nor before the lot was bought": {
			rows{buy("2022-04-01", 1, 9), demerger("2022-05-02"), sell("2022-06-01", 1, 9)}, nil,
		},
		"a statement that shows more":    {rows{balance("2024-01-02")}, []gap.Code{gap.StatementHoldsMore}},
		"but not of a share left unsold": {rows{balance("2024-01-02").Of("OTHER")}, nil},
	} {
		y := assess(t, caseWith(slices.Concat(trades, c.more)), 2024)
		assert.Equal(t, c.want, codes(y.Gaps), name)
	}
}

func TestASaleOfUnitsThatOnlyAStatementShowsAsksForThemOnce(t *testing.T) {
	gaps := yearOf(t, rows{event(ledger.Balance, "2024-01-02", 10, 0), sell("2024-09-02", 10, 200)}).Gaps
	require.Equal(t, []gap.Code{gap.SaleAwaitsStatement, gap.StatementHoldsMore}, codes(gaps))
	assert.Equal(t, gaps[1:], gaps[0].DependsOn)
}

func TestTheSlabRateIsNotNeededOnceLossesCoverTheGain(t *testing.T) {
	y := assess(t, caseWith(slabGain(2024, 1000), shortGain(2024, -1500)), 2024)
	assert.Empty(t, y.Gaps)
	assert.Equal(t, "500", y.Computation.CarryForward.ShortTerm.String())
}

func TestAGapInOtherIncomeLeavesTheTaxOnGainsStanding(t *testing.T) {
	dividend := event(ledger.Dividend, "2024-06-03", 1, 10).With(ledger.Details{Currency: "USD"})
	c := caseWith(shortGain(2024, 1000), rows{dividend})
	c.Profiles[2024] = salaried(law.NewRegime, 0)
	c.Derivatives = func(calendar.FinancialYear) (money.Decimal, []*gap.Gap) {
		return money.Zero, []*gap.Gap{{Code: gap.SettlementUnknown}}
	}
	y := assess(t, c, 2024)
	assert.Equal(t, []gap.Code{gap.IncomeRateMissing, gap.SettlementUnknown}, codes(y.TotalTaxGaps()))
	assert.Equal(t, "200", y.Computation.Tax.String())
	assert.Nil(t, y.Liability)
}
