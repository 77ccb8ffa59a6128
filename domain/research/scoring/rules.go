package scoring

import (
	"agent-gateway/domain/research/company"
	"agent-gateway/domain/research/readiness"
)

// curve maps an input to a score: straight lines between its points, and flat beyond its ends.
type curve [][2]float64

func (c curve) score(input float64) float64 {
	const x, y = 0, 1 // a point is {input, score}
	if input <= c[0][x] {
		return c[0][y]
	}
	for i, to := range c[1:] {
		from := c[i]
		if input <= to[x] {
			return from[y] + (to[y]-from[y])*(input-from[x])/(to[x]-from[x])
		}
	}
	return c[len(c)-1][y]
}

var (
	returns  = curve{{0, 15}, {5, 38}, {10, 58}, {18, 78}, {28, 94}}
	growth   = curve{{-30, 5}, {-10, 25}, {0, 45}, {10, 65}, {20, 80}, {40, 95}}
	trend    = curve{{-40, 8}, {-20, 25}, {-5, 45}, {0, 55}, {10, 72}, {30, 88}, {60, 78}}
	asItIs   = curve{{0, 0}, {100, 100}}
	badLoans = curve{{1, 92}, {2, 78}, {4, 52}, {7, 25}, {12, 8}}
	stake    = curve{{-5, 15}, {-2, 35}, {0, 55}, {2, 75}, {5, 92}}
)

// firms says which companies a rule judges.
type firms int

const (
	all firms = iota
	financial
	nonFinancial
)

type rule struct {
	measure company.Measure
	weight  float64
	curve   curve
	firms   firms
}

// areas is in the order of an analysis. The areas that rest on events are scored in events.go.
var areas = []struct {
	area  readiness.Area
	rules []rule
}{
	{readiness.Valuation, []rule{
		{company.PE, 25, curve{{8, 92}, {15, 78}, {25, 58}, {40, 32}, {60, 12}}, all},
		{company.EarningsYield, 10, curve{{1.5, 10}, {2.5, 30}, {4, 55}, {6.5, 78}, {10, 92}}, all},
		{company.ForwardPE, 15, curve{{8, 94}, {15, 80}, {25, 58}, {40, 30}, {60, 10}}, all},
		{company.PriceToBook, 8, curve{{1, 88}, {2, 76}, {4, 56}, {8, 30}, {12, 12}}, nonFinancial},
		{company.PriceToBook, 18, curve{{0.8, 94}, {1.5, 82}, {3, 60}, {5, 38}, {8, 15}}, financial},
		{company.EVToEBITDA, 15, curve{{5, 94}, {8, 80}, {12, 62}, {20, 35}, {30, 12}}, nonFinancial},
		{company.PEG, 10, curve{{0.5, 90}, {1, 82}, {1.5, 65}, {2.5, 38}, {4, 15}}, all},
		{company.FCFYield, 15, curve{{-5, 5}, {0, 25}, {2, 48}, {5, 72}, {8, 90}}, all},
	}},
	{readiness.Quality, []rule{
		{company.ROE, 20, returns, all},
		{company.ROCE, 20, returns, nonFinancial},
		{company.OperatingMargin, 12, returns, all},
		{company.NetMargin, 10, returns, all},
		{company.NetMarginDeviation, 12, curve{{2, 92}, {5, 78}, {10, 55}, {20, 25}, {35, 8}}, all},
		{company.CashConversion, 16, curve{{0, 8}, {0.5, 40}, {0.8, 65}, {1, 82}, {1.3, 94}}, all},
		{company.FCFConversion, 10, curve{{-0.5, 5}, {0, 25}, {0.5, 55}, {0.8, 75}, {1.1, 90}}, all},
		{company.ProfitableYears, 16, asItIs, all},
	}},
	{readiness.Growth, []rule{
		{company.RevenueCAGR, 27, growth, all},
		{company.EarningsCAGR, 27, growth, all},
		{company.RevenueGrowth, 15, growth, all},
		{company.EarningsGrowth, 15, growth, all},
		{company.QuarterRevenueQoQ, 6, growth, all},
		{company.SteadyYears, 10, asItIs, all},
	}},
	{readiness.BalanceSheet, []rule{
		{company.DebtToEquity, 28, curve{{0, 95}, {30, 85}, {60, 68}, {100, 45}, {200, 18}}, nonFinancial},
		{company.NetDebtToEquity, 18, curve{{-20, 98}, {0, 90}, {30, 75}, {80, 48}, {150, 18}}, nonFinancial},
		{company.InterestCover, 24, curve{{0.5, 5}, {1, 18}, {2, 45}, {4, 70}, {8, 92}}, nonFinancial},
		{company.CurrentRatio, 15, curve{{0.5, 8}, {0.9, 35}, {1.2, 65}, {1.8, 88}, {3, 82}}, nonFinancial},
		{company.DebtChange, 15, curve{{-20, 95}, {0, 78}, {10, 58}, {30, 30}, {60, 8}}, nonFinancial},
		{company.CapitalAdequacy, 50, curve{{9, 20}, {12, 50}, {15, 72}, {18, 90}}, financial},
		{company.GrossNPA, 25, badLoans, financial},
		{company.NetNPA, 25, badLoans, financial},
	}},
	{readiness.Quarterly, []rule{
		{company.QuarterRevenueYoY, 25, growth, all},
		{company.QuarterPATYoY, 25, growth, all},
		{company.QuarterEPSYoY, 15, growth, all},
		{company.QuarterRevenueQoQ, 5, growth, all},
		{company.QuarterPATQoQ, 5, growth, all},
		{company.OperatingMarginChange, 15, curve{{-8, 8}, {-3, 30}, {0, 55}, {2, 75}, {5, 92}}, all},
		{company.ProfitableQuarters, 10, asItIs, all},
	}},
	{readiness.Catalysts, nil},
	{readiness.Technical, []rule{
		{company.OverMedian50, 35, trend, all},
		{company.OverMedian150, 35, trend, all},
		{company.PriceTrend, 10, trend, all},
		{company.Drawdown, 20, curve{{-50, 5}, {-30, 25}, {-15, 52}, {-5, 75}, {0, 90}}, all},
	}},
	{readiness.News, nil},
	{readiness.Governance, []rule{
		{company.Pledge, 1, curve{{0, 95}, {5, 75}, {15, 45}, {30, 18}, {50, 5}}, all},
	}},
	{readiness.Shareholding, []rule{
		{company.PromoterHolding, 25, curve{{0, 25}, {20, 45}, {40, 65}, {55, 78}, {70, 82}}, all},
		{company.Pledge, 35, curve{{0, 95}, {5, 75}, {15, 48}, {30, 20}, {50, 5}}, all},
		{company.PromoterChange, 20, stake, all},
		{company.FPIChange, 10, stake, all},
		{company.DIIChange, 10, stake, all},
	}},
	{readiness.Sector, nil},
}
