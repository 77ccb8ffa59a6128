package madeup

import (
	"cmp"
	"encoding/json"
	"strconv"
	"strings"
	"time"
)

// What Yahoo says of each listing in every answer. Each last traded at its close on 31 March 2026,
// except Kaveri, on 7 August 2026.
const (
	lantern = `"symbol":"LNTN","longName":"Lantern Works Inc.","currency":"USD","quoteType":"EQUITY",
		"exchange":"NMS","exchangeName":"NMS","exchangeTimezoneName":"America/New_York",
		"regularMarketPrice":30,"regularMarketTime":1774987200`
	bramble = `"symbol":"BRMB.L","longName":"Bramble Grocers plc","currency":"GBp",
		"exchange":"LSE","exchangeName":"LSE","exchangeTimezoneName":"Europe/London",
		"regularMarketPrice":412.5,"regularMarketTime":1774971000`
	fjord = `"symbol":"FJRD","longName":"Fjord Audio S.A.","currency":"USD",
		"exchange":"NYQ","exchangeTimezoneName":"America/New_York",
		"regularMarketPrice":90,"regularMarketTime":1774987200`
	kaveri = `"symbol":"KAVERI.NS","longName":"Kaveri Pumps Limited","currency":"INR",
		"exchangeName":"NSI","exchangeTimezoneName":"Asia/Kolkata",
		"regularMarketPrice":512.3,"regularMarketTime":1786096800`
)

func yahooFiles() map[string]string {
	return map[string]string{
		"chart_LNTN.json":      chart{listing: lantern, lastDay: "2026-03-31", days: 260, last: 30, step: 0.02}.json(),
		"chart_BRMB.L.json":    chart{listing: bramble, lastDay: "2026-03-31", days: 3, last: 412.5, step: 1}.json(),
		"chart_KAVERI.NS.json": chart{listing: kaveri, lastDay: "2026-08-07", days: 20, last: 512.3, step: 1}.json(),
		// A split on 9 June 2025, and a dividend on the 12th that is keyed by another time than its own.
		"chart_LNTN_split.json": chart{listing: lantern, lastDay: "2025-06-13", days: 10, last: 26, events: `
			"splits":{"1749475800":{"date":1749475800,"numerator":3,"denominator":2,"splitRatio":"3:2"}},
			"dividends":{"1749475800":{"amount":0.125,"date":1749735000}}`}.json(),
		"chart_LNTN_quarterly.json": oneBar("3mo"),
		"chart_LNTN_minutes.json":   oneBar("1m"),
		"chart_LNTN_no_bars.json": `{"chart":{"result":[{"meta":{` + lantern + `,"dataGranularity":"1m"},
			"indicators":{"quote":[{}]}}],"error":null}}`,
		"chart_error_not_found.json": `{"chart":{"result":null,"error":{"code":"Not Found"}}}`,

		"quote_LNTN.json": quote(lantern, `"financialCurrency":"USD","marketCap":3000000000,"bookValue":7.5,
			"epsTrailingTwelveMonths":1.5,"epsForward":2`),
		// Yahoo's own ratio divides pence by pounds.
		"quote_BRMB.L.json": quote(bramble, `"financialCurrency":"GBP","marketCap":825000000,"bookValue":1.65,
			"priceToBook":250,"epsTrailingTwelveMonths":-0.12`),
		"quote_FJRD.json": quote(fjord, `"financialCurrency":"EUR","bookValue":20,"epsTrailingTwelveMonths":4,
			"epsForward":5`),
		"quote_unknown.json": `{"quoteResponse":{"result":[],"error":null}}`,

		"summary_LNTN.json": summary(`"price":{` + lantern + `,"marketCap":{"raw":3000000000,"fmt":"3B"}},
			"assetProfile":{"sector":"Industrials","industry":"Electrical Equipment & Parts",
				"longBusinessSummary":"It makes lamps for harbours."},
			"defaultKeyStatistics":{"trailingEps":{"raw":1.5},"forwardEps":{"raw":2},"bookValue":{"raw":7.5},
				"enterpriseToEbitda":{"raw":12.6},"pegRatio":{}},
			"financialData":{"financialCurrency":"USD","returnOnEquity":{"raw":0.1885,"fmt":"18.85%"},
				"debtToEquity":{"raw":32},"totalDebt":{"raw":249600000},"numberOfAnalystOpinions":{"raw":7},
				"targetMedianPrice":{"raw":34.5},"recommendationKey":"buy"},` + hollowStatement),
		"summary_BRMB.L.json": summary(`"price":{` + bramble + `},"summaryProfile":{"sector":"Consumer Defensive"},
			"financialData":{"financialCurrency":"GBP","targetMedianPrice":{"raw":450}}`),
		"summary_ZAHN.DE.json": summary(`"price":{"symbol":"ZAHN.DE","longName":"Zahnrad AG","currency":"EUR",
				"exchange":"GER","regularMarketPrice":64,"regularMarketTime":1774971000,"marketCap":640000000},
			"summaryProfile":{"sector":"Consumer Cyclical","industry":"Auto Parts"}`),
		"summary_no_symbol.json": summary(hollowStatement),
		"summary_error_404.json": `{"quoteSummary":{"result":null,"error":{"code":"Not Found"}}}`,

		// Yahoo moves a period's end to the month's, and writes spending as a negative amount.
		"timeseries_LNTN_all.json": timeSeries("LNTN", "USD", `
			annualTotalRevenue          2023-09-30=620e6 2024-09-30=780e6 2025-09-30=940e6
			annualNetIncome             2023-09-30=93e6  2024-09-30=117e6 2025-09-30=141e6
			annualDilutedEPS            2023-09-30=0.93  2024-09-30=1.17  2025-09-30=1.41
			annualCapitalExpenditure    2024-09-30=-31.2e6
			annualFreeCashFlow          2024-09-30=109.2e6
			annualTotalAssets           2024-09-30=1050e6 2025-09-30=1250e6
			annualStockholdersEquity    2025-09-30=750e6
			annualTotalDebt             2025-09-30=240e6
			quarterlyTotalAssets        2025-09-30=1250e6
			quarterlyTotalRevenue       2025-06-30=240e6  2025-09-30=250e6  2025-12-31=260e6
			quarterlyNetIncome          2025-06-30=36e6   2025-09-30=37.5e6 2025-12-31=39e6
			quarterlyOperatingCashFlow  2025-06-30=43.2e6 2025-09-30=45e6`),
		"timeseries_FJRD_annual.json": timeSeries("FJRD", "EUR", `
			annualTotalRevenue  2023-12-31=500e6 2024-12-31=560e6
			annualGrossProfit   2023-12-31=150e6 2024-12-31=175e6`),
		"timeseries_BRMB.L_empty.json": timeSeries("BRMB.L", "GBP", "quarterlyTotalRevenue"),

		"search_LNTN.json": `{"count":3,"quotes":[],"news":[
			{"title":"Lantern Works lights another harbour","publisher":"Coast Courier","relatedTickers":["LNTN"],
				"link":"https://news.example/harbour","providerPublishTime":1740000000},
			{"title":"Fjord Audio raises its prices","publisher":"Coast Courier","relatedTickers":["FJRD"],
				"link":"https://news.example/prices","providerPublishTime":1740000000},
			{"title":"Two small makers to watch","publisher":"Evening Tape","relatedTickers":["FJRD","LNTN"],
				"link":"https://news.example/makers","providerPublishTime":1740100000}]}`,
		"search_BRMB.L.json": `{"count":1,"quotes":[],"news":[{"title":"A wet week ahead","publisher":"Evening Tape",
			"link":"https://news.example/weather","providerPublishTime":1740000000}]}`,

		// For 17 April 2026. The call at 25 traded today, and the call at 20 three weeks ago.
		"options_LNTN.json": `{"optionChain":{"result":[{"expirationDates":[1776384000],"quote":{` + lantern + `},
			"options":[{"expirationDate":1776384000,"puts":[],"calls":[
				{"strike":20,"lastPrice":8.5,"bid":9.9,"ask":10.3,"volume":4,"openInterest":30,
					"lastTradeDate":1773160000,"contractSize":"REGULAR"},
				{"strike":25,"lastPrice":5.15,"bid":5,"ask":5.3,"volume":9,"openInterest":80,
					"lastTradeDate":1774980000,"contractSize":"REGULAR"}]}]}],"error":null}}`,
	}
}

