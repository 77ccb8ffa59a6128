package leftout_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"agent-gateway/domain/portfolio"
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/domain/portfolio/leftout"
	"agent-gateway/domain/shared/market"
	"agent-gateway/internal/ledgertest"
)

func settle(files ...ledgertest.File) leftout.Result {
	return leftout.Settle(ledgertest.Identified(market.Data{}, files...))
}

const (
	unitsOut = "2023-01-10 LEFT_OUT 100 FUND left_out=UNITS_OUT"
	unitsIn  = "2023-01-12 LEFT_OUT 100 FUND left_out=UNITS_IN"
	given    = "2023-01-10 LEFT_OUT 100 FUND left_out=ACTION_OUT"
	received = "2023-01-10 LEFT_OUT 50 NEW left_out=ACTION_IN"
	bondSold = "2023-01-10 LEFT_OUT 5 BOND for 5000 left_out=SALE"
	payment  = "2023-01-10 LEFT_OUT FUND for 700 left_out=PAYMENT"
	contract = "2023-01-10 LEFT_OUT 25 for 250 left_out=CONTRACT"
)

func TestOnlyTheMatchingRowClosesAGap(t *testing.T) {
	for _, c := range []struct {
		row, typed string
		closes     bool
	}{
		{unitsOut, "2023-01-15 TRANSFER 100 FUND to_account=second", true},
		{unitsOut, "2023-01-10 GIFT_OUT 100 FUND", true},
		{unitsOut, "2023-03-10 GIFT_OUT 100 FUND", false},
		{unitsOut, "2023-01-10 GIFT_OUT 100 OTHER", false},
		{unitsOut, "2023-01-10 GIFT_OUT 100 FUND account=second", false},
		{unitsOut, "2023-01-10 TRANSFER_IN 100 FUND for 1", false},
		{unitsIn, "2023-01-12 TRANSFER_IN 100 FUND for 900", true},
		{unitsIn, "2023-01-10 TRANSFER 100 FUND account=second to_account=main", true},
		{unitsIn, "2015-06-01 BUY 100 FUND for 900", true},
		{unitsIn, "2015-06-01 BUY 40 FUND for 900", false},
		{given, "2023-01-10 MERGER FUND 1:2 to_symbol=NEW", true},
		{received, "2023-01-10 MERGER FUND 1:2 to_symbol=NEW", true},
		{bondSold, "2023-01-10 SELL 5 BOND for 5000", true},
		{bondSold, "2023-01-10 BUY 5 BOND for 5000", false},
		{payment, "2023-01-11 DIVIDEND FUND for 700", true},
		{payment, "2023-01-11 DIVIDEND FUND for 70", false},
		{contract, "2023-01-10 BUY 25 NIFTY23JANFUT for 250 derivative=yes", true},
		{contract, "2023-01-11 BUY 25 NIFTY23JANFUT for 250 derivative=yes", false},
	} {
		gaps := settle(ledgertest.CAS(c.row), ledgertest.Typed(c.typed)).Gaps
		assert.Equal(t, c.closes, len(gaps) == 0, "%s, then %s", c.row, c.typed)
	}
}

func TestAnotherDownloadOfTheSameReportAccountsForNothing(t *testing.T) {
	const read = "2023-01-10 BUY 25 NIFTY23JANFUT for 9000 derivative=yes"
	assert.Len(t, settle(ledgertest.Tradebook("upstox", read), ledgertest.Tradebook("upstox", read, contract)).Gaps, 1)
}

func TestARowThatIsRecordedInPartAsksForTheRest(t *testing.T) {
	result := settle(ledgertest.CAS(unitsOut, unitsOut), ledgertest.Typed("2023-01-10 GIFT_OUT 130 FUND"))
	assert.Equal(t, []string{"UNITS_LEFT_OUT 70 FUND from 2023-01-10"}, ledgertest.Gaps(result.Gaps))
}

func TestARowInTwoLayoutsIsAskedAboutOnce(t *testing.T) {
	result := settle(ledgertest.CAS(unitsOut), ledgertest.CAS(unitsOut).InFormat("workbook"))
	assert.Equal(t, []string{"UNITS_LEFT_OUT 100 FUND from 2023-01-10"}, ledgertest.Gaps(result.Gaps))
}

func TestBothSidesOfATransferNeedNoQuestion(t *testing.T) {
	between := settle(ledgertest.CAS(unitsOut, unitsIn+" account=second"))
	assert.Empty(t, between.Gaps)
	assert.Equal(t, []string{"2023-01-10 TRANSFER 100 FUND"}, ledgertest.Rows(between.Ledger.Events))

	within := settle(ledgertest.CAS(unitsOut, unitsIn))
	assert.Empty(t, within.Gaps)
	assert.Empty(t, within.Ledger.Events)

	typed := ledgertest.Typed("2023-01-10 TRANSFER 100 FUND to_account=second")
	assert.Len(t, settle(ledgertest.CAS(unitsOut, unitsIn+" account=second"), typed).Ledger.Events, 1)
}

func TestRowsThatMayHideIncomeAreGroupedByYear(t *testing.T) {
	file := ledgertest.Tradebook("dhan", contract,
		"2023-03-01 LEFT_OUT 25 for 300 left_out=CONTRACT",
		"2023-04-03 LEFT_OUT 25 for 300 left_out=CONTRACT")
	gaps := settle(file).Gaps
	require.Len(t, gaps, 2)
	assert.Equal(t, gap.ContractsLeftOut, gaps[0].Code)
	assert.Equal(t, ledgertest.Days("2023-01-10", "2023-03-01"), gaps[0].MayHide)
	assert.False(t, gaps[0].Code.Touches(gap.TaxOnGains))

	left := settle(file, ledgertest.Typed("2023-03-01 DECLARE applies_to=LEFT_OUT")).Gaps
	require.Len(t, left, 1)
	assert.Equal(t, ledgertest.Days("2023-04-03", "2023-04-03"), left[0].MayHide)
}

func TestADeclarationDismissesOnlyItsOwnGroup(t *testing.T) {
	result := settle(ledgertest.CAS(unitsOut, bondSold), ledgertest.Typed("2023-01-10 DECLARE BOND applies_to=LEFT_OUT"))
	assert.Equal(t, []string{"UNITS_LEFT_OUT 100 FUND from 2023-01-10"}, ledgertest.Gaps(result.Gaps))
	assert.Zero(t, result.Gaps[0].MayHide)
}

func TestUnitsThatCameUnreadAreAskedForOnce(t *testing.T) {
	file := ledgertest.CAS(unitsIn, "2023-03-31 HOLDING 100 FUND", "2024-06-03 SELL 60 FUND for 900")
	p := portfolio.Build(ledgertest.Stored(file), market.Data{}, 0)
	groups := gap.Grouped(p.Ledger, p.Latest().Gaps)
	require.Len(t, groups, 1)
	assert.Equal(t, gap.UnitsLeftOut, groups[0].Code)
	assert.Equal(t, "100", groups[0].Total.String())

	hidesTheSale := func(g *gap.Gap) bool { return g.MayHideIn(ledgertest.Days("2024-04-01", "2025-03-31")) }
	assert.True(t, slices.ContainsFunc(p.Latest().Gaps, hidesTheSale))
}
