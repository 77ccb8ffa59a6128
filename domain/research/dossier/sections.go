package dossier

import (
	"fmt"

	"agent-gateway/domain/research/company"
	"agent-gateway/domain/research/facts"
	"agent-gateway/domain/research/news"
	"agent-gateway/domain/research/readiness"
	"agent-gateway/domain/shared/calendar"
	"agent-gateway/domain/shared/money"
)

// periodsShown is how many years, and how many quarters, the trends list.
const periodsShown = 4

// The measures that each section states, in order.
var (
	lenderMeasures = []company.Measure{
		company.ROE, company.NetMargin, company.CapitalAdequacy, company.GrossNPA, company.NetNPA,
	}
	businessMeasures = []company.Measure{
		company.ROCE, company.ROE, company.OperatingMargin, company.NetMargin, company.CashConversion,
		company.DebtToEquity, company.InterestCover,
	}
	growthMeasures = []company.Measure{
		company.RevenueGrowth, company.EarningsGrowth, company.RevenueCAGR, company.EarningsCAGR,
		company.QuarterRevenueYoY, company.QuarterPATYoY, company.OperatingMarginChange,
	}
	valuationMeasures = []company.Measure{
		company.PE, company.ForwardPE, company.PriceToBook, company.EVToEBITDA, company.PEG, company.FCFYield,
		company.Drawdown,
	}
	ownershipMeasures = []company.Measure{
		company.PromoterHolding, company.Pledge, company.PromoterChange, company.FPIChange, company.DIIChange,
	}
)

// basisInWords goes before "revenue". Years and quarters may each be on a basis of their own.
var basisInWords = map[facts.Basis]string{facts.Consolidated: "consolidated ", facts.Standalone: "standalone "}

func (w writer) business() []Point {
	points := []Point{}
	if profile := w.company.Profile; profile.Sector != "" {
		industry := ""
		if profile.Industry != "" {
			industry = ", and its industry " + profile.Industry
		}
		p := w.point(w.company.CiteSector(), "its sector is %s%s.", profile.Sector, industry)
		p.Headline = fmt.Sprintf("%.600s", profile.Description)
		points = append(points, p)
	}
	if size, known := w.company.Snapshots[facts.MarketCap]; known {
		cite := company.CiteSnapshot(size)
		points = append(points, w.point([]company.Citation{cite}, "its market value on %s was %s.",
			calendar.DateOf(cite.AsOf), largeAmount(size.Value, size.Unit)))
	}
	if w.company.IsFinancial() {
		return append(points, w.measures(lenderMeasures...)...)
	}
	return append(points, w.measures(businessMeasures...)...)
}

func (w writer) trends() []Point {
	points := w.results(facts.Annual, "year")
	points = append(points, w.results(facts.Quarterly, "quarter")...)
	return append(points, w.measures(growthMeasures...)...)
}

func (w writer) results(period facts.PeriodType, name string) []Point {
	points := []Point{}
	rows := w.company.Book.Series(period, 1, facts.Revenue, facts.PAT)
	for _, row := range rows[:min(periodsShown, len(rows))] {
		basis := basisInWords[row[0].Basis]
		revenue := largeAmount(row[0].Value, row[0].Unit)
		profit := largeAmount(row[1].Value, row[1].Unit)
		points = append(points, w.point(company.CiteRows(row), "in the %s to %s, %srevenue was %s and profit %s.",
			name, row.End(), basis, revenue, profit))
	}
	return points
}

// largeAmount writes rupees in crores, and other currencies in millions.
func largeAmount(value money.Decimal, currency string) string {
	if currency == "INR" {
		return "INR " + money.Rounded(value.Mul(money.Must("0.0000001"))).Indian() + " crore"
	}
	return currency + " " + money.Rounded(value.Mul(money.Must("0.000001"))).String() + " million"
}

func (w writer) valuation() []Point {
	points := []Point{}
	if price := w.company.LatestPrice(); price != nil {
		points = append(points, w.point([]company.Citation{w.company.CitePrice(*price)}, "the price on %s was %s %s.",
			price.Day, price.Currency, price.Close))
	}
	return append(points, w.measures(valuationMeasures...)...)
}

func (w writer) shareholding() []Point { return w.measures(ownershipMeasures...) }

func (w writer) catalysts() []Point {
	return w.events(readiness.CatalystWindow, func(e news.Event) bool {
		return e.Type.IsCatalyst() || e.Type.IsScoredCatalyst()
	})
}

func (w writer) news() []Point {
	return w.events(news.Window, func(news.Event) bool { return true })
}
