package madeup

import (
	"fmt"
	"strings"
	"time"
)

func secFiles() map[string]string {
	return map[string]string{
		"company_tickers.json": `{
			"0":{"cik_str":9000001,"ticker":"LNTN","title":"Lantern Works Inc."},
			"1":{"cik_str":9000002,"ticker":"ANDP","title":"Andes Depots S.A."},
			"2":{"cik_str":9000003,"ticker":"QRRY-B","title":"QUARRY HOLDINGS INC"}}`,
		"companyfacts_CIK0009000001.json": lanternFacts(),
		"companyfacts_CIK0009000002.json": andesFacts(),
		"submissions_CIK0009000001.json": `{"cik":"0009000001","name":"Lantern Works Inc.","filings":{"recent":{
			"accessionNumber":["0009000001-26-000004","0009000001-26-000003","0009000001-26-000002",
				"0009000001-26-000001","0009000001-25-000009"],
			"filingDate":["2026-03-10","2026-02-12","2026-02-01","2026-01-06","2025-11-01"],
			"form":["4","8-K","10-Q","8-K","10-K"],
			"items":["","2.02,9.01","","5.02,5.07",""]}}}`,
		"error_404.xml": `<?xml version="1.0" encoding="UTF-8"?><Error><Code>NoSuchKey</Code></Error>`,
	}
}

// lanternQuarters has revenue in millions of dollars. A year ends on September's last Saturday.
// The years 2022 to 2025 come to 460, 620, 780 and 940.
var lanternQuarters = []struct {
	end, filed string
	revenue    int64
}{
	{"2021-12-25", "2022-02-01", 100},
	{"2022-03-26", "2022-05-01", 110},
	{"2022-06-25", "2022-08-01", 120},
	{"2022-09-24", "2022-11-01", 130},
	{"2022-12-31", "2023-02-01", 140},
	{"2023-04-01", "2023-05-01", 150},
	{"2023-07-01", "2023-08-01", 160},
	{"2023-09-30", "2023-11-01", 170},
	{"2023-12-30", "2024-02-01", 180},
	{"2024-03-30", "2024-05-01", 190},
	{"2024-06-29", "2024-08-01", 200},
	{"2024-09-28", "2024-11-01", 210},
	{"2024-12-28", "2025-02-01", 220},
	{"2025-03-29", "2025-05-01", 230},
	{"2025-06-28", "2025-08-01", 240},
	{"2025-09-27", "2025-11-01", 250},
	{"2025-12-27", "2026-02-01", 260},
}

// Lantern's other lines are a percentage of the period's revenue; its balances, of the closing quarter's.
var (
	lanternEarnings = map[string]int64{
		"GrossProfit":         40,
		"OperatingIncomeLoss": 22,
		"InterestExpense":     2,
		"IncomeLossFromContinuingOperationsBeforeIncomeTaxesExtraordinaryItemsNoncontrollingInterest": 20,
		"IncomeTaxExpenseBenefit": 5,
		"NetIncomeLoss":           15,
	}
	lanternCashFlows = map[string]int64{
		"DepreciationDepletionAndAmortization":       3,
		"NetCashProvidedByUsedInOperatingActivities": 18,
		"PaymentsToAcquirePropertyPlantAndEquipment": 4,
	}
	lanternBalances = map[string]int64{
		"Assets":                                500,
		"Liabilities":                           200,
		"StockholdersEquity":                    300,
		"CashAndCashEquivalentsAtCarryingValue": 60,
		"AssetsCurrent":                         150,
		"LiabilitiesCurrent":                    75,
		"LongTermDebtNoncurrent":                80,
		"LongTermDebtCurrent":                   10,
		"CommercialPaper":                       6,
	}
)

const (
	million       = 1_000_000
	lanternShares = 100 * million
)