// hollowStatement has the false zeros that fill a summary's statements.
const hollowStatement = `"incomeStatementHistory":{"incomeStatementHistory":[{"endDate":{"raw":1759190400},
	"totalRevenue":{"raw":940000000},"grossProfit":{"raw":0,"fmt":null},"operatingIncome":{}}]}`

func quote(listing, figures string) string {
	return `{"quoteResponse":{"result":[{` + listing + `,` + figures + `}],"error":null}}`
}

func summary(modules string) string {
	return `{"quoteSummary":{"result":[{` + modules + `}],"error":null}}`
}

// chart is a close for each of some weekdays, which rises by step each day until it reaches last.
type chart struct {
	listing, lastDay string
	days             int
	last, step       float64
	bar, events      string
}

// oneBar is a chart of Lantern with a single bar of the given length.
func oneBar(length string) string {
	return chart{listing: lantern, lastDay: "2026-03-31", days: 1, last: 30, bar: length}.json()
}

func (c chart) json() string {
	times := make([]int64, c.days)
	closes := make([]float64, c.days)
	at := day(c.lastDay).Add(14 * time.Hour) // the same date in New York, London and Mumbai
	for back := range c.days {
		for at.Weekday() == time.Saturday || at.Weekday() == time.Sunday {
			at = at.AddDate(0, 0, -1)
		}
		i := c.days - 1 - back
		times[i] = at.Unix()
		// Yahoo prints 32-bit floats as 64-bit ones.
		closes[i] = float64(float32(c.last - c.step*float64(back)))
		at = at.AddDate(0, 0, -1)
	}
	bar := strconv.Quote(cmp.Or(c.bar, "1d"))
	return `{"chart":{"result":[{"meta":{` + c.listing + `,"dataGranularity":` + bar + `},
		"timestamp":` + asJSON(times) + `,"events":{` + c.events + `},
		"indicators":{"quote":[{"close":` + asJSON(closes) + `}]}}],"error":null}}`
}

// timeSeries takes a line for each series: its name, and then its points as end=value.
func timeSeries(symbol, currency, table string) string {
	var all []object
	for _, row := range rows(table) {
		name := row[0]
		period := "3M"
		if strings.HasPrefix(name, "annual") {
			period = "12M"
		}
		var points []object
		for _, point := range row[1:] {
			end, value, _ := strings.Cut(point, "=")
			points = append(points, object{
				"asOfDate":      end,
				"periodType":    period,
				"currencyCode":  currency,
				"reportedValue": object{"raw": json.Number(value)},
			})
		}
		series := object{"meta": object{"symbol": []string{symbol}, "type": []string{name}}}
		if points != nil {
			series[name] = points
		}
		all = append(all, series)
	}
	return asJSON(object{"timeseries": object{"result": all, "error": nil}})
}
