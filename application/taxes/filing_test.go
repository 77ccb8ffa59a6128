package taxes_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/xuri/excelize/v2"

	"agent-gateway/application/taxes"
	"agent-gateway/domain/portfolio/gap"
	"agent-gateway/internal/gatewaytest"
)

func TestSchedule112AFollowsEachYearsForm(t *testing.T) {
	g := with(t,
		"2016-01-04 BUY 20 100 symbol=M&M isin=INEZ00001011 fmv_2018=150.25 charges=10", "2020-01-02 BUY 30 100",
		"2024-07-22 SELL 10 200.5 symbol=M&M charges=3", "2024-07-22 SELL 10 300", "2024-07-23 SELL 10 400 charges=2.5",
		"2025-07-01 SELL 10 120 symbol=M&M", "2025-07-01 SELL 10 500")
	csv := func(year string, flags ...string) []string {
		return strings.Split(strings.TrimSpace(g.Run(append([]string{"report", "schedule_112a", "--fy", year, "--format", "csv"}, flags...)...)), "\n")
	}
	split := csv("2024-25")
	assert.True(t, strings.HasPrefix(split[0], "Share/Unit acquired(1a),Share/Unit Transferred(1b),ISIN Code(2),"))
	assert.Equal(t, []string{
		"BE,BE,INEZ00001011,M M,10,200.5,2005,1503,1005,1503,150.25,1503,3,1506,499",
		"AE,BE,INNOTREQUIRD,CONSOLIDATED,,,3000,1000,1000,,,,0,1000,2000",
		"AE,AE,INNOTREQUIRD,CONSOLIDATED,,,4000,1000,1000,,,,3,1003,2997",
	}, split[1:])
	later := csv("2025-26")
	assert.NotContains(t, later[0], "(1b)")
	assert.Equal(t, []string{"BE,INEZ00001011,M M,10,120,1200,1200,1005,1200,150.25,1503,0,1200,0", "AE,INNOTREQUIRD,CONSOLIDATED,,,5000,1000,1000,,,,0,1000,4000"}, later[1:])

	template := g.File("template.csv", later[0]+",Extra\u00a0column\n")
	assert.Equal(t, []string{later[0] + ",Extra\u00a0column", later[1] + ",", later[2] + ","}, csv("2025-26", "--template", template))
	assert.Contains(t, g.Fail("report", "schedule_112a", "--fy", "2024-25", "--format", "csv", "--template", template), "not those of FY 2024-25")
}

func TestAnUnresolvedScheduleIsNeverWrittenForThePortal(t *testing.T) {
	g := with(t, "2016-01-04 BUY 10 100", "2025-07-01 SELL 10 180")
	assert.Equal(t, gap.Partial, lots(g, "2025-26").Status)
	assert.Equal(t, "FMV_MISSING", report[taxes.Schedule112A](g, "schedule_112a", "2025-26").Unresolved[0].Reason)
	assert.Contains(t, g.Fail("report", "schedule_112a", "--fy", "2025-26", "--format", "csv"), "PARTIAL")
}

func withForeignShares(t *testing.T) *gatewaytest.Gateway {
	const us = " currency=USD isin=US0000000018"
	return with(t, "2022-07-15 BUY 10 100 asset_class=FOREIGN_EQUITY acquisition=ESOP"+us, "2024-05-16 DIVIDEND amount=20"+us, "2024-09-10 SELL 4 200"+us,
		"2024-12-31 PRICE price=250"+us, "2025-01-02 BUY 1 260 asset_class=FOREIGN_EQUITY"+us)
}

func TestForeignSharesAtSBIsPublishedRates(t *testing.T) {
	g := withForeignShares(t)
	g.Run("import", g.File("SBI_REFERENCE_RATES_USD.csv", `DATE,TT BUY,TT SELL
2022-06-30 09:00,70,71
2022-07-15 09:00,72,73
2024-04-30 09:00,79,80
2024-05-16 09:00,80,81
2024-08-31 09:00,81,82
2024-09-10 09:00,82,83
2024-12-31 09:00,84,85
`))
	// A gain takes TT BUY at the end of the month before: 400 × 70, and 800 × 81.
	lot := lots(g, "2024-25").Lots[0]
	assert.Equal(t, "28000.00 64800.00", shown(lot.Cost, lot.Proceeds))

	fa := report[taxes.ScheduleFA](g, "schedule_fa", "2024-25")
	require.Len(t, fa.Assets, 1, "the calendar year ends before the last purchase")
	a := fa.Assets[0]
	// The schedule takes each day's own rate: 72, 80, 82 and 84. One price is no basis for a peak.
	assert.Equal(t, "PARTIAL US 6 72000.00 1600.00 65600.00 126000.00 null", shown(fa.Status, a.Country, a.ClosingQuantity, a.InitialValue, a.Income, a.Proceeds, a.ClosingValue, a.PeakValue))
}

func TestTheWorkbookHoldsNumbersAsNumbersAndTextAsText(t *testing.T) {
	g := with(t, "2024-04-01 BUY 10 100", "2024-09-02 SELL 10 200.5", "2024-10-01 BUY 1 100", "2024-10-01 SELL 1 90", "2024-08-01 DIVIDEND amount=40 tax_withheld=4")
	g.Import("date,type,symbol,quantity,price\n2024-09-02,SELL,=1+1,1,1\n")
	path := filepath.Join(t.TempDir(), "tax.xlsx")
	g.Run("report", "tax_lots", "--fy", "2024-25", "--format", "xlsx", "--output", path)
	book, err := excelize.OpenFile(path, excelize.Options{RawCellValue: true})
	require.NoError(t, err)
	defer book.Close()
	assert.Equal(t, []string{"Summary", "Working", "Lots", "Intraday", "F&O", "Income", "Unresolved", "Open lots"}, book.GetSheetList())
	for at, want := range map[[2]string]string{{"Summary", "B4"}: "PARTIAL", {"Lots", "I2"}: "1005", {"Intraday", "G2"}: "-10", {"Income", "F2"}: "4", {"Unresolved", "B2"}: "=1+1"} {
		value, err := book.GetCellValue(at[0], at[1])
		require.NoError(t, err)
		formula, err := book.GetCellFormula(at[0], at[1])
		require.NoError(t, err)
		assert.Equal(t, want+"|", value+"|"+formula, at)
	}
	assert.Contains(t, g.Run("report", "gaps", "--fy", "2024-25", "--format", "csv"), ",'=1+1,")
}
