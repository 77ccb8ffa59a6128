// Package readiness says whether the stored evidence is enough, and recent enough, to analyse a company.
package readiness

import (
	"slices"
	"strings"
	"time"

	"agent-gateway/domain/research/acquisition"
	"agent-gateway/domain/shared/fault"
)

// Area is a part of an analysis.
type Area string

// The areas.
const (
	Valuation    Area = "VALUATION"
	Quality      Area = "FUNDAMENTAL_BUSINESS_QUALITY"
	Growth       Area = "GROWTH"
	BalanceSheet Area = "BALANCE_SHEET"
	Quarterly    Area = "QUARTERLY_EARNINGS_TREND"
	Catalysts    Area = "ORDER_BOOK_CAPACITY_CATALYSTS"
	Technical    Area = "PRICE_TECHNICAL"
	News         Area = "NEWS_GEOPOLITICAL_EVENTS"
	Governance   Area = "MANAGEMENT_GOVERNANCE"
	Shareholding Area = "SHAREHOLDING"
	Sector       Area = "SECTOR_MACRO"
)

var areaWeights = map[Area]float64{
	Valuation: 18, Quality: 16, Growth: 14, BalanceSheet: 9, Quarterly: 9, Catalysts: 8,
	Technical: 7, News: 7, Governance: 5, Shareholding: 4, Sector: 3,
}

// Weight is the area's percentage of the whole.
func (a Area) Weight() float64 { return areaWeights[a] }

// Importance is how much an input counts.
type Importance string

// The importances.
const (
	Mandatory  Importance = "MANDATORY"
	Important  Importance = "IMPORTANT"
	Supporting Importance = "SUPPORTING"
)

var inputWeights = map[Importance]float64{Mandatory: 3, Important: 2, Supporting: 1}

const (
	day = 24 * time.Hour

	priceAge   = 15 * time.Minute
	historyAge = 36 * time.Hour
	// A period's figures age from its end, and the next period's may be filed this much later:
	// 60 days for an Indian company's last quarter, 21 for its shareholding, four months for a 20-F.
	quarterAge = (120 + 60) * day
	patternAge = (120 + 21) * day
	yearAge    = (400 + 90) * day
	// Indian and many European companies publish a balance sheet only twice a year.
	halfYearAge = quarterAge + 91*day
)

// What a requirement's age runs from.
const (
	fromTrade  = "MARKET_SESSION"
	fromPeriod = "REPORTING_PERIOD"
	fromCheck  = "LAST_CHECK"
)

type policy struct {
	id       acquisition.Requirement
	area     Area
	optional bool
	mode     string
	maxAge   time.Duration
	inputs   func(assessor) []input
}

var policies = []policy{
	{acquisition.LatestPrice, Technical, false, fromTrade, priceAge, assessor.latestPrice},
	{acquisition.PriceHistory, Technical, false, fromCheck, historyAge, assessor.priceHistory},
	{acquisition.ValuationInputs, Valuation, false, fromTrade, day, assessor.valuation},
	{acquisition.BusinessQuality, Quality, false, fromPeriod, yearAge, assessor.quality},
	{acquisition.Growth, Growth, false, fromPeriod, quarterAge, assessor.growth},
	{acquisition.BalanceSheet, BalanceSheet, false, fromPeriod, quarterAge, assessor.balanceSheet},
	{acquisition.QuarterlyFinancials, Quarterly, false, fromPeriod, quarterAge, assessor.quarterly},
	{acquisition.CurrentNews, News, false, fromCheck, day, assessor.news},
	{acquisition.Catalysts, Catalysts, true, fromCheck, 30 * day, assessor.catalysts},
	{acquisition.Shareholding, Shareholding, true, fromPeriod, patternAge, assessor.shareholding},
	{acquisition.SectorMacro, Sector, false, fromCheck, day, assessor.sector},
	{acquisition.Governance, Governance, false, fromCheck, 365 * day, assessor.governance},
}

// Select returns the requirements that the names of requirements or areas stand for. No names stand for all.
func Select(names []string) ([]acquisition.Requirement, error) {
	var all, chosen []acquisition.Requirement
	unknown := slices.Clone(names)
	for _, p := range policies {
		namesIt := func(name string) bool {
			name = strings.ToUpper(strings.TrimSpace(name))
			return name == string(p.id) || name == string(p.area)
		}
		all = append(all, p.id)
		if len(names) == 0 || slices.ContainsFunc(names, namesIt) {
			chosen = append(chosen, p.id)
			unknown = slices.DeleteFunc(unknown, namesIt)
		}
	}
	if len(unknown) > 0 {
		return nil, fault.Coded(fault.Invalid, "UNKNOWN_RESEARCH_REQUIREMENT",
			"%q is no requirement or area; the requirements are %v", unknown[0], all)
	}
	return chosen, nil
}