// lanternFacts files as companies do: a 10-K has no fourth quarter, and cash flows are only for the year to date.
func lanternFacts() string {
	all := concepts{}
	var yearStart string
	var yearToDate int64
	start := "2021-09-26"
	for i, quarter := range lanternQuarters {
		if i%4 == 0 {
			yearStart = start
			yearToDate = 0
		}
		yearToDate += quarter.revenue
		report := secReport{concepts: all, cik: "0009000001", form: "10-Q", filed: quarter.filed}
		if i%4 == 3 {
			report.form = "10-K"
		}
		report.addLanternEarnings(yearStart, quarter.end, yearToDate)
		if i%4 == 1 || i%4 == 2 {
			report.addLanternEarnings(start, quarter.end, quarter.revenue)
		}
		report.addPercentages(lanternCashFlows, yearStart, quarter.end, yearToDate)
		report.addPercentages(lanternBalances, "", quarter.end, quarter.revenue)
		start = day(quarter.end).AddDate(0, 0, 1).Format(time.DateOnly)
	}

	// The report for 2023 restates 2022, whose profit was 69 million, or 0.69 a share.
	restatement := secReport{concepts: all, cik: "0009000001", form: "10-K", filed: "2023-11-01"}
	restatement.add("NetIncomeLoss", "USD", "2021-09-26", "2022-09-24", 66*million)
	restatement.add("EarningsPerShareDiluted", "USD/shares", "2021-09-26", "2022-09-24", 0.66)
	return asJSON(object{"cik": 9000001, "entityName": "Lantern Works Inc.", "facts": object{"us-gaap": all}})
}

func (r secReport) addLanternEarnings(start, end string, revenue int64) {
	// Lantern changes its tag for revenue after the year 2023.
	tag := "SalesRevenueNet"
	if end > "2023-09-30" {
		tag = "RevenueFromContractWithCustomerExcludingAssessedTax"
	}
	r.add(tag, "USD", start, end, revenue*million)
	r.addPercentages(lanternEarnings, start, end, revenue)
	profit := revenue * million * lanternEarnings["NetIncomeLoss"] / 100
	r.add("EarningsPerShareDiluted", "USD/shares", start, end, float64(profit)/lanternShares)
}

// andesFacts also translates the latest year into dollars, for its readers' convenience.
func andesFacts() string {
	all := concepts{}
	report := secReport{concepts: all, cik: "0009000002", form: "20-F", filed: "2025-04-15"}
	for _, year := range []struct {
		year, currency          string
		revenue, profit, assets int64
	}{
		{"2023", "PEN", 80, 8, 400},
		{"2024", "PEN", 96, 12, 440},
		{"2024", "USD", 24, 3, 110},
	} {
		start := year.year + "-01-01"
		end := year.year + "-12-31"
		report.add("Revenue", year.currency, start, end, year.revenue*million)
		report.add("ProfitLossAttributableToOwnersOfParent", year.currency, start, end, year.profit*million)
		report.add("Assets", year.currency, "", end, year.assets*million)
	}
	return asJSON(object{"cik": "0009000002", "entityName": "Andes Depots S.A.", "facts": object{"ifrs-full": all}})
}

// concepts holds a company's values by tag and unit.
type concepts map[string]concept

type concept struct {
	Units map[string][]object `json:"units"`
}

// secReport adds one filing's values to a company's.
type secReport struct {
	concepts         concepts
	cik, form, filed string
}

// add takes no start for a balance. The accession number is the CIK, the year, and the month and day of filing.
func (r secReport) add(tag, unit, start, end string, value any) {
	accession := fmt.Sprintf("%s-%s-00%s", r.cik, r.filed[2:4], strings.ReplaceAll(r.filed[5:], "-", ""))
	point := object{"end": end, "val": value, "accn": accession, "form": r.form, "filed": r.filed}
	if start != "" {
		point["start"] = start
	}
	if r.concepts[tag].Units == nil {
		r.concepts[tag] = concept{Units: map[string][]object{}}
	}
	units := r.concepts[tag].Units
	units[unit] = append(units[unit], point)
}

func (r secReport) addPercentages(percentages map[string]int64, start, end string, revenue int64) {
	for tag, percent := range percentages {
		r.add(tag, "USD", start, end, revenue*million*percent/100)
	}
}
