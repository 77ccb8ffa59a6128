package madeup

func eodhdFiles() map[string]string {
	return map[string]string{
		"fundamentals_LNTN.US.json": lanternFundamentals,
		"fundamentals_ALPW.SW.json": alpenwerkFundamentals,
		// EODHD writes 0, "NA" and [] for what it does not know.
		"fundamentals_VLTA.PR.json": `{
			"General":{"Code":"VLTA","Name":"Vltava Glass a.s.","Exchange":"PR","CurrencyCode":"CZK","Sector":"NA"},
			"Highlights":{"MarketCapitalization":900000000,"QuarterlyRevenueGrowthYOY":0},"Valuation":[],
			"Financials":{"Income_Statement":{"currency_symbol":null,"quarterly":[],"yearly":[]}}}`,
		"eod_VLTA.PR.json": `[{"date":"2026-09-01","open":440,"close":450,"adjusted_close":448,"volume":1200},
			{"date":"2026-09-02","open":450,"close":455,"adjusted_close":453,"volume":900}]`,
		"eod_ALPW.SW.json":    `[{"date":"2026-03-30","close":41.6},{"date":"2026-03-31","close":42}]`,
		"eod_LNTN.US.json":    `[{"date":"2025-06-06","close":38.25,"adjusted_close":25.5}]`,
		"splits_LNTN.US.json": `[{"date":"2025-06-09","split":"3.000000/2.000000"}]`,
		"div_LNTN.US.json":    `[{"date":"2025-03-12","value":0.12,"unadjustedValue":0.18,"currency":"USD"}]`,
		"news_LNTN.US.json": `[
			{"date":"2026-01-26T15:00:00+00:00","title":"Lantern Works lights another harbour",
				"content":"Forty lamps go up in spring.","link":"https://news.example/harbour","symbols":["LNTN.US"]},
			{"date":"2026-01-25T15:00:00+00:00","title":"Fjord Audio raises its prices",
				"content":"By a euro a month.","link":"https://news.example/prices","symbols":["FJRD.US"]}]`,
		"error_401.txt": "Unauthenticated",
	}
}

const lanternFundamentals = `{
"General":{"Code":"LNTN","Name":"Lantern Works Inc.","Exchange":"NASDAQ","CurrencyCode":"USD","CountryISO":"US",
	"Sector":"Industrials","Industry":"Electrical Equipment & Parts","UpdatedAt":"2026-03-31"},
"Highlights":{"MarketCapitalization":3000000000,"DilutedEpsTTM":1.47,"ReturnOnEquityTTM":0.1885},
"Valuation":{"TrailingPE":20.41,"PriceBookMRQ":3.85},
"Financials":{
	"Income_Statement":{"currency_symbol":"USD","quarterly":[],"yearly":{
		"2025-09-30":{"filing_date":"2025-11-01","totalRevenue":"940000000.00","netIncome":"141000000.00"},
		"2024-09-30":{"filing_date":"2024-11-01","totalRevenue":"780000000.00","netIncome":"117000000.00"}}},
	"Cash_Flow":{"currency_symbol":"USD","quarterly":[],"yearly":{
		"2025-09-30":{"totalCashFromOperatingActivities":"169200000.00","capitalExpenditures":"-37600000.00"}}},
	"Balance_Sheet":{"currency_symbol":"USD",
		"quarterly":{"2025-09-30":{"totalStockholderEquity":"750000000.00"}},
		"yearly":{"2025-09-30":{"totalStockholderEquity":"750000000.00"}}}}}`

const alpenwerkFundamentals = `{
"General":{"Code":"ALPW","Name":"Alpenwerk AG","Exchange":"SW","CurrencyCode":"CHF","CountryISO":"CH",
	"ISIN":"CH0000000015","Sector":"Industrials","Industry":"Specialty Industrial Machinery","UpdatedAt":"2026-03-31"},
"Highlights":{"MarketCapitalization":4200000000,"EarningsShare":2.4,"ReturnOnEquityTTM":0.12},
"Valuation":{"TrailingPE":17.5,"PriceBookMRQ":2.1},
"Financials":{
	"Income_Statement":{"currency_symbol":"USD",
		"quarterly":{
			"2025-12-31":{"totalRevenue":"640000000.00","operatingIncome":"90000000.00","netIncome":"66000000.00"},
			"2025-09-30":{"totalRevenue":"610000000.00","operatingIncome":"82000000.00","netIncome":"60000000.00"},
			"2025-06-30":{"totalRevenue":"590000000.00","operatingIncome":"78000000.00","netIncome":"58000000.00"},
			"2025-03-31":{"totalRevenue":"560000000.00","operatingIncome":"74000000.00","netIncome":"56000000.00"},
			"2024-12-31":{"totalRevenue":"580000000.00","operatingIncome":"76000000.00","netIncome":"55000000.00"}},
		"yearly":{
			"2025-12-31":{"totalRevenue":"2400000000.00","operatingIncome":"324000000.00","netIncome":"240000000.00"},
			"2024-12-31":{"totalRevenue":"2200000000.00","operatingIncome":"280000000.00","netIncome":"200000000.00"}}},
	"Cash_Flow":{"currency_symbol":"USD",
		"quarterly":{"2025-12-31":{"totalCashFromOperatingActivities":"0.00","capitalExpenditures":null}},
		"yearly":{"2025-12-31":{"totalCashFromOperatingActivities":"300000000.00"}}},
	"Balance_Sheet":{"currency_symbol":"USD","quarterly":[],"yearly":{
		"2025-12-31":{"totalAssets":"3500000000.00","totalStockholderEquity":"2000000000.00",
			"shortLongTermDebtTotal":"500000000.00","cash":"250000000.00"}}}}}`
